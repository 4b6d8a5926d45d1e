#include "teaching/review/plan.h"

#include <stdlib.h>

bool review_plan_init(ReviewPlan *plan, const Game *game) {
    size_t capacity = ((size_t)game->plies + 1) * SEARCH_SCALE_COUNT;
    *plan = (ReviewPlan){game->plies + 1, calloc(capacity, sizeof *plan->lines),
                         calloc(capacity, sizeof *plan->missing)};
    return plan->lines && plan->missing;
}

void review_plan_free(ReviewPlan *plan) {
    free(plan->lines);
    free(plan->missing);
}

static Line *get_line(const ReviewPlan *plan, ReviewSearch search) {
    int scale_index = (search.scale >= SCALE_RECHECK) + (search.scale >= SCALE_DECIDING);
    return &plan->lines[search.ply * SEARCH_SCALE_COUNT + scale_index];
}

bool review_plan_add(ReviewPlan *plan, ReviewSearch search, const Line *line) {
    if (search.ply < 0 || search.ply >= plan->ply_count) {
        return false;
    }
    *get_line(plan, search) = *line;
    return true;
}

static const Line *find_stored_line(void *context, ReviewSearch search) {
    ReviewPlan *plan = context;
    const Line *line = get_line(plan, search);
    if (line->length == 0) {
        plan->missing[plan->missing_count++] = search;
    }
    return line->length ? line : NULL;
}

// Only the first missing search and the base searches are certain to be needed. The others rest on
// guesses at those, so they go last.
static void sort_by_urgency(ReviewPlan *plan) {
    int certain_count = 1;
    for (int index = 1; index < plan->missing_count; index++) {
        ReviewSearch search = plan->missing[index];
        if (search.scale == SCALE_BASE) {
            plan->missing[index] = plan->missing[certain_count];
            plan->missing[certain_count++] = search;
        }
    }
}

ReviewSummary review_plan_run(ReviewPlan *plan, ReviewRequest request, const Game *game,
                              MoveReview *reviews) {
    plan->missing_count = 0;
    request.find_search = find_stored_line;
    request.search_context = plan;
    ReviewSummary summary = review_game(&request, game, reviews);
    sort_by_urgency(plan);
    return summary;
}
