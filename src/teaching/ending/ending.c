#include "teaching/ending/ending.h"

#include "game/rules/reach.h"

#include <limits.h>

enum { MAX_DRAWS = 100000, SHORTEST_WIN = 3, MOVES_PER_STAGE = 2, WIN_SPREAD = 3, TENSE_PLIES = 8 };

static int count_verdict(const Ranking *ranking, Verdict verdict) {
    int count = 0;
    for (int index = 0; index < ranking->count; index++)
        count += ranking->moves[index].probe.verdict == verdict;
    return count;
}

// The tables know only the way to the next capture or man move, so the whole win is played out.
static int count_moves_to_win(const Tables *tables, Position position) {
    int moves = 0;
    for (Ranking ranking; has_legal_move(&position) &&
                          tables_probe(tables, &position).verdict != VERDICT_DRAW &&
                          tables_rank_moves(tables, &position, &ranking);) {
        moves += position.turn == BLACK;
        position = position_after(&position, ranking.moves[0].move);
    }
    return moves;
}

static bool has_occurred(History history, const Position *position) {
    for (int ply = 0; ply < history.count; ply++)
        if (position_equal(&history.positions[ply], position))
            return true;
    return false;
}

// Every drawing move is perfect play, but most test nothing. This one is new to the game, and
// leaves the other side the smallest share of replies that hold.
static Move choose_testing_move(const Tables *tables, History history, const Ranking *ranking) {
    enum { PER_MILLE = 1000 };
    Move choice = ranking->moves[0].move;
    int min = INT_MAX;
    for (int index = 0; index < count_verdict(ranking, VERDICT_DRAW); index++) {
        Position after = position_after(history_current(history), ranking->moves[index].move);
        Ranking replies;
        int safe_share = tables_rank_moves(tables, &after, &replies)
                             ? PER_MILLE * count_verdict(&replies, VERDICT_DRAW) / replies.count
                             : PER_MILLE;
        safe_share += has_occurred(history, &after) ? PER_MILLE : 0;
        if (safe_share < min) {
            min = safe_share;
            choice = ranking->moves[index].move;
        }
    }
    return choice;
}

// A hold that is traded off at once leaves nothing to hold.
static bool keeps_all_pieces(const Tables *tables, Position start) {
    Position line[TENSE_PLIES + 1] = {start};
    for (int ply = 0; ply < TENSE_PLIES; ply++) {
        Ranking ranking;
        if (!tables_rank_moves(tables, &line[ply], &ranking))
            return false;
        Move move = choose_testing_move(tables, (History){line, ply + 1}, &ranking);
        line[ply + 1] = position_after(&line[ply], move);
    }
    return position_piece_count(&line[TENSE_PLIES]) == position_piece_count(&start);
}

static Position draw_position(Rules rules, const int counts[2], Random *random) {
    Position position = {.turn = BLACK, .rules = (uint8_t)rules};
    for (int side = 0; side < 2; side++) {
        while (count_squares(position.pieces[side]) < counts[side]) {
            Bitboard square = square_bit(square_at_index((int)random_below(random, 32))) &
                              position_empty(&position);
            position.pieces[side] |= square;
            if (random_below(random, 2) || (square & crowning_row((Side)side)))
                position.kings |= square;
        }
    }
    return position;
}

static bool is_suitable(const Tables *tables, const Position *position, Goal goal, int stage) {
    Verdict expected = goal == GOAL_WIN ? VERDICT_WIN : VERDICT_DRAW;
    Ranking ranking;
    if (capturing_pieces(position, BLACK) || capturing_pieces(position, RED) ||
        tables_probe(tables, position).verdict != expected ||
        !tables_rank_moves(tables, position, &ranking) ||
        2 * count_verdict(&ranking, expected) > ranking.count)
        return false;
    if (goal == GOAL_HOLD)
        return position_kings(position, RED) && keeps_all_pieces(tables, *position);
    int beyond = count_moves_to_win(tables, *position) - SHORTEST_WIN - MOVES_PER_STAGE * stage;
    return beyond >= 0 && beyond <= WIN_SPREAD;
}

bool ending_draw(const Tables *tables, Rules rules, Goal goal, int stage, uint64_t seed,
                 Position *ending) {
    Random random = {seed};
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
        int counts[2] = {2, 2};
        counts[goal == GOAL_WIN ? RED : BLACK] -= (int)random_below(&random, 2);
        *ending = draw_position(rules, counts, &random);
        if (is_suitable(tables, ending, goal, stage))
            return true;
    }
    return false;
}

static EndingStatus make_final_status(bool reached) {
    return (EndingStatus){.state = reached ? ENDING_REACHED : ENDING_MISSED};
}

EndingStatus ending_get_status(const Tables *tables, History history, Goal goal) {
    Result result = history_outcome(history).result;
    if (result != RESULT_NONE)
        return make_final_status(result == RESULT_BLACK ||
                                 (result == RESULT_DRAW && goal == GOAL_HOLD));
    const Position *position = history_current(history);
    Ranking ranking;
    if (!tables_rank_moves(tables, position, &ranking))
        return (EndingStatus){.state = ENDING_UNKNOWN};

    Verdict verdict = ranking.moves[0].probe.verdict;
    Verdict blacks_win = position->turn == BLACK ? VERDICT_WIN : VERDICT_LOSS;
    if (verdict != blacks_win && (verdict != VERDICT_DRAW || goal == GOAL_WIN))
        return make_final_status(false);
    int left = goal == GOAL_WIN ? count_moves_to_win(tables, *position)
                                : MOVES_TO_HOLD - history.count / 2;
    if (goal == GOAL_HOLD && left <= 0)
        return make_final_status(true);
    Move move = verdict == VERDICT_DRAW ? choose_testing_move(tables, history, &ranking)
                                        : ranking.moves[0].move;
    return (EndingStatus){ENDING_OPEN, move, left};
}
