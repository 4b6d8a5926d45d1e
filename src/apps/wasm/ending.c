// Endings for training: see web/pages/training/ending.tsx.
#include "teaching/ending/ending.h"

#include "apps/wasm/engine_data.h"
#include "game/notation/notation.h"

#include <string.h>

static const char NO_TABLES[] = "the loaded tables do not hold this ending";

static Goal call_goal(Call *call) {
    return strcmp(call_text(call), "win") == 0 ? GOAL_WIN : GOAL_HOLD;
}

// rules, goal, stage, seed
WASM_EXPORT(ending_draw) {
    Rules rules;
    if (!call_rules(call, &rules))
        return false;
    Goal goal = call_goal(call);
    int64_t stage = call_number(call);
    stage = stage < 0 ? 0 : stage >= ENDING_STAGES ? ENDING_STAGES - 1 : stage;
    uint64_t seed = (uint64_t)call_number(call);
    const Tables *tables = loaded_engine_data(rules)->tables;
    Position ending;
    if (!tables || !ending_draw(tables, rules, goal, (int)stage, seed, &ending))
        return call_fail(call, NO_TABLES);
    json_write_string(&call->reply, NULL, fen_write(&ending).text);
    return true;
}

// game, goal
WASM_EXPORT(ending_get_status) {
    static const char *const STATES[] = {"open", "reached", "missed"};
    const Game *game = call_game(call);
    if (!game)
        return false;
    Goal goal = call_goal(call);
    Rules rules = (Rules)game_position(game)->rules;
    const Tables *tables = loaded_engine_data(rules)->tables;
    EndingStatus status = {.state = ENDING_UNKNOWN};
    if (tables)
        status = ending_get_status(tables, game_history(game), goal);
    if (status.state == ENDING_UNKNOWN)
        return call_fail(call, NO_TABLES);
    json_open_object(&call->reply, NULL);
    json_write_string(&call->reply, "state", STATES[status.state]);
    json_write_string(&call->reply, "move",
                      status.move ? move_write(rules, status.move).text : NULL);
    json_write_number(&call->reply, "movesLeft", status.moves_left);
    json_close_object(&call->reply);
    return true;
}
