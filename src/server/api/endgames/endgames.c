// Serves the installed endgame tables to pages in chunks: see engine/endgame/chunked.h.
#include "engine/endgame/chunked.h"
#include "platform/assets/assets.h"
#include "server/api/endgames/builds.h"
#include "server/http/router.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[9];
} FileId;

// The file's checksum, so that the chunk at a URL never changes.
static FileId get_file_id(Bytes file) {
    FileId id;
    const uint8_t *end = (const uint8_t *)file.data + file.size;
    (void)snprintf(id.text, sizeof id.text, "%08x", read_u32(end - TABLE_CHECKSUM_BYTES));
    return id;
}

// The whole file was checked when it was loaded.
static TableFile read_sections(Rules rules, Bytes bytes) {
    TableFile file = {0};
    table_file_read_sections(rules, (TableSource){bytes.data, bytes.size}, &file);
    return file;
}

static void list_files(Request *request) {
    json_t *files = json_array();
    for (Rules rules = 0; rules < RULES_COUNT; rules++)
        for (const Bytes *file = installed_table_files(rules, true); file->data; file++) {
            Grid grid = read_sections(rules, *file).sections[0].grid;
            int pieces = grid.mover_pieces + grid.waiter_pieces;
            json_array_append_new(files,
                                  json_pack("{s:s,s:s,s:i}", "id", get_file_id(*file).text, "rules",
                                            rule_set(rules)->name, "pieces", pieces));
        }
    reply_json(request, 200, json_pack("{s:o}", "files", files));
}

static void send_part(Request *request, Rules rules, Bytes bytes) {
    Text reply = {0};
    if (strcmp(request->params[1], "outline") == 0) {
        TableFile file = read_sections(rules, bytes);
        chunked_write_outline(&file, bytes, &reply);
    } else {
        char *end = NULL;
        Bytes chunk = get_chunk(bytes, strtoul(request->params[1], &end, 10));
        if (!chunk.size || *end || end == request->params[1]) {
            reply_error(request, 404, "no-table", "the table has no such chunk");
            return;
        }
        text_append_bytes(&reply, chunk.data, chunk.size);
    }
    reply_header(request, "Cache-Control", "public, max-age=31536000, immutable");
    reply_text(request, 200, "application/octet-stream", &reply);
}

static void get_table_part(Request *request) {
    for (Rules rules = 0; rules < RULES_COUNT; rules++)
        for (const Bytes *file = installed_table_files(rules, false); file->data; file++)
            if (strcmp(get_file_id(*file).text, request->params[0]) == 0) {
                send_part(request, rules, *file);
                return;
            }
    reply_error(request, 404, "no-table", "the server has no such table");
}

const Feature ENDGAMES = {
    .tick = table_builds_tick,
    .routes = ROUTES({"GET /api/v1/endgames", &ANYONE, {WORKER(list_files)}},
                     {"GET /api/v1/endgames/*/*", &ANYONE, {WORKER(get_table_part)}}),
};
