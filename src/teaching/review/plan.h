// Splits a review into searches that can run in any order, on any number of workers.
#pragma once

#include "teaching/review/review.h"

enum { SEARCH_SCALE_COUNT = 3 };

// Start with review_plan_init.
typedef struct {
    int ply_count;         // of positions: one more than the game's moves
    Line *lines;           // by ply and scale; a length of 0 means not searched yet
    ReviewSearch *missing; // what the last review_plan_run lacked, the most urgent first
    int missing_count;
} ReviewPlan;

// False when memory runs out.
bool review_plan_init(ReviewPlan *plan, const Game *game);
void review_plan_free(ReviewPlan *plan);

// Stores the result of review_run_search. False if `search` is none of this game's.
bool review_plan_add(ReviewPlan *plan, ReviewSearch search, const Line *line);

// review_game with the stored results. The summary is valid only if `missing_count` is then 0.
ReviewSummary review_plan_run(ReviewPlan *plan, ReviewRequest request, const Game *game,
                              MoveReview *reviews);
