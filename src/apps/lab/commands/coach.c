#include "teaching/coach/coach.h"
#include "apps/command/command.h"
#include "base/json.h"
#include "engine/search/levels.h"
#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "platform/os/clock.h"
#include "teaching/coach/why.h"

#include <stdio.h>
#include <stdlib.h>

enum { SCREENING_DIVISOR = 30 };
enum {
    HIGHEST_LEVEL = 6,
    SAMPLE_ONE_IN = 4,
    HINT_ONE_IN = 16,
    JUDGE_EFFORT = 20,
    HASH_BYTES = 1 << 21
};

// The larger search confirms a warning if it still sees more than a small slip.
enum { CONFIRMING_LOSS = 40, BLUNDER_LOSS = SCORE_MAN, DECIDED_SCORE = 3 * SCORE_MAN };

typedef struct {
    Coach coach;
    Coach judge;
    Random random;
    bool list;
    int max_positions;
    int sample_size; // of warnings and of blunders, at which the audit stops; 0 for no limit
    int positions;
    int claims;
    int false_claims;
    int warnings;
    int confirmed;
    int blunders;
    int explained;
    int codes[WHY_CODE_COUNT];
} Audit;

static bool is_concrete(const Why *why) {
    return why->code != WHY_NONE && why->code != WHY_LINE;
}

static void check_claim(Audit *audit, const Position *position, const Why *why) {
    audit->codes[why->code]++;
    audit->claims += is_concrete(why);
    audit->false_claims += !why_holds(position, why);
}

static void list_move(const Position *position, const Comparison *judged, const Why *warning) {
    Rules rules = (Rules)position->rules;
    FenText fen = fen_write(position);
    MoveText move = move_write(rules, judged->played.moves[0]);
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_open_object(&json, NULL);
    json_write_string(&json, "fen", fen.text);
    json_write_number(&json, "quietPlies", position->quiet_plies);
    json_write_string(&json, "move", move.text);
    json_write_number(&json, "best", judged->best.score);
    json_write_number(&json, "played", judged->played.score);
    why_write_json(&json, "why", rules, warning);
    json_close_object(&json);
    puts(text_string(&text));
    fflush(stdout);
    text_free(&text);
}

// A move that drew no warning is screened by a smaller search first, since most are sound.
static Comparison judge_move(const Coach *judge, History history, Move move, bool warned) {
    if (!warned) {
        Coach screening = *judge;
        screening.nodes /= SCREENING_DIVISOR;
        Comparison comparison = coach_compare(&screening, history, move);
        if (comparison_loss(&comparison) < BLUNDER_LOSS / 2)
            return comparison;
    }
    return coach_compare(judge, history, move);
}

// Returns whether the game is still undecided after the move.
static bool audit_move(Audit *audit, History history, Move move) {
    const Position *position = history_current(history);
    if (audit->positions % HINT_ONE_IN == 0) {
        Why hint = coach_hint(&audit->coach, history);
        check_claim(audit, position, &hint);
    }
    Why warning = coach_warning(&audit->coach, history, move);
    check_claim(audit, position, &warning);

    bool warned = warning.code != WHY_NONE;
    Comparison judged = judge_move(&audit->judge, history, move, warned);
    int loss = comparison_loss(&judged);
    bool blunder = loss >= BLUNDER_LOSS;
    audit->positions++;
    audit->warnings += warned;
    audit->confirmed += warned && loss >= CONFIRMING_LOSS;
    audit->blunders += blunder;
    audit->explained += blunder && is_concrete(&warning);
    if (audit->list && (warned || loss >= CONFIRMING_LOSS))
        list_move(position, &judged, &warning);
    return abs(judged.played.score) < DECIDED_SCORE;
}

static bool has_choice(const Position *position) {
    MoveList choices;
    distinct_moves(position, &choices);
    return choices.count > 1;
}

