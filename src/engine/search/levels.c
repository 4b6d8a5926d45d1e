#include "engine/search/levels.h"

#include "engine/book/book.h"
#include "game/rules/movegen.h"

enum { ANY_TABLES = 24 };

// Weak levels have a low depth or node limit, and noise on their scores; none plays random moves.
// docs/developers/performance.md has the matches between them.
static const Level LEVELS[RULES_COUNT][LEVEL_COUNT] = {
    [RULES_AMERICAN] =
        {
            // depth, nodes, score noise, network, book plies, table pieces
            {1, 100, 400, false, 0, 0},
            {1, 100, 150, false, 0, 0},
            {2, 200, 85, false, 0, 0},
            {3, 400, 55, false, 0, 0},
            {3, 400, 38, true, 0, 3},
            {0, 400, 20, true, 0, 3},
            {0, 600, 10, true, 0, 3},
            {0, 1200, 5, true, 0, 3},
            {0, 4000, 3, true, 0, 3},
            {0, 15000, 0, true, 4, 4},
            {0, 70000, 0, true, 6, 4},
            {0, 2400000, 0, true, WHOLE_BOOK, ANY_TABLES},
        },
    [RULES_THAI] =
        {
            {1, 100, 560, false, 0, 0},
            {1, 100, 190, false, 0, 0},
            {2, 200, 105, false, 0, 0},
            {3, 400, 70, false, 0, 0},
            {3, 400, 51, true, 0, 3},
            {0, 400, 27, true, 0, 3},
            {0, 700, 14, true, 0, 3},
            {0, 1500, 6, true, 0, 3},
            {0, 4000, 3, true, 0, 3},
            {0, 15000, 0, true, 4, 4},
            {0, 70000, 0, true, 6, 4},
            {0, 2400000, 0, true, WHOLE_BOOK, ANY_TABLES},
        },
};
// clang-format on

enum { DRAW_NODES = 30000, LEVEL_MARGIN = 25, DEAD_QUIET_PLIES = 16 };

const Level *level_get(Rules rules, int number) {
    return &LEVELS[rules][number - 1];
}

// With no book and little noise, a level would open every game alike.
static int get_score_noise(const Level *level, History history) {
    enum { FIRST_MOVE_NOISE = 10 };
    Position start = position_start((Rules)history_current(history)->rules);
    bool first_move = history.count <= 2 && position_equal(history.positions, &start);
    bool is_predictable = level->score_noise > 0 && level->score_noise < FIRST_MOVE_NOISE;
    return first_move && is_predictable ? FIRST_MOVE_NOISE : level->score_noise;
}

Move level_play(Engine *engine, const EngineData *engine_data, History history, const Level *level,
                uint64_t seed, const Host *host) {
    const Position *position = history_current(history);
    MoveList list;
    distinct_moves(position, &list);
    if (list.count <= 1) {
        return list.count ? list.moves[0] : NO_MOVE;
    }
    Move move = book_move(engine_data->book, position, level->book_plies, seed);
    if (move != NO_MOVE) {
        return move;
    }
    SearchRequest request = {
        .history = history,
        .engine_data = {.network = level->network ? engine_data->network : NULL,
                        .tables = level->table_pieces ? engine_data->tables : NULL},
        .host = host ? *host : (Host){0},
        .depth = level->depth,
        .nodes = level->nodes,
        .table_pieces = level->table_pieces,
        .score_noise = get_score_noise(level, history),
        .seed = mix64(seed),
    };
    SearchResult result;
    engine_clear(engine);
    engine_search(engine, &request, &result);
    return result.lines[0].moves[0];
}

Move level_move(Engine *engine, const EngineData *engine_data, History history, int number,
                uint64_t seed, const Host *host) {
    const Level *level = level_get((Rules)history_current(history)->rules, number);
    return level_play(engine, engine_data, history, level, seed, host);
}

bool level_accepts_draw(Engine *engine, const EngineData *engine_data, History history, Side side) {
    const Position *position = history_current(history);
    SearchRequest request = {.history = history, .engine_data = *engine_data, .nodes = DRAW_NODES};
    SearchResult result;
    engine_clear(engine);
    engine_search(engine, &request, &result);
    if (result.line_count == 0) {
        return false;
    }
    int score = position->turn == side ? result.lines[0].score : -result.lines[0].score;
    // An equal position counts as dead only with few pieces, or after many quiet plies.
    bool dead = position_piece_count(position) <= position_rule_set(position)->men * 2 / 3 ||
                position->quiet_plies >= DEAD_QUIET_PLIES;
    return score <= -SCORE_MAN / 2 || (dead && score <= LEVEL_MARGIN);
}
