// Composed problems: see web/features/problems/calls.ts.
#include "teaching/problem/problem.h"

#include "apps/wasm/engine_data.h"
#include "game/notation/notation.h"

// game
static Game *call_problem(Call *call, ProblemSearch *search) {
    Game *game = call_game(call);
    search->engine = game ? call_engine(call) : NULL;
    if (!search->engine)
        return NULL;
    search->engine_data = *loaded_engine_data((Rules)game->positions[0].rules);
    return game;
}

// game
WASM_EXPORT(analyze_problem) {
    ProblemSearch search;
    const Game *game = call_problem(call, &search);
    if (!game)
        return false;
    ProblemAnalysis analysis;
    bool ok = problem_analyze(&search, game_position(game), PROBLEM_ANALYSIS_NODES, &analysis);
    if (ok)
        problem_write_json(&call->reply, &analysis);
    game_free(&analysis.solution);
    return ok || call_fail(call, "out of memory");
}

// game, after a move of the solver's
WASM_EXPORT(defend_problem) {
    static const char *const STATUSES[] = {"open", "solved", "failed"};
    ProblemSearch search;
    Game *game = call_problem(call, &search);
    if (!game)
        return false;
    MoveText defence = {0};
    if (game_outcome(game).result == RESULT_NONE) {
        Move move = problem_find_defence(&search, game);
        defence = move_write((Rules)game->positions[0].rules, move);
        if (!game_play(game, move))
            return call_fail(call, "out of memory");
    }
    json_open_object(&call->reply, NULL);
    json_write_string(&call->reply, "defence", *defence.text ? defence.text : NULL);
    json_write_string(&call->reply, "status", STATUSES[problem_judge(&search, game)]);
    json_close_object(&call->reply);
    return true;
}
