#include "protocols/hub/search_thread.h"

#include "engine/book/book.h"
#include "engine/search/levels.h"
#include "game/rules/movegen.h"
#include "platform/os/clock.h"
#include "platform/os/native_host.h"
#include "protocols/hub/protocol.h"

#include <inttypes.h>

enum { NOT_STARTED = -1 };

typedef struct {
    SearchJob job;
    int64_t origin_ms; // from which the limits count, once the search has seen them start
} HubSearch;

static bool is_pondering(const SearchJob *job) {
    return job->mode == MODE_PONDER && job->reader->ponder_hit < job->number;
}

// The clock is stopped while pondering, so that the limits count from the ponder hit.
static int64_t get_elapsed_ms(void *context) {
    HubSearch *search_thread = context;
    if (is_pondering(&search_thread->job)) {
        return 0;
    }
    bool by_processor = search_thread->job.parameters[PARAMETER_CLOCK] == HUB_CLOCK_CPU;
    int64_t now = by_processor ? clock_thread_ms() : clock_steady_ms();
    search_thread->origin_ms =
        search_thread->origin_ms == NOT_STARTED ? now : search_thread->origin_ms;
    return now - search_thread->origin_ms;
}

static bool was_stopped(void *context) {
    const SearchJob *job = &((HubSearch *)context)->job;
    bool endless = is_pondering(job) || hub_limits_are_endless(&job->limits);
    return job->reader->stopped >= job->number ||
           (endless && job->reader->superseded >= job->number);
}

// A level has no time limit of its own, but must not lose on time.
static bool level_must_stop(void *context) {
    HubSearch *search_thread = context;
    int64_t limit = search_thread->job.limits.time_ms;
    return was_stopped(search_thread) || (limit && get_elapsed_ms(search_thread) >= limit);
}

static Host create_host(HubSearch *search_thread, bool (*should_stop)(void *context)) {
    Host host = native_host(NULL);
    host.context = search_thread;
    host.now_ms = get_elapsed_ms;
    host.should_stop = should_stop;
    return host;
}

static void write_info(const SearchJob *job, const SearchResult *result) {
    Rules rules = (Rules)history_current(job->history)->rules;
    const Line *best = &result->lines[0];
    double seconds = (double)result->ms / 1000;
    flockfile(job->output);
    fprintf(job->output, "info depth=%d score=%.2f nodes=%" PRIu64 " time=%.3f", result->depth,
            hub_score(best->score), result->nodes, seconds);
    if (result->ms > 0 && job->mode != MODE_PONDER) {
        fprintf(job->output, " nps=%.1f", (double)result->nodes / seconds / 1e6);
    }
    for (int ply = 0; ply < best->length; ply++) {
        fprintf(job->output, "%s%s", ply ? " " : " pv=\"",
                hub_move_write(rules, best->moves[ply]).text);
    }
    fputs("\"\n", job->output);
    fflush(job->output);
    funlockfile(job->output);
}

// The first iterations are not reported: waking the client would take longer than they do.
static void report_depth(void *context, const SearchResult *result) {
    if (result->nodes >= 1000000) {
        write_info(context, result);
    }
}

static Line search(HubSearch *search_thread) {
    SearchJob *job = &search_thread->job;
    int tables = job->parameters[PARAMETER_TABLES];
    HubLimits limits = job->limits;
    bool averaging = job->parameters[PARAMETER_PACE] == HUB_PACE_AVERAGE && limits.time_ms &&
                     !limits.soft_time_ms;
    if (averaging) {
        limits = hub_limits_averaged(limits, *job->saved_ms);
    }
    SearchRequest request = {
        .history = job->history,
        .engine_data = job->engine_data,
        .host = create_host(search_thread, was_stopped),
        .depth = limits.depth,
        .nodes = limits.nodes,
        .time_ms = limits.time_ms,
        .soft_time_ms = limits.soft_time_ms,
        .threads = job->parameters[PARAMETER_THREADS],
        .table_pieces = tables ? tables : -1,
        .on_depth = report_depth,
        .on_depth_context = job,
    };
    request.engine_data.book = NULL;
    SearchResult result;
    engine_search(job->engine, &request, &result);
    *job->saved_ms = averaging ? *job->saved_ms + job->limits.time_ms - result.ms : 0;
    write_info(job, &result);
    return result.lines[0];
}

// The move that needs no full search: a forced one, a level's or the book's.
static Move find_instant_move(HubSearch *search_thread) {
    const SearchJob *job = &search_thread->job;
    const Position *position = history_current(job->history);
    MoveList moves;
    distinct_moves(position, &moves);
    if (moves.count == 1) {
        return moves.moves[0];
    }
    int level = job->parameters[PARAMETER_LEVEL];
    if (level) {
        Host host = create_host(search_thread, level_must_stop);
        return level_move(job->engine, &job->engine_data, job->history, level, clock_seed(), &host);
    }
    return book_move(job->engine_data.book, position, WHOLE_BOOK, clock_seed());
}

static void write_done(const SearchJob *job, const Line *line) {
    Rules rules = (Rules)history_current(job->history)->rules;
    bool has_reply = line->length > 1;
    fprintf(job->output, "done move=%s%s%s\n", hub_move_write(rules, line->moves[0]).text,
            has_reply ? " ponder=" : "",
            has_reply ? hub_move_write(rules, line->moves[1]).text : "");
    fflush(job->output);
}

void think(const SearchJob *job) {
    HubSearch search_thread = {*job, NOT_STARTED};
    Line line = {.length = 1};
    if (job->mode != MODE_ANALYZE) {
        line.moves[0] = find_instant_move(&search_thread);
    }
    if (line.moves[0] == NO_MOVE) {
        line = search(&search_thread);
    }
    write_done(job, &line);
}
