#include "teaching/fair_play/engine_match.h"

#include "game/rules/movegen.h"

#include <math.h>
#include <stdlib.h>

enum {
    OPENING_PLIES = 8, // often memorized
    MAX_TOTAL_DECISIONS = 200,
    MIN_LEGAL_MOVES = 3,
    SEARCH_NODES = 30000,
    MAX_LOSS = 3, // a move that scores this close to the best is a match too
    DECIDED_SCORE = 2 * SCORE_MAN,
};

static const double MAX_TAIL_PROBABILITY = 1e-4;

void engine_match_count(Engine *engine, const EngineData *engine_data, const Game *game,
                        EngineMatch matches[2]) {
    matches[BLACK] = matches[RED] = (EngineMatch){0};
    engine_clear(engine);
    for (int ply = OPENING_PLIES; ply < game->plies && ply < ENGINE_MATCH_MAX_PLIES; ply++) {
        const Position *position = &game->positions[ply];
        MoveList legal;
        legal_moves(position, &legal);
        if (legal.count < MIN_LEGAL_MOVES)
            continue;
        SearchRequest request = {.history = {game->positions, ply + 1},
                                 .engine_data = {engine_data->network, engine_data->tables},
                                 .nodes = SEARCH_NODES};
        SearchResult result;
        engine_search(engine, &request, &result);
        if (!result.line_count || abs(result.lines[0].score) > DECIDED_SCORE)
            continue;
        matches[position->turn].decision_count++;
        int best_score = result.lines[0].score;
        if (result.lines[0].moves[0] != game->moves[ply]) {
            request.only = &game->moves[ply];
            request.only_count = 1;
            request.nodes = SEARCH_NODES / 2;
            engine_search(engine, &request, &result);
        }
        matches[position->turn].match_count += best_score - result.lines[0].score <= MAX_LOSS;
    }
}

void engine_match_accumulate(EngineMatch *total, EngineMatch game) {
    if (total->decision_count > MAX_TOTAL_DECISIONS) {
        total->decision_count = (total->decision_count + 1) / 2;
        total->match_count /= 2;
    }
    total->decision_count += game.decision_count;
    total->match_count += game.match_count;
}

// From a little above level 6 at 1500 to a little above masters at 2300.
static double get_expected_match_rate(double rating) {
    return fmin(0.68 + fmax(rating - 1500, 0) * 0.00025, 0.88);
}

// P(X >= match_count) for X binomial with `decision_count` trials and success probability `rate`.
static double get_tail_probability(EngineMatch match, double rate) {
    double term = pow(rate, match.decision_count);
    double sum = 0;
    for (int count = match.decision_count; count >= match.match_count; count--) {
        sum += term;
        term *= count / (match.decision_count - count + 1.0) * (1 - rate) / rate;
    }
    return sum;
}

bool engine_match_is_suspicious(EngineMatch match, double rating) {
    return get_tail_probability(match, get_expected_match_rate(rating)) < MAX_TAIL_PROBABILITY;
}
