// Game files for the study page: see web/pages/study/pdn.ts.
#include "apps/wasm/call.h"
#include "game/notation/notation.h"
#include "game/pdn/reader.h"
#include "game/pdn/write.h"
#include "teaching/opening/index.h"

#include <stdlib.h>
#include <string.h>

enum { GAMES_PER_BATCH = 500 };

// Returns the size of the UTF-8, which is at most three bytes for each one given or held back.
__attribute__((import_module("host"), import_name("decode"))) size_t
host_decode(const char *encoding, size_t encoding_size, const void *bytes, size_t size, char *text);

static size_t decode(void *buffer, const char *encoding, Bytes bytes, Text *text) {
    text_append_bytes(text, buffer,
                      host_decode(encoding, strlen(encoding), bytes.data, bytes.size, buffer));
    return bytes.size;
}

static void reply_error(Call *call, const char *key, const PdnError *error) {
    if (!error) {
        json_write_null(&call->reply, key);
        return;
    }
    json_open_object(&call->reply, key);
    json_write_number(&call->reply, "line", error->line);
    message_write_json(&call->reply, "message", &error->message);
    json_close_object(&call->reply);
}

static void reply_tags(Call *call, const PdnRecord *record) {
    json_open_array(&call->reply, "tags");
    for (int index = 0; index < record->tag_count; index++) {
        json_open_array(&call->reply, NULL);
        json_write_string(&call->reply, NULL, record_string(record, record->tags[index].name));
        json_write_string(&call->reply, NULL, record_string(record, record->tags[index].value));
        json_close_array(&call->reply);
    }
    json_close_array(&call->reply);
    json_write_string(&call->reply, "result", result_name(record->result));
}

// Moves in a row go as one item, which keeps an archive small.
static void reply_items(JsonWriter *json, const PdnRecord *record) {
    Text moves = {0};
    json_open_array(json, "items");
    for (int index = 0; index < record->item_count; index++) {
        PdnItem item = record->items[index];
        if (item.kind == ITEM_MOVE) {
            text_append(&moves, move_write((Rules)record->start.rules, item.move).text);
            if (index + 1 < record->item_count && record->items[index + 1].kind == ITEM_MOVE) {
                text_append_char(&moves, ' ');
                continue;
            }
        }
        json_open_object(json, NULL);
        if (item.kind == ITEM_MOVE) {
            json_write_string(json, "moves", text_string(&moves));
            json->text->failed |= moves.failed;
            text_clear(&moves);
        } else if (item.kind == ITEM_COMMENT) {
            json_write_string(json, "comment", record_string(record, item.comment));
        } else if (item.kind == ITEM_GLYPH) {
            json_write_number(json, "glyph", item.glyph);
        } else {
            json_write_string(json, "bracket", item.kind == ITEM_OPEN ? "(" : ")");
        }
        json_close_object(json);
    }
    json_close_array(json);
    text_free(&moves);
}

static void reply_listing(Call *call, const PdnGame *game) {
    JsonWriter *json = &call->reply;
    const PdnRecord *record = &game->record;
    json_open_object(json, NULL);
    json_write_number(json, "number", game->number);
    json_write_number(json, "line", game->line);
    json_write_number(json, "plies", game->plies);
    json_write_string(json, "rules", rule_set((Rules)record->start.rules)->name);
    json_write_string(json, "start", game->has_start ? fen_write(&record->start).text : "");
    reply_tags(call, record);
    reply_items(json, record);
    reply_error(call, "error", game->failed ? &game->error : NULL);
    if (game->failed) {
        json_write_bytes(json, "text", game->text.data, game->text.size);
    }
    json_open_array(json, "notes");
    for (int index = 0; index < game->note_count; index++) {
        reply_error(call, NULL, &game->notes[index]);
    }
    json_close_array(json);
    json_close_object(json);
}

static void add_to_index(Text *index, const PdnGame *read) {
    Game game;
    if (record_main_line(&read->record, &game)) {
        index_add(index, read->number, &game);
        game_free(&game);
    } else {
        index->failed = true;
    }
}

