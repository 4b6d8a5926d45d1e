#include "apps/command/command.h"
#include "base/json.h"
#include "engine/book/book.h"
#include "game/notation/notation.h"
#include "platform/assets/assets.h"
#include "platform/os/native_host.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define HASH_BYTES ((size_t)64 << 20)

enum { DEFAULT_TIME_MS = 1000, SHOWN_PLIES = 10, MAX_BOARD_PIECES = 24 };

// Whether the endgame tables prove that the line's first move draws.
static bool is_proved_draw(const SearchRequest *request, const Line *line) {
    const Tables *tables = request->engine_data.tables;
    const Position *root = history_current(request->history);
    bool is_allowed = !request->table_pieces || position_piece_count(root) <= request->table_pieces;
    return tables && is_allowed &&
           tables_judge_move(tables, root, line->moves[0]).verdict == VERDICT_DRAW;
}

static void write_json(Text *text, const SearchRequest *request, const SearchResult *result) {
    Rules rules = (Rules)history_current(request->history)->rules;
    JsonWriter json = {.text = text};
    json_open_object(&json, NULL);
    json_open_array(&json, "lines");
    for (const Line *line = result->lines; line < result->lines + result->line_count; line++) {
        json_open_object(&json, NULL);
        json_write_string(&json, "move", move_write(rules, line->moves[0]).text);
        json_write_number(&json, "score", line->score);
        json_write_bool(&json, "proved",
                        score_is_proved(line->score) || is_proved_draw(request, line));
        json_open_array(&json, "pv");
        for (int ply = 0; ply < line->length; ply++)
            json_write_string(&json, NULL, move_write(rules, line->moves[ply]).text);
        json_close_array(&json);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_write_number(&json, "depth", result->depth);
    json_write_number(&json, "nodes", (int64_t)result->nodes);
    json_write_number(&json, "ms", result->ms);
    json_close_object(&json);
}

static void write_table(Text *text, const SearchRequest *request, const SearchResult *result) {
    const Position *root = history_current(request->history);
    Rules rules = (Rules)root->rules;
    for (const Line *line = result->lines; line < result->lines + result->line_count; line++) {
        if (score_is_proved(line->score))
            text_format(text, "%6s ", line->score > 0 ? "win" : "loss");
        else if (is_proved_draw(request, line))
            text_format(text, "%6s ", "draw");
        else
            text_format(text, "%+6.2f ", (double)line->score / SCORE_MAN);
        int progress_plies = score_is_proved(line->score) ? count_plies_to_progress(root, line) : 0;
        for (int ply = 0; ply < line->length && (ply < SHOWN_PLIES || ply < progress_plies); ply++)
            text_format(text, " %s", move_write(rules, line->moves[ply]).text);
        text_append_char(text, '\n');
    }
    text_format(text, "depth %d, %" PRIu64 " nodes, %" PRId64 " ms", result->depth, result->nodes,
                result->ms);
}

static void show_progress(void *context, const SearchResult *result) {
    const Arguments *arguments = context;
    if (result->line_count)
        fprintf(
            stderr, "\r\033[Kdepth %d: %s", result->depth,
            move_write_numbered(arguments->rules, arguments->numbering, result->lines[0].moves[0])
                .text);
}

static SearchRequest read_request(const Arguments *arguments) {
    SearchRequest request = {
        .history = game_history(&arguments->game),
        .engine_data = *installed_engine_data(arguments->rules),
        .host = native_host(stop_on_interrupt()),
        .depth = (int)flag_number(arguments, "depth"),
        .nodes = (uint64_t)flag_number(arguments, "nodes"),
        .time_ms = flag_number(arguments, "time"),
        .lines = (int)flag_number(arguments, "lines"),
        .threads = (int)flag_number(arguments, "threads"),
        .table_pieces = (int)flag_number(arguments, "tables"),
    };
    if (!request.depth && !request.nodes && !request.time_ms)
        request.time_ms = DEFAULT_TIME_MS;
    if (flag_given(arguments, "tables") && request.table_pieces == 0)
        request.table_pieces = -1;
    return request;
}

static bool run_search(const Arguments *arguments, SearchRequest request, SearchResult *result) {
    Engine *engine = engine_create(HASH_BYTES);
    if (!engine)
        return false;
    Move from_book =
        book_move(request.engine_data.book, game_position(&arguments->game), WHOLE_BOOK, 0);
    if (flag_on(arguments, "book") && from_book != NO_MOVE) {
        request.only = &from_book;
        request.only_count = 1;
    }
    if (isatty(STDERR_FILENO)) {
        request.on_depth = show_progress;
        request.on_depth_context = (void *)arguments;
    }
    engine_search(engine, &request, result);
    if (request.on_depth)
        fputs("\r\033[K", stderr);
    engine_destroy(engine);
    return true;
}

static int run(const Arguments *arguments) {
    Outcome outcome = game_outcome(&arguments->game);
    SearchResult result = {0};
    SearchRequest request = read_request(arguments);
    if (outcome.result == RESULT_NONE && !run_search(arguments, request, &result))
        return command_fail(arguments, "out of memory");
    Text text = {0};
    if (flag_on(arguments, "json"))
        write_json(&text, &request, &result);
    else if (outcome.result == RESULT_NONE)
        write_table(&text, &request, &result);
    else
        text_format(&text, "the game is over: %s, %s", result_name(outcome.result),
                    reason_name(outcome.reason));
    return command_print_moves(arguments, &text);
}

const Command analyze_command = {
    .name = "analyze",
    .summary = "Search a position at full strength",
    .details = "The search ends at the first limit that it reaches, or after a second if none is "
               "given. Ctrl-C ends it early and prints what it has. Scores are for the side to "
               "move: in men, or with --json in hundredths of a man, where beyond 9000 either way "
               "is a proved result.",
    .example = "makhos analyze --time 2000 --lines 3 --moves \"11-15 23-19\"",
    .flags =
        FLAGS({"time", "MS", "search for this many milliseconds", .min = 1, .max = INT32_MAX},
              {"nodes", "N", "search this many nodes", .min = 1, .max = INT64_MAX},
              {"depth", "D", "search to this depth", .min = 1, .max = MAX_PLY - 1},
              {"threads", "N", "threads to search with", "1", .min = 1, .max = MAX_THREADS},
              {"lines", "N", "best moves to score", "1", .min = 1, .max = MAX_LINES},
              {"book", "on|off", "search only the opening book's move, where it has one", "off"},
              {"tables", "PIECES", "use endgame tables only up to this many pieces",
               .max = MAX_BOARD_PIECES},
              JSON_FLAG),
    .takes = TAKES_POSITION,
    .run = run,
};
