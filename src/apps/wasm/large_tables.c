// The server's larger tables, a chunk at a time: see web/platform/core/large-tables.ts.
#include "apps/wasm/engine_data.h"
#include "engine/endgame/chunked.h"

#include <stdlib.h>

// A short search finds out which chunks a long one would want most.
enum { MAX_FILES = 32, SCOUT_NODES = 20000 };

static ChunkedFile *files[MAX_FILES];
static int file_count;

// rules, outline; replies with the file's number
WASM_EXPORT(tables_open) {
    Rules rules;
    if (!call_rules(call, &rules))
        return false;
    Argument outline = call_take(call);
    Tables *tables = file_count < MAX_FILES ? loaded_tables(rules) : NULL;
    ChunkedFile *file =
        tables ? chunked_create(tables, (Bytes){outline.bytes, outline.size}) : NULL;
    free(outline.bytes);
    if (!file)
        return call_fail(call, TABLE_DAMAGED);
    files[file_count] = file;
    json_write_number(&call->reply, NULL, file_count++);
    return true;
}

// file, chunk's number, bytes
WASM_EXPORT(tables_add_chunk) {
    int64_t file = call_number(call);
    size_t number = (size_t)call_number(call);
    Argument chunk = call_take(call);
    const char *error = file >= 0 && file < file_count
                            ? chunked_add(files[file], number, (Bytes){chunk.bytes, chunk.size})
                            : "there is no such table";
    free(chunk.bytes);
    return !error || call_fail(call, error);
}

static bool reply_missing_chunks(JsonWriter *json) {
    bool any = false;
    for (int file = 0; file < file_count; file++) {
        for (MissingChunk missing = chunked_take_missing(files[file], 0); missing.misses;
             missing = chunked_take_missing(files[file], missing.number + 1)) {
            json_open_array(json, NULL);
            json_write_number(json, NULL, file);
            json_write_number(json, NULL, (int64_t)missing.number);
            json_write_number(json, NULL, missing.misses);
            json_close_array(json);
            any = true;
        }
    }
    return any;
}

static void reset_misses(void) {
    for (int file = 0; file < file_count; file++) {
        for (MissingChunk missing = chunked_take_missing(files[file], 0); missing.misses;)
            missing = chunked_take_missing(files[file], missing.number + 1);
    }
}

// game, first ply, pieces from which a position is worth a search
WASM_EXPORT(tables_list_missing) {
    const Game *game = call_game(call);
    int first = (int)call_number(call);
    int pieces = (int)call_number(call);
    Engine *engine = game ? call_engine(call) : NULL;
    if (!engine)
        return false;
    History history = game_history(game);
    const EngineData *engine_data = loaded_engine_data((Rules)history.positions->rules);
    first = first > 0 ? first : 0;
    reset_misses();
    json_open_array(&call->reply, NULL);
    // What makes a position's own moves exact comes before what a search might use.
    for (int ply = first; ply < history.count && engine_data->tables; ply++) {
        Ranking ranking;
        tables_rank_moves(engine_data->tables, &history.positions[ply], &ranking);
    }
    if (!reply_missing_chunks(&call->reply)) {
        for (int ply = first; ply < history.count; ply++) {
            SearchRequest request = {.history = {history.positions, ply + 1},
                                     .engine_data = *engine_data,
                                     .nodes = first + 1 == history.count ? SCOUT_NODES
                                                                         : SCOUT_NODES / 8};
            SearchResult result;
            if (position_piece_count(&history.positions[ply]) <= pieces) {
                engine_clear(engine);
                engine_search(engine, &request, &result);
            }
        }
        reply_missing_chunks(&call->reply);
    }
    json_close_array(&call->reply);
    return true;
}
