#include "teaching/review/retry.h"

#include <stdlib.h>

bool judge_retry(const Coach *coach, const Game *game, Move blamed, Move best,
                 RetryVerdict *verdict) {
    MoveReview *reviews = calloc((size_t)game->plies, sizeof *reviews);
    if (!reviews) {
        return false;
    }
    review_game(&(ReviewRequest){*coach, RESULT_NONE, .from = game->plies - 1}, game, reviews);
    const MoveReview *attempt = &reviews[game->plies - 1];
    bool is_sound = attempt->grade < GRADE_INACCURACY;
    RetryOutcome outcome = is_sound ? RETRY_GOOD : RETRY_WRONG;
    if (move_same_effect(attempt->move, best)) {
        outcome = RETRY_BEST;
    } else if (move_same_effect(attempt->move, blamed)) {
        outcome = RETRY_SAME_MOVE;
    }
    bool search_agrees = is_sound == retry_is_solved(outcome);
    *verdict = (RetryVerdict){outcome, search_agrees ? attempt->why : (Why){.code = WHY_NONE},
                              attempt->after};
    free(reviews);
    return true;
}

const char *retry_outcome_name(RetryOutcome outcome) {
    static const char *const NAMES[] = {"best", "good", "same-move", "wrong"};
    return NAMES[outcome];
}
