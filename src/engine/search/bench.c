#include "engine/search/engine.h"

#include "engine/search/levels.h"

enum { BENCH_GAMES = 2, BENCH_PLIES = 64, PLIES_BETWEEN = 8, BENCH_DEPTH = 14, PLAYING_LEVEL = 4 };

// The positions come from seeded games of a level that uses no data, so every rule set has them.
static uint64_t run_bench_game(Engine *engine, const EngineData *engine_data, Game *game,
                               uint64_t seed) {
    uint64_t nodes = 0;
    while (game->plies < BENCH_PLIES && game_outcome(game).result == RESULT_NONE) {
        if (game->plies % PLIES_BETWEEN == 0) {
            SearchRequest request = {.history = game_history(game),
                                     .engine_data = *engine_data,
                                     .depth = BENCH_DEPTH,
                                     .table_pieces = 4};
            SearchResult result;
            engine_clear(engine);
            engine_search(engine, &request, &result);
            nodes += result.nodes;
        }
        if (!game_play(game, level_move(engine, engine_data, game_history(game), PLAYING_LEVEL,
                                        seed, NULL))) {
            return 0;
        }
    }
    return nodes;
}

uint64_t engine_bench(Rules rules, const EngineData *engine_data) {
    Position start = position_start(rules);
    Engine *engine = engine_create(LEVEL_HASH_BYTES);
    Game game;
    uint64_t total = 0;
    if (engine && game_init(&game, &start)) {
        for (uint64_t seed = 1; seed <= BENCH_GAMES; seed++) {
            game_rewind(&game, 0);
            total += run_bench_game(engine, engine_data, &game, seed);
        }
        game_free(&game);
    }
    engine_destroy(engine);
    return total;
}
