// Openings, and searching games by position: see web/platform/core/openings.ts.
#include "teaching/opening/opening.h"

#include "apps/wasm/engine_data.h"
#include "game/notation/notation.h"
#include "teaching/opening/index.h"

static void reply_ballot(JsonWriter *json, const char *key, int number) {
    Ballot ballot = ballot_numbered(number);
    json_open_object(json, key);
    json_write_number(json, "number", number);
    json_write_bool(json, "accepted", ballot.accepted);
    json_write_string(json, "moves", ballot.moves);
    json_write_string(json, "fen", fen_write(&ballot.position).text);
    json_close_object(json);
}

// game
WASM_LIGHT_EXPORT(opening_name) {
    const Game *game = call_game(call);
    if (!game)
        return false;
    Opening opening = opening_of(game_history(game));
    json_open_object(&call->reply, NULL);
    json_write_string(&call->reply, "name", opening.name);
    if (opening.ballot)
        reply_ballot(&call->reply, "ballot", opening.ballot);
    else
        json_write_null(&call->reply, "ballot");
    json_close_object(&call->reply);
    return true;
}

WASM_LIGHT_EXPORT(opening_ballots) {
    json_open_array(&call->reply, NULL);
    for (int number = 1; number <= BALLOT_COUNT; number++)
        reply_ballot(&call->reply, NULL, number);
    json_close_array(&call->reply);
    return true;
}

WASM_EXPORT(opening_named_lines) {
    json_open_array(&call->reply, NULL);
    for (int index = 0; opening_named_line(index); index++)
        json_write_string(&call->reply, NULL, opening_named_line(index));
    json_close_array(&call->reply);
    return true;
}

// position
WASM_EXPORT(opening_book) {
    Position position;
    if (!call_position(call, &position))
        return false;
    const Book *book = loaded_engine_data((Rules)position.rules)->book;
    opening_write_book(&call->reply, NULL, book, &position);
    return true;
}

// number, game
WASM_EXPORT(index_game) {
    int number = (int)call_number(call);
    const Game *game = call_game(call);
    if (!game)
        return false;
    Text index = {0};
    index_add(&index, number, game);
    json_write_string(&call->reply, NULL, text_string(&index));
    call->reply.text->failed |= index.failed;
    text_free(&index);
    return true;
}

// index, position
WASM_EXPORT(index_find) {
    const char *index = call_text(call);
    Position position;
    if (!call_position(call, &position))
        return false;
    JsonWriter *json = &call->reply;
    json_open_array(json, NULL);
    IndexSearch search;
    index_search_start(&search, index, &position);
    for (IndexHit hit; index_find(&search, &hit);) {
        json_open_array(json, NULL);
        json_write_number(json, NULL, hit.game);
        json_write_number(json, NULL, hit.ply);
        json_write_string(json, NULL,
                          hit.next ? move_write((Rules)position.rules, hit.next).text : NULL);
        if (hit.is_reversed)
            json_write_bool(json, NULL, true);
        json_close_array(json);
    }
    json_close_array(json);
    return true;
}
