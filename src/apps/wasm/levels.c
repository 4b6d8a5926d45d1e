// The computer as an opponent, and the bench: see web/platform/core/levels.ts.
#include "engine/search/levels.h"
#include "apps/wasm/engine_data.h"
#include "engine/search/engine.h"
#include "game/notation/notation.h"

static bool call_level(Call *call, int *number) {
    int64_t value = call_number(call);
    *number = (int)value;
    return (value >= 1 && value <= LEVEL_COUNT) || call_fail(call, "there is no such level");
}

// rules, level
WASM_LIGHT_EXPORT(level_needs) {
    Rules rules;
    int number;
    if (!call_rules(call, &rules) || !call_level(call, &number))
        return false;
    const Level *level = level_get(rules, number);
    json_open_array(&call->reply, NULL);
    if (level->network)
        json_write_string(&call->reply, NULL, "network");
    if (level->book_plies)
        json_write_string(&call->reply, NULL, "book");
    if (level->table_pieces > 0)
        json_write_string(&call->reply, NULL, "endgames-3");
    if (level->table_pieces > 3)
        json_write_string(&call->reply, NULL, "endgames-4");
    if (level->table_pieces > 4)
        json_write_string(&call->reply, NULL, "endgames-large");
    json_close_array(&call->reply);
    return true;
}

// Only level 12 thinks for so long, and only on a slow device, where it then sees less.
enum { LONGEST_THOUGHT_MS = 3000 };

static bool is_overdue(void *deadline) {
    return call_host().now_ms(NULL) >= *(const int64_t *)deadline;
}

// game, level, seed
WASM_EXPORT(level_move) {
    const Game *game = call_game(call);
    int number;
    if (!game || !call_level(call, &number))
        return false;
    Engine *engine = call_engine(call);
    if (!engine)
        return false;
    Rules rules = (Rules)game_position(game)->rules;
    uint64_t seed = (uint64_t)call_number(call);
    int64_t deadline = call_host().now_ms(NULL) + LONGEST_THOUGHT_MS;
    Host host = {.context = &deadline, .should_stop = is_overdue};
    Move move =
        level_move(engine, loaded_engine_data(rules), game_history(game), number, seed, &host);
    if (move == NO_MOVE)
        return call_fail(call, "there is no move to play");
    json_write_string(&call->reply, NULL, move_write(rules, move).text);
    return true;
}

// game, side
WASM_EXPORT(level_accepts_draw) {
    const Game *game = call_game(call);
    Side side;
    if (!game || !call_side(call, &side))
        return false;
    Engine *engine = call_engine(call);
    if (!engine)
        return false;
    const EngineData *engine_data = loaded_engine_data((Rules)game_position(game)->rules);
    json_write_bool(&call->reply, NULL,
                    level_accepts_draw(engine, engine_data, game_history(game), side));
    return true;
}

// rules; replies with the node count
WASM_EXPORT(bench) {
    Rules rules;
    if (!call_rules(call, &rules))
        return false;
    uint64_t nodes = engine_bench(rules, loaded_engine_data(rules));
    json_write_number(&call->reply, NULL, (int64_t)nodes);
    return nodes > 0 || call_fail(call, "out of memory");
}
