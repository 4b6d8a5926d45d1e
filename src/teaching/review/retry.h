// Judges a second attempt at a position in which a review blamed a move.
#pragma once

#include "teaching/review/review.h"

typedef enum {
    RETRY_BEST,      // the review's best move
    RETRY_GOOD,      // another move that a review would not blame
    RETRY_SAME_MOVE, // the blamed move again
    RETRY_WRONG,
} RetryOutcome;

typedef struct {
    RetryOutcome outcome;
    Why why;   // WHY_NONE unless the search agrees with `outcome`
    int after; // the mover's expected result after the attempt
} RetryVerdict;

// The attempt is the last move of `game`. `blamed` and `best` come from the review of the whole
// game, which saw further than a search of one move does, so they override this search. False when
// memory runs out.
bool judge_retry(const Coach *coach, const Game *game, Move blamed, Move best,
                 RetryVerdict *verdict);

static inline bool retry_is_solved(RetryOutcome outcome) {
    return outcome == RETRY_BEST || outcome == RETRY_GOOD;
}

// "best", "good", "same-move" or "wrong".
const char *retry_outcome_name(RetryOutcome outcome);
