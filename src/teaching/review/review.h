// A verdict on each move of a game. The review works back from the end, so that what the game
// itself went on to show is known when a move is judged: a search from the position alone cannot
// see as far as two masters played. The limits are nodes, not time, so every device gives the same
// review.
#pragma once

#include "teaching/coach/coach.h"

// Expected results count in thousandths of a win.
enum { EXPECT_LOSS = 0, EXPECT_DRAW = 500, EXPECT_WIN = 1000 };

// The chance of winning is a logistic curve of the score, and so is that of losing, mirrored.
typedef struct {
    int margin; // the score that wins half the time
    int spread; // how much more multiplies the odds of winning by e
} ResultCurve;

ResultCurve result_curve(Rules rules);

double win_chance(ResultCurve curve, int score);

// For the side whose score it is.
int expected_result(ResultCurve curve, int score);

// The size of the search at each move. Where the score turns it is up to 16 times larger.
enum { REVIEW_NODES = 40000, DEEP_REVIEW_NODES = 8 * REVIEW_NODES };

#define REVIEW_HASH_BYTES ((size_t)16 << 20)

// The minimum loss of expected result that earns each grade.
enum { INACCURACY_LOSS = 50, MISTAKE_LOSS = 100, BLUNDER_LOSS = 200 };

typedef enum {
    GRADE_FORCED,
    GRADE_BEST,
    GRADE_GOOD,
    GRADE_INACCURACY,
    GRADE_MISTAKE,
    GRADE_BLUNDER,
    GRADE_COUNT,
} Grade;

typedef struct {
    Side mover;
    Move move;
    Grade grade;
    Move best;    // the move itself if it is forced or best
    int before;   // the mover's expected result with the best move...
    int after;    // ...and with this one
    bool exact;   // by the endgame tables
    bool decides; // the loser's losing move, which is at least a mistake
    Why why;      // against a move that is blamed, or for a best one; otherwise WHY_NONE
} MoveReview;

// The number of the pair of moves that `ply`, from 0, belongs to.
static inline int get_move_number(const Game *game, int ply) {
    return (ply + (game->positions[0].turn == RED)) / 2 + 1;
}

// "forced", "best" and so on.
const char *grade_name(Grade grade);

// Writes "ply" (from 1), "move", "verdict", "best" and "why" into an object that is open.
void review_write_fields(JsonWriter *json, Rules rules, int ply, const MoveReview *review);

enum { NO_ACCURACY = -1, NO_MOMENT = -1, MAX_MOMENTS = 3 };

typedef struct {
    int accuracy[2]; // by Side, 0 to 100; NO_ACCURACY for a side that never had a choice
    int grade_counts[2][GRADE_COUNT];
    int moments[MAX_MOMENTS]; // the costliest plies, from 0 and in order
    int moment_count;
    int deciding;        // the moment that lost the game, or NO_MOMENT
    bool resigned_early; // the recorded loser could still hold the last position
} ReviewSummary;

// Of the plies from `from` up to `count`.
ReviewSummary review_summarize(const MoveReview *reviews, int from, int count);

// How many times the coach's node limit a search takes: at each move, where the score turns, and
// where the game may have been lost.
enum { SCALE_BASE = 1, SCALE_RECHECK = 4, SCALE_DECIDING = 16 };

// Finds the best move other than the one played at `ply`, or the best move of the last position.
typedef struct {
    int ply;
    int scale;
} ReviewSearch;

// Starts from a cleared engine, so the result depends on nothing but its arguments.
Line review_run_search(const Coach *coach, const Game *game, ReviewSearch search);

typedef struct {
    Coach coach;
    Result result; // as recorded, which may be RESULT_NONE
    int from;      // the first ply to judge, from 0
    // Optional. Called with each verdict, the last first, and again with the losing move.
    void (*on_move)(void *context, int ply, const MoveReview *review);
    void *context;
    // Optional. Supplies results of review_run_search in place of searching. After it returns NULL
    // the review goes on with a guess, to find what else it needs, and calls `on_move` no more.
    const Line *(*find_search)(void *context, ReviewSearch search);
    void *search_context;
} ReviewRequest;

// Fills reviews, which has an element for each ply, from the request's ply on. The summary is of
// those.
ReviewSummary review_game(const ReviewRequest *request, const Game *game, MoveReview *reviews);
