// What the verdicts add up to, and how they are written.
#include "teaching/review/review.h"

#include "game/notation/notation.h"

#include <math.h>

const char *grade_name(Grade grade) {
    static const char *const NAMES[GRADE_COUNT] = {"forced",     "best",    "good",
                                                   "inaccuracy", "mistake", "blunder"};
    return NAMES[grade];
}

void review_write_fields(JsonWriter *json, Rules rules, int ply, const MoveReview *review) {
    json_write_number(json, "ply", ply + 1);
    json_write_string(json, "move", move_write(rules, review->move).text);
    json_write_string(json, "verdict", grade_name(review->grade));
    json_write_string(json, "best", move_write(rules, review->best).text);
    why_write_json(json, "why", rules, &review->why);
}

// A move's accuracy halves with each mistake's worth of loss, down to a floor.
static double get_move_accuracy(const MoveReview *review) {
    const double floor = 0.05;
    return fmax(floor, exp2((double)(review->after - review->before) / MISTAKE_LOSS));
}

// The plain mean would hide one blunder among many easy moves, and the harmonic mean would see
// little else, so this is halfway between.
static int get_side_accuracy(const MoveReview *reviews, int count, Side side) {
    int choices = 0;
    double sum = 0;
    double inverse_sum = 0;
    for (int ply = 0; ply < count; ply++) {
        if (reviews[ply].mover == side && reviews[ply].grade != GRADE_FORCED) {
            choices++;
            sum += get_move_accuracy(&reviews[ply]);
            inverse_sum += 1 / get_move_accuracy(&reviews[ply]);
        }
    }
    return choices ? (int)lround(50 * (sum / choices + choices / inverse_sum)) : NO_ACCURACY;
}

static bool is_moment(const ReviewSummary *summary, int ply) {
    for (int index = 0; index < summary->moment_count; index++) {
        if (summary->moments[index] == ply) {
            return true;
        }
    }
    return false;
}

// The costliest move of at least this grade that is no moment yet, if any. The later of equals
// wins, since the earlier one was evidently undone.
static int find_costliest_ply(const ReviewSummary *summary, const MoveReview *reviews, int from,
                              int count, Grade min) {
    int found = NO_MOMENT;
    int found_loss = 0;
    for (int ply = from; ply < count; ply++) {
        int loss = reviews[ply].before - reviews[ply].after;
        if (reviews[ply].grade >= min && loss >= found_loss && !is_moment(summary, ply)) {
            found = ply;
            found_loss = loss;
        }
    }
    return found;
}

static void add_moment(ReviewSummary *summary, int ply) {
    int index = summary->moment_count++;
    for (; index > 0 && summary->moments[index - 1] > ply; index--) {
        summary->moments[index] = summary->moments[index - 1];
    }
    summary->moments[index] = ply;
}

ReviewSummary review_summarize(const MoveReview *reviews, int from, int count) {
    ReviewSummary summary = {.deciding = NO_MOMENT};
    for (Side side = BLACK; side <= RED; side++) {
        summary.accuracy[side] = get_side_accuracy(reviews + from, count - from, side);
    }
    for (int ply = from; ply < count; ply++) {
        summary.grade_counts[reviews[ply].mover][reviews[ply].grade]++;
        if (reviews[ply].decides) {
            summary.deciding = ply;
            add_moment(&summary, ply);
        }
    }
    while (summary.moment_count < MAX_MOMENTS) {
        // Inaccuracies only make up the first two.
        Grade min = summary.moment_count < 2 ? GRADE_INACCURACY : GRADE_MISTAKE;
        int ply = find_costliest_ply(&summary, reviews, from, count, min);
        if (ply == NO_MOMENT) {
            break;
        }
        add_moment(&summary, ply);
    }
    return summary;
}