static bool is_complete(const Audit *audit) {
    return audit->positions >= audit->max_positions ||
           (audit->sample_size > 0 && audit->warnings >= audit->sample_size &&
            audit->blunders >= audit->sample_size);
}

// False when memory runs out.
static bool audit_game(Audit *audit, Rules rules) {
    Position start = position_start(rules);
    Game game;
    if (!game_init(&game, &start))
        return false;
    int levels[2];
    for (int side = BLACK; side <= RED; side++)
        levels[side] = 1 + (int)random_below(&audit->random, HIGHEST_LEVEL);
    bool played = true;
    bool undecided = true;
    while (played && undecided && !is_complete(audit) &&
           game_outcome(&game).result == RESULT_NONE) {
        const Position *position = game_position(&game);
        Move move = level_move(audit->coach.engine, &audit->coach.engine_data, game_history(&game),
                               levels[position->turn], random_next(&audit->random), &(Host){0});
        if (has_choice(position) && random_below(&audit->random, SAMPLE_ONE_IN) == 0)
            undecided = audit_move(audit, game_history(&game), move);
        played = game_play(&game, move);
    }
    game_free(&game);
    return played;
}

static void print_share(const char *label, int part, int whole) {
    printf("%-34s %d of %d (%.1f%%)\n", label, part, whole, whole ? 100.0 * part / whole : 0.0);
}

static void print_report(const Audit *audit) {
    print_share("moves with a warning", audit->warnings, audit->positions);
    print_share("claims that hold", audit->claims - audit->false_claims, audit->claims);
    print_share("warnings confirmed", audit->confirmed, audit->warnings);
    print_share("blunders with a concrete reason", audit->explained, audit->blunders);
    for (int code = WHY_LINE; code < WHY_CODE_COUNT; code++)
        printf("  %-16s %d\n", why_name((WhyCode)code), audit->codes[code]);
}

static int run(const Arguments *arguments) {
    Coach coach = {engine_create(HASH_BYTES), *embedded_engine_data(arguments->rules), COACH_NODES};
    Audit audit = {.coach = coach, .judge = coach, .list = flag_on(arguments, "list")};
    audit.max_positions = (int)flag_number(arguments, "positions");
    audit.sample_size = (int)flag_number(arguments, "sample");
    audit.judge.nodes *= JUDGE_EFFORT;
    audit.random.state = (uint64_t)flag_number(arguments, "seed");
    Progress progress = progress_start("positions", (uint64_t)audit.max_positions);
    bool working = coach.engine != NULL;
    while (working && !is_complete(&audit)) {
        working = audit_game(&audit, arguments->rules);
        progress_update(&progress, (uint64_t)audit.positions);
    }
    progress_finish(&progress);
    engine_destroy(coach.engine);
    if (!working)
        return command_fail(arguments, "out of memory");
    print_report(&audit);
    if (audit.false_claims > 0)
        return command_fail(arguments, "%d claims do not hold", audit.false_claims);
    return STATUS_OK;
}

const Command coach_command = {
    .name = "coach",
    .summary = "Measure how often the coach is right",
    .details = "Samples moves that had an alternative from games between levels 1 to 6, until a "
               "side leads by three men. Replays "
               "the line of every warning and of every sixteenth hint, and judges each move again "
               "with a search 20 "
               "times larger.",
    .example = "makhos-lab coach --positions 2000",
    .flags = FLAGS(
        {.name = "positions",
         .value = "N",
         .help = "moves to judge",
         .fallback = "2000",
         .min = 1,
         .max = 1000000},
        {"sample", "N", "stop once there are this many warnings and blunders", "0", .max = 1000000},
        {.name = "seed",
         .value = "S",
         .help = "seed of the games",
         .fallback = "1",
         .max = INT32_MAX},
        {.name = "list", .help = "print each warning and each move that deserves one, as JSON"}),
    .takes = TAKES_RULES,
    .run = run,
};
