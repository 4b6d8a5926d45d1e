// The review of a game: see web/features/review/.
#include "teaching/review/review.h"
#include "apps/wasm/engine_data.h"
#include "game/notation/notation.h"
#include "teaching/review/explore.h"
#include "teaching/review/plan.h"
#include "teaching/review/retry.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Call *call;
    Rules rules;
} Listener;

static void send_verdict(void *context, int ply, const MoveReview *review) {
    const Listener *listener = context;
    JsonWriter *json = &listener->call->reply;
    json_open_object(json, NULL);
    review_write_fields(json, listener->rules, ply, review);
    json_write_number(json, "before", review->before);
    json_write_number(json, "after", review->after);
    json_write_bool(json, "exact", review->exact);
    json_close_object(json);
    call_send_progress(listener->call);
}

static void reply_summary(Call *call, const char *key, const ReviewSummary *summary) {
    JsonWriter *json = &call->reply;
    json_open_object(json, key);
    json_open_object(json, "accuracy");
    for (Side side = BLACK; side <= RED; side++) {
        if (summary->accuracy[side] != NO_ACCURACY) {
            json_write_number(json, side_name(side), summary->accuracy[side]);
        }
    }
    json_close_object(json);
    json_open_array(json, "moments");
    for (int index = 0; index < summary->moment_count; index++) {
        json_write_number(json, NULL, summary->moments[index]);
    }
    json_close_array(json);
    if (summary->deciding == NO_MOMENT) {
        json_write_null(json, "deciding");
    } else {
        json_write_number(json, "deciding", summary->deciding);
    }
    json_write_bool(json, "resignedEarly", summary->resigned_early);
    json_close_object(json);
}

static Result call_result(Call *call) {
    const char *name = call_text(call);
    for (Side side = BLACK; side <= RED; side++) {
        if (strcmp(name, side_name(side)) == 0) {
            return win_for(side);
        }
    }
    return *name ? RESULT_DRAW : RESULT_NONE;
}

// game, effort. Returns NULL after failing the call.
static const Game *call_reviewed_game(Call *call, Coach *coach) {
    const Game *game = call_game(call);
    Engine *engine = game ? call_engine(call) : NULL;
    if (!engine) {
        return NULL;
    }
    *coach = (Coach){engine, *loaded_engine_data((Rules)game_position(game)->rules),
                     strcmp(call_text(call), "deep") == 0 ? DEEP_REVIEW_NODES : REVIEW_NODES};
    return game;
}

// game, effort, the recorded result; each verdict goes out as progress
WASM_EXPORT(review_game) {
    Coach coach;
    const Game *game = call_reviewed_game(call, &coach);
    if (!game) {
        return false;
    }
    Listener listener = {call, (Rules)game_position(game)->rules};
    ReviewRequest request = {coach, call_result(call), 0, send_verdict, &listener};
    MoveReview *reviews = calloc((size_t)game->plies + 1, sizeof *reviews);
    if (!reviews) {
        return call_fail(call, "out of memory");
    }
    ReviewSummary summary = review_game(&request, game, reviews);
    reply_summary(call, NULL, &summary);
    free(reviews);
    return true;
}

// game, effort, ply, scale. The reply is a line of numbers for review_plan: the ply, the scale, the
// score and each Move.
WASM_EXPORT(review_search) {
    Coach coach;
    const Game *game = call_reviewed_game(call, &coach);
    if (!game) {
        return false;
    }
    ReviewSearch search = {.ply = (int)call_number(call)};
    search.scale = (int)call_number(call);
    if (search.ply < 0 || search.ply > game->plies || search.scale < 1) {
        return call_fail(call, "ply or scale is out of range");
    }
    Line line = review_run_search(&coach, game, search);
    Text text = {0};
    text_format(&text, "%d %d %d", search.ply, search.scale, line.score);
    for (int index = 0; index < line.length; index++) {
        text_format(&text, " %llu", (unsigned long long)line.moves[index]);
    }
    text_append_char(&text, '\n');
    json_write_string(&call->reply, NULL, text_string(&text));
    call->reply.text->failed |= text.failed;
    text_free(&text);
    return true;
}

