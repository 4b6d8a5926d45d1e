// Generates one-move puzzles from games between the lowest levels.
#include "teaching/puzzle/one_move.h"
#include "apps/lab/puzzles/puzzles.h"
#include "engine/search/levels.h"
#include "game/rules/movegen.h"
#include "teaching/puzzle/difficulty.h"

#include <limits.h>
#include <stdio.h>

enum { MAX_PLIES = 100, MAX_PIECES = 11, MIN_PIECES = 4, MAX_GAMES = 200000, MAX_ACCEPTED = 2 };
enum { PROOF_NODES = 8000, MIN_MARGIN = 25, MIN_SCORE = -150, MAX_LEVEL = 3 };

// Some capture puzzles have a single legal move, which the beginner only has to find.
enum { MAX_FORCED_PERCENT = 60 };

typedef struct {
    WholeBank *bank;
    Prover prover;
    PositionMap used;
    int quota; // for each theme
    int counts[THEME_COUNT];
    int forced_counts[THEME_COUNT];
} Generator;

// The best score among `count` moves.
static int score_moves(Prover *prover, const Position *position, const Move *moves, int count) {
    SearchRequest request = {.history = history_of(position),
                             .engine_data = prover->engine_data,
                             .nodes = PROOF_NODES,
                             .only = moves,
                             .only_count = count};
    SearchResult result;
    engine_clear(prover->engine);
    engine_search(prover->engine, &request, &result);
    return result.lines[0].score;
}

// Every accepted move must be clearly better than every other, so that the goal is also good play.
static bool is_sound(Prover *prover, const Puzzle *puzzle) {
    MoveList list;
    distinct_moves(&puzzle->start, &list);
    int rejected_count = 0;
    int min_score = INT_MAX;
    for (int index = 0; index < list.count; index++) {
        Move move = list.moves[index];
        if (puzzle_judge_move(puzzle, 0, move) == ANSWER_WRONG) {
            list.moves[rejected_count++] = move;
            continue;
        }
        int score = score_moves(prover, &puzzle->start, &move, 1);
        min_score = score < min_score ? score : min_score;
    }
    return min_score >= MIN_SCORE &&
           (rejected_count == 0 || score_moves(prover, &puzzle->start, list.moves,
                                               rejected_count) <= min_score - MIN_MARGIN);
}

static bool is_clear(const Generator *generator, Theme theme, const Puzzle *puzzle) {
    const Position *start = &puzzle->start;
    int accepted_count = 1 + puzzle->alternative_count;
    int choice_count = count_choices(start);
    int victim_count = count_squares(move_victims(puzzle->solution[0]));
    int expected_victims = theme == THEME_TAKE_PIECE ? 1 : theme == THEME_DOUBLE_JUMP ? 2 : 0;
    Position after = position_after(start, puzzle->solution[0]);
    if (victim_count != expected_victims || accepted_count > MAX_ACCEPTED ||
        capturing_pieces(&after, after.turn) || count_squares(start->pieces[start->turn]) < 2 ||
        position_kings(start, start->turn) || (start->kings && theme != THEME_CROWN)) {
        return false;
    }
    return choice_count == 1 ? victim_count > 0 && generator->forced_counts[theme] <
                                                       generator->quota * MAX_FORCED_PERCENT / 100
                             : accepted_count < choice_count;
}

static bool try_theme(Generator *generator, Theme theme, const Position *position) {
    // The solver is always Black, as in a beginner's games.
    Position start = position->turn == BLACK ? *position : position_swapped(position);
    Puzzle puzzle;
    if (generator->counts[theme] >= generator->quota || !one_move_build(theme, &start, &puzzle) ||
        !is_clear(generator, theme, &puzzle) || map_get(&generator->used, &start) ||
        !level_solves(&generator->prover, &puzzle, MAX_LEVEL, 0) ||
        !is_sound(&generator->prover, &puzzle)) {
        return false;
    }
    puzzle_grade(&generator->prover, &puzzle);
    list_add(&generator->bank->puzzles[POOL_PRACTICE][puzzle.tier], &puzzle);
    map_set(&generator->used, &start, 1);
    generator->counts[theme]++;
    generator->forced_counts[theme] += count_choices(&start) == 1;
    return true;
}

// Takes at most one puzzle of each theme from a game, since consecutive positions look alike.
static void play_game(Generator *generator, Random *random) {
    Position position = position_start(generator->bank->rules);
    ThemeSet found = 0;
    for (int ply = 0; ply < MAX_PLIES && has_legal_move(&position) &&
                      position_piece_count(&position) >= MIN_PIECES;
         ply++) {
        for (int theme = FIRST_ONE_MOVE_THEME; theme < THEME_COUNT; theme++) {
            if (position_piece_count(&position) <= MAX_PIECES &&
                !(found & theme_bit((Theme)theme)) &&
                try_theme(generator, (Theme)theme, &position)) {
                found |= theme_bit((Theme)theme);
            }
        }
        Move move = level_move(generator->prover.engine, &generator->prover.engine_data,
                               history_of(&position), 1, random_next(random), NULL);
        position = position_after(&position, move);
    }
}

static int count_missing(const Generator *generator) {
    int missing = 0;
    for (int theme = FIRST_ONE_MOVE_THEME; theme < THEME_COUNT; theme++) {
        int count = generator->counts[theme];
        missing += count < generator->quota ? generator->quota - count : 0;
    }
    return missing;
}

static int generate(const Arguments *arguments, WholeBank *bank) {
    Generator generator = {.bank = bank,
                           .prover = prover_create(bank->rules, SMALL_HASH_BYTES),
                           .quota = (int)flag_number(arguments, "count")};
    for (int index = 0; index < whole_bank_size(bank); index++) {
        const Puzzle *puzzle = whole_bank_puzzle(bank, index, NULL);
        map_set(&generator.used, &puzzle->start, 1);
        generator.counts[main_theme(puzzle->themes)]++;
        generator.forced_counts[main_theme(puzzle->themes)] += count_choices(&puzzle->start) == 1;
    }
    Random random = {(uint64_t)flag_number(arguments, "seed")};
    for (int game = 0; game < MAX_GAMES && count_missing(&generator) > 0; game++) {
        play_game(&generator, &random);
    }
    map_free(&generator.used);
    prover_destroy(&generator.prover);
    BankError error;
    if (!bank_directory_write(flag_text(arguments, "data"), bank, &error)) {
        return command_fail(arguments, "%s", error.message);
    }
    printf("%d puzzles in the bank, %d one-move puzzles missing\n", whole_bank_size(bank),
           count_missing(&generator));
    return count_missing(&generator) == 0 ? STATUS_OK : STATUS_FAILURE;
}

static int run(const Arguments *arguments) {
    return run_with_bank(arguments, generate);
}

const Command puzzles_one_move_command = {
    .name = "one-move",
    .summary = "Add one-move puzzles for beginners to the bank",
    .example = "makhos-lab puzzles one-move --count 100",
    .flags = FLAGS({"count", "N", "puzzles of each of the four themes", "100", .max = 2000},
                   DATA_FLAG, SEED_FLAG),
    .takes = TAKES_RULES,
    .run = run,
};
