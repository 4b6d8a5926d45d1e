#include "teaching/problem/problem.h"

#include "apps/command/command.h"
#include "game/notation/notation.h"
#include "platform/assets/assets.h"

enum { HASH_BYTES = 64 << 20 };

static void append_moves(Text *text, const char *label, Rules rules, const Move *moves, int count) {
    for (int i = 0; i < count; i++)
        text_format(text, "%s %s", i ? "" : label, move_write(rules, moves[i]).text);
}

static void write_report(Text *text, Rules rules, const ProblemAnalysis *analysis) {
    static const char *const VERDICTS[] = {"Unclear", "The side to move wins", "A draw",
                                           "The side to move loses"};
    text_format(text, "%s (%s)", VERDICTS[analysis->verdict],
                analysis->proved ? "proved" : "estimated");
    append_moves(text, "\nBest play:", rules, analysis->solution.moves, analysis->solution.plies);
    append_moves(text, "\nAlso winning:", rules, analysis->alternatives,
                 analysis->alternative_count);
}

static int run(const Arguments *arguments) {
    ProblemSearch search = {engine_create(HASH_BYTES), *installed_engine_data(arguments->rules)};
    ProblemAnalysis analysis = {0};
    bool ok =
        search.engine && problem_analyze(&search, game_position(&arguments->game),
                                         (uint64_t)flag_number(arguments, "nodes"), &analysis);
    Text text = {0};
    if (ok && flag_on(arguments, "json"))
        problem_write_json(&(JsonWriter){.text = &text}, &analysis);
    else if (ok)
        write_report(&text, arguments->rules, &analysis);
    game_free(&analysis.solution);
    engine_destroy(search.engine);
    return ok ? command_print_moves(arguments, &text) : command_fail(arguments, "out of memory");
}

const Command problem_command = {
    .name = "problem",
    .summary = "Check whether a position wins, and in how many ways",
    .details =
        "The verdict is proved by the endgame tables or to the game's end, or else estimated "
        "from the score. The alternatives are the other first moves that win.",
    .example = "makhos problem --json --fen \"B:W18,26,27:B10,11\"",
    .flags =
        FLAGS({"nodes", "N", "the size of the search", "20000000", .min = 1000, .max = INT64_MAX},
              JSON_FLAG),
    .takes = TAKES_POSITION,
    .run = run,
};
