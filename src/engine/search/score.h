// Scores are in hundredths of a man, for the side to move.
#pragma once

#include <stdbool.h>

enum {
    MAX_PLY = 128,
    SCORE_MAN = 100,
    SCORE_PROVED = 9000,     // beyond this, a proved result
    SCORE_TABLE_WIN = 15000, // about this: won by the endgame tables
    SCORE_WIN = 30000,       // less the plies to the end of the game
    SCORE_INFINITE = 32000,
};

static inline bool score_is_proved(int score) {
    return score > SCORE_PROVED || score < -SCORE_PROVED;
}

// The search works in EVAL units, finer than the scores it reports. Proved scores are equal in
// both.
enum { EVAL_PER_SCORE = 4, EVAL_MAN = SCORE_MAN * EVAL_PER_SCORE, EVAL_LIMIT = 8000 };

static inline int score_from_eval(int value) {
    return score_is_proved(value) ? value : value / EVAL_PER_SCORE;
}

// Whether the search has seen the game to its end.
static inline bool score_is_final(int score) {
    return score >= SCORE_WIN - MAX_PLY || score <= MAX_PLY - SCORE_WIN;
}
