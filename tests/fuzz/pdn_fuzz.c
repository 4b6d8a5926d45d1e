// The input is a game file. Whatever is read from it must be written, and read back, the same.
#include "base/bytes.h"
#include "game/pdn/reader.h"
#include "game/pdn/write.h"

#include "platform/i18n/catalog.h"
#include "platform/os/decoder.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

// Valid UTF-8, with nothing that a terminal would obey.
static void require_plain(const char *text, bool lines) {
    for (size_t size = strlen(text), width = 0; size > 0; text += width, size -= width) {
        width = utf8_read(text, size, &(uint32_t){0});
        unsigned char lead = (unsigned char)*text;
        require(width > 0 && lead != 0x7f && (lead >= ' ' || (lines && lead == '\n')));
        require(lead != 0xc2 || (unsigned char)text[1] >= 0xa0);
    }
}

static void require_told(const PdnGame *game, const PdnError *error) {
    bool may_be_above = strcmp(error->message.code, "pdn.note.skipped") == 0 && game->number == 1;
    require(error->line >= (may_be_above ? 1 : game->line));
    require(catalog_find("th", error->message.code));
    require_plain(english(&error->message).text, false);
}

static void require_round_trip(const PdnGame *game) {
    Text first = {0};
    Text second = {0};
    pdn_write_record(&first, &game->record);
    require_plain(first.bytes, true);
    Bytes unread = {first.bytes, first.length};
    PdnReader *reader = pdn_reader_create(pdn_memory_source(&unread), RULES_AMERICAN);
    const PdnGame *again = pdn_read(reader);
    require(again && !again->failed);
    require(again->note_count == 0 || strstr(again->notes[0].message.code, "resultAgainstBoard"));
    require(again->plies == game->plies && position_equal(&again->last, &game->last));
    pdn_write_record(&second, &again->record);
    require(strcmp(first.bytes, second.bytes) == 0 && !pdn_read(reader));
    pdn_reader_destroy(reader);
    text_free(&first);
    text_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes unread = {data, size};
    Decoder decoder = {0};
    PdnSource source = pdn_memory_source(&unread);
    source.decode = decoder_append;
    source.decoder = &decoder;
    PdnReader *reader = pdn_reader_create(source, (Rules)(size % RULES_COUNT));
    for (const PdnGame *game; (game = pdn_read(reader));) {
        for (int index = 0; index < game->note_count; index++) {
            require_told(game, &game->notes[index]);
        }
        if (game->failed) {
            require_told(game, &game->error);
        }
        // The page opens a faulty game as far as it was read.
        if (game->has_start && !(game->failed && strstr(game->error.message.code, "pdn.too"))) {
            require(position_is_valid(&game->last));
            require_round_trip(game);
        }
    }
    pdn_reader_destroy(reader);
    decoder_free(&decoder);
    return 0;
}