static bool add_search_results(ReviewPlan *plan, const char *text) {
    for (char *cursor = (char *)text; *cursor; cursor++) {
        ReviewSearch search = {.ply = (int)strtol(cursor, &cursor, 10)};
        search.scale = (int)strtol(cursor, &cursor, 10);
        Line line = {.score = (int)strtol(cursor, &cursor, 10)};
        while (*cursor == ' ' && line.length < MAX_LINE_PLIES) {
            line.moves[line.length++] = strtoull(cursor, &cursor, 10);
        }
        if (*cursor != '\n' || line.length == 0 || !review_plan_add(plan, search, &line)) {
            return false;
        }
    }
    return true;
}

static void reply_plan(Call *call, const ReviewPlan *plan, const ReviewSummary *summary) {
    JsonWriter *json = &call->reply;
    json_open_object(json, NULL);
    json_open_array(json, "searches");
    for (int index = 0; index < plan->missing_count; index++) {
        json_open_array(json, NULL);
        json_write_number(json, NULL, plan->missing[index].ply);
        json_write_number(json, NULL, plan->missing[index].scale);
        json_close_array(json);
    }
    json_close_array(json);
    if (plan->missing_count == 0) {
        reply_summary(call, "summary", summary);
    } else {
        json_write_null(json, "summary");
    }
    json_close_object(json);
}

// game, effort, the recorded result, the replies of review_search so far; each verdict that they
// settle goes out as progress
WASM_EXPORT(review_plan) {
    Coach coach;
    const Game *game = call_reviewed_game(call, &coach);
    if (!game) {
        return false;
    }
    Listener listener = {call, (Rules)game_position(game)->rules};
    ReviewRequest request = {coach, call_result(call), 0, send_verdict, &listener};
    MoveReview *reviews = calloc((size_t)game->plies + 1, sizeof *reviews);
    ReviewPlan plan;
    bool succeeded =
        review_plan_init(&plan, game) && reviews && add_search_results(&plan, call_text(call));
    if (succeeded) {
        ReviewSummary summary = review_plan_run(&plan, request, game, reviews);
        reply_plan(call, &plan, &summary);
    }
    review_plan_free(&plan);
    free(reviews);
    return succeeded || call_fail(call, "review_plan got a malformed result, or ran out of memory");
}

// game, whose last move is the attempt; the blamed move; the best move
WASM_EXPORT(review_retry) {
    const Game *game = call_game(call);
    Engine *engine = game ? call_engine(call) : NULL;
    if (!engine) {
        return false;
    }
    if (game->plies == 0) {
        return call_fail(call, "the game has no move to judge");
    }
    const Position *position = &game->positions[game->plies - 1];
    Move blamed = NO_MOVE;
    Move best = NO_MOVE;
    NotationError error;
    if (!move_read(position, call_text(call), &blamed, &error) ||
        !move_read(position, call_text(call), &best, &error)) {
        return call_reject(call, &error.message);
    }
    Rules rules = (Rules)position->rules;
    RetryVerdict verdict;
    if (!judge_retry(&(Coach){engine, *loaded_engine_data(rules), REVIEW_NODES}, game, blamed, best,
                     &verdict)) {
        return call_fail(call, "out of memory");
    }
    JsonWriter *json = &call->reply;
    json_open_object(json, NULL);
    json_write_string(json, "outcome", retry_outcome_name(verdict.outcome));
    json_write_bool(json, "solved", retry_is_solved(verdict.outcome));
    why_write_json(json, "why", rules, &verdict.why);
    json_write_number(json, "after", verdict.after);
    json_close_object(json);
    return true;
}

// game
WASM_EXPORT(explore_moves) {
    const Game *game = call_game(call);
    Engine *engine = game ? call_engine(call) : NULL;
    if (!engine) {
        return false;
    }
    Rules rules = (Rules)game_position(game)->rules;
    ExploredMove moves[MAX_LINES];
    int count = explore_moves(&(Coach){engine, *loaded_engine_data(rules), EXPLORE_NODES},
                              history_of(game_position(game)), moves);
    JsonWriter *json = &call->reply;
    json_open_array(json, NULL);
    for (int index = 0; index < count; index++) {
        json_open_object(json, NULL);
        json_write_string(json, "move", move_write(rules, moves[index].move).text);
        json_write_string(json, "prospect", prospect_name(moves[index].prospect));
        json_write_bool(json, "isProved", moves[index].is_proved);
        json_write_bool(json, "isOnly", moves[index].is_only);
        json_close_object(json);
    }
    json_close_array(json);
    return true;
}
