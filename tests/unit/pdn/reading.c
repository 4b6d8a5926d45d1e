#include "reading.h"

#include "game/pdn/write.h"
#include "platform/os/decoder.h"

#include <stdio.h>
#include <string.h>

static void append_game(Reading *reading, const PdnRecord *record) {
    Text text = {0};
    pdn_write_record(&text, record);
    size_t length = strlen(reading->pdn);
    (void)snprintf(reading->pdn + length, sizeof reading->pdn - length, "%s", text.bytes);
    text.bytes[text.length - 2] = '\0';
    length = strlen(reading->moves);
    (void)snprintf(reading->moves + length, sizeof reading->moves - length, "%s%s",
                   length ? " " : "", strstr(text.bytes, "\n\n") + 2);
    for (char *end = reading->moves; (end = strchr(end, '\n'));) {
        *end = ' ';
    }
    text_free(&text);
}

Reading read_bytes(Rules rules, const void *bytes, size_t size) {
    return read_with_encoding(rules, NULL, (Bytes){bytes, size});
}

Reading read_with_encoding(Rules rules, const char *encoding, Bytes bytes) {
    Reading reading = {0};
    Bytes unread = bytes;
    Decoder decoder = {0};
    PdnSource source = pdn_memory_source(&unread);
    source.decode = decoder_append;
    source.decoder = &decoder;
    source.encoding = encoding;
    PdnReader *reader = pdn_reader_create(source, rules);
    for (const PdnGame *game; (game = pdn_read(reader));) {
        assert_int_equal(game->number, ++reading.games);
        reading.plies = game->number == 1 ? game->plies : reading.plies;
        reading.note = reading.notes == 0 && game->note_count ? game->notes[0] : reading.note;
        reading.notes += game->note_count;
        reading.omissions += game->omits_moves;
        reading.damaged_games += game->has_damaged_text;
        if (!game->failed) {
            append_game(&reading, &game->record);
        } else if (reading.errors++ == 0) {
            reading.error = game->error;
            reading.error_game = game->number;
        }
    }
    if (pdn_reader_error(reader) && reading.errors++ == 0) {
        reading.error.message = *pdn_reader_error(reader);
    }
    if (pdn_reader_encoding_error(reader)) {
        reading.encoding_error = *pdn_reader_encoding_error(reader);
    }
    pdn_reader_destroy(reader);
    decoder_free(&decoder);
    return reading;
}

Reading read_text(const char *text) {
    return read_bytes(RULES_AMERICAN, text, strlen(text));
}

void assert_moves(const char *text, const char *moves) {
    Reading reading = read_text(text);
    if (reading.errors > 0 || strcmp(reading.moves, moves) != 0) {
        fail_msg("%s\nactual   %s\nexpected %s\n%s", text, reading.moves, moves,
                 english(&reading.error.message).text);
    }
}