// False when memory runs out.
static bool send_listings(Call *call, PdnReader *reader) {
    JsonWriter *json = &call->reply;
    Text index = {0};
    bool succeeded = true;
    for (const PdnGame *game = pdn_read(reader); game && succeeded;) {
        json_open_object(json, NULL);
        json_open_array(json, "games");
        for (int count = 0; game && count < GAMES_PER_BATCH; count++, game = pdn_read(reader)) {
            reply_listing(call, game);
            if (game->has_start) {
                add_to_index(&index, game);
            }
        }
        json_close_array(json);
        json_write_string(json, "index", text_string(&index));
        json_close_object(json);
        succeeded = !json->text->failed && !index.failed;
        call_send_progress(call);
        text_clear(&index);
    }
    text_free(&index);
    return succeeded;
}

static void reply_optional_message(Call *call, const char *key, const Message *message) {
    if (message) {
        message_write_json(&call->reply, key, message);
    } else {
        json_write_null(&call->reply, key);
    }
}

// rules, bytes, encoding or "", numbering or ""; the games go out as progress, in batches
WASM_EXPORT(pdn_list) {
    Rules rules;
    if (!call_rules(call, &rules)) {
        return false;
    }
    Argument file = call_take(call);
    Bytes unread = {file.bytes, file.size};
    const char *encoding = call_text(call);
    Numbering numbering = NUMBERING_PDN;
    bool has_numbering = numbering_from_name(call_text(call), &numbering);
    char buffer[3 * (INPUT_BLOCK_BYTES + 4)];
    PdnSource source = pdn_memory_source(&unread);
    source.decode = decode;
    source.decoder = buffer;
    source.encoding = *encoding ? encoding : NULL;
    PdnReader *reader = pdn_reader_create(source, rules);
    if (reader && has_numbering) {
        pdn_reader_set_numbering(reader, numbering);
    }
    if (!reader || !send_listings(call, reader)) {
        pdn_reader_destroy(reader);
        free(file.bytes);
        return call_fail(call, "out of memory");
    }
    json_open_object(&call->reply, NULL);
    reply_optional_message(call, "fileError", pdn_reader_error(reader));
    reply_optional_message(call, "encodingError", pdn_reader_encoding_error(reader));
    json_close_object(&call->reply);
    pdn_reader_destroy(reader);
    free(file.bytes);
    return true;
}

// A line is a letter for its kind, then its text: tName value, cText, g3, m11-15, ( or ).
static bool add_line(Call *call, PdnRecord *record, RecordWalk *walk, const char *line) {
    const char *text = line + 1;
    PdnItem item = {*line == '(' ? ITEM_OPEN : ITEM_CLOSE};
    NotationError error;
    if (*line == 't') {
        size_t name_size = strcspn(text, " ");
        return record_add_tag(record, text, name_size, text + name_size,
                              strlen(text) - name_size) ||
               call_reject(call, (Message[]){MESSAGE("pdn.tooManyTags")});
    }
    if (*line == 'c') {
        record_add_comment(record, text, strlen(text));
        return true;
    }
    if (*line == 'g') {
        item = (PdnItem){ITEM_GLYPH, .glyph = 0};
        for (; *text; text++) {
            item.glyph = item.glyph * 10 + (*text - '0');
        }
    } else if (*line == 'm') {
        item.kind = ITEM_MOVE;
        if (!move_read(&walk_line(walk)->position, text, &item.move, &error)) {
            return call_reject(call, &error.message);
        }
    }
    record_add_item(record, item);
    return walk_step(walk, item) || call_reject(call, (Message[]){MESSAGE("pdn.tooDeep")});
}

// position, result, then the tags and items, one a line
WASM_EXPORT(pdn_write) {
    PdnRecord record = {0};
    if (!call_position(call, &record.start)) {
        return false;
    }
    const char *result = call_text(call);
    for (Result each = RESULT_BLACK; each <= RESULT_DRAW; each++) {
        record.result = strcmp(result, result_name(each)) == 0 ? each : record.result;
    }
    RecordWalk walk;
    walk_start(&walk, &record.start);
    Argument lines = call_take(call);
    bool added = true;
    for (char *line = lines.bytes, *end; added && line && (end = strchr(line, '\n'));
         line = end + 1) {
        *end = '\0';
        added = line == end || add_line(call, &record, &walk, line);
    }
    Text text = {0};
    added = added && (pdn_write_record(&text, &record) ||
                      call_reject(call, (Message[]){MESSAGE("pdn.tooLong")}));
    if (added) {
        json_write_string(&call->reply, NULL, text_string(&text));
        call->reply.text->failed |= text.failed;
    }
    text_free(&text);
    record_free(&record);
    free(lines.bytes);
    return added;
}
