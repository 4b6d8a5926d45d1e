#include "apps/lab/puzzles/generator.h"

#include "apps/lab/puzzles/puzzles.h"
#include "platform/os/clock.h"
#include "teaching/puzzle/difficulty.h"

#include <stdlib.h>
#include <string.h>

// Emptier boards are preferred, by chance within this many pieces so that full ones still appear.
enum { PIECE_COUNT_JITTER = 12 };

// The same moves on a slightly different board feel like the same puzzle.
enum { SHORT_PLIES = 3, MAX_SHORT_LINE_COPIES = 24, MAX_LONG_LINE_COPIES = 5 };

typedef struct {
    WholeBank *bank;
    const BankPlan *plan;
    Prover grader;
    PositionMap used;      // every position in a chosen solution
    PositionMap solutions; // how many have each solution's outline
    int themes[POOL_COUNT][TIER_COUNT][THEME_COUNT];
    int practice[THEME_COUNT]; // by main theme
    int turns[TIER_COUNT][THEME_COUNT];
    int missing;
} Selection;

typedef struct {
    int index;
    int rank;
} Ranked;

int plan_quota(const BankPlan *plan, Pool pool, Tier tier) {
    return pool == POOL_DAILY ? plan->days
                              : (plan->practice + TIER_COUNT - 1 - (int)tier) / TIER_COUNT;
}

static int compare_ranks(const void *first, const void *second) {
    const Ranked *left = first;
    const Ranked *right = second;
    return left->rank != right->rank ? left->rank - right->rank : left->index - right->index;
}

// Takes one of each kind in turn, so that the rare kinds are used up and the common ones only fill
// what is left.
static Ranked *rank_candidates(const PuzzleList *candidates, uint64_t seed) {
    size_t count = (size_t)candidates->count;
    Ranked *order = require_allocation(calloc(count + 1, sizeof *order));
    Random random = {seed};
    for (int index = 0; index < candidates->count; index++) {
        int pieces = position_piece_count(&candidates->items[index].start);
        order[index] = (Ranked){index, pieces + (int)random_below(&random, PIECE_COUNT_JITTER)};
    }
    qsort(order, count, sizeof *order, compare_ranks);
    int taken[THEME_COUNT][2] = {0};
    for (size_t rank_index = 0; rank_index < count; rank_index++) {
        const Puzzle *puzzle = &candidates->items[order[rank_index].index];
        order[rank_index].rank = taken[main_theme(puzzle->themes)][puzzle_choices(puzzle) > 1]++;
    }
    qsort(order, count, sizeof *order, compare_ranks);
    return order;
}

// The squares that a solution touches, as a position that a map can count.
static Position get_outline(const Puzzle *puzzle) {
    Position squares = {.turn = puzzle->start.turn};
    for (int ply = 0; ply < puzzle->plies; ply++) {
        Move move = puzzle->solution[ply];
        squares.pieces[(squares.turn + ply) % 2] |=
            square_bit(move_from(move)) | square_bit(move_to(move));
    }
    return squares;
}

static bool is_fresh(const Selection *selection, const Puzzle *puzzle) {
    PuzzlePath path = puzzle_path(puzzle);
    for (int ply = 0; ply < puzzle->plies; ply += 2) {
        if (map_get(&selection->used, &path.at[ply])) {
            return false;
        }
    }
    Position squares = get_outline(puzzle);
    return map_get(&selection->solutions, &squares) <
           (puzzle->plies <= SHORT_PLIES ? MAX_SHORT_LINE_COPIES : MAX_LONG_LINE_COPIES);
}

static void record_use(Selection *selection, Pool pool, const Puzzle *puzzle) {
    PuzzlePath path = puzzle_path(puzzle);
    for (int ply = 0; ply < puzzle->plies; ply += 2) {
        map_set(&selection->used, &path.at[ply], 1);
    }
    Position squares = get_outline(puzzle);
    map_set(&selection->solutions, &squares, map_get(&selection->solutions, &squares) + 1);
    selection->practice[main_theme(puzzle->themes)] += pool == POOL_PRACTICE;
    for (ThemeSet left = puzzle->themes; left; left &= left - 1) {
        selection->themes[pool][puzzle->tier][main_theme(left)]++;
    }
}

static bool has_room(const Selection *selection, Pool pool, Tier tier, ThemeSet themes) {
    int quota = plan_quota(selection->plan, pool, tier);
    for (; themes; themes &= themes - 1) {
        if (selection->themes[pool][tier][main_theme(themes)] >= quota / 2) {
            return false;
        }
    }
    return selection->bank->puzzles[pool][tier].count < quota;
}

static bool is_needed(const Selection *selection, Tier tier, ThemeSet themes) {
    return has_room(selection, POOL_DAILY, tier, themes) ||
           has_room(selection, POOL_PRACTICE, tier, themes);
}

// Spares the grading of a puzzle whose possible tiers are all full.
static bool may_be_needed(const Selection *selection, Puzzle puzzle) {
    puzzle.level = 1;
    for (int tier = tier_of_difficulty(puzzle_difficulty(&puzzle)); tier < TIER_COUNT; tier++) {
        if (is_needed(selection, (Tier)tier, puzzle.themes)) {
            return true;
        }
    }
    return false;
}

// Practice comes first until it has enough of a theme to offer it. Then the pools take turns, so
// that both get the rare ones.
static void add_to_pool(Selection *selection, const Puzzle *puzzle) {
    Theme theme = main_theme(puzzle->themes);
    int turn = selection->practice[theme] < MIN_OFFERED_PUZZLES
                   ? POOL_PRACTICE
                   : selection->turns[puzzle->tier][theme]++;
    Pool pool = (Pool)(turn % POOL_COUNT);
    if (!has_room(selection, pool, puzzle->tier, puzzle->themes)) {
        pool = (Pool)((turn + 1) % POOL_COUNT);
    }
    list_add(&selection->bank->puzzles[pool][puzzle->tier], puzzle);
    record_use(selection, pool, puzzle);
    selection->missing--;
}

static void consider_candidate(Selection *selection, Puzzle mined, Admission *admission) {
    if (!is_fresh(selection, &mined) || !may_be_needed(selection, mined)) {
        return;
    }
    puzzle_grade(&selection->grader, &mined);
    Puzzle puzzle = mined;
    if (!is_needed(selection, mined.tier, mined.themes) || !admit_puzzle(admission, &puzzle)) {
        return;
    }
    if (memcmp(puzzle.solution, mined.solution, sizeof mined.solution) == 0) {
        puzzle.level = mined.level;
        puzzle.tier = mined.tier;
    } else {
        puzzle_grade(&selection->grader, &puzzle);
    }
    if (is_fresh(selection, &puzzle) && is_needed(selection, puzzle.tier, puzzle.themes)) {
        add_to_pool(selection, &puzzle);
    }
}

// Whether a puzzle would share its main theme with yesterday's, or with an easier one that day.
static bool repeats_theme(const WholeBank *bank, int day, const Puzzle *puzzle) {
    const PuzzleList *days = bank->puzzles[POOL_DAILY];
    ThemeSet near = day > 0 ? theme_bit(main_theme(days[puzzle->tier].items[day - 1].themes)) : 0;
    for (int tier = 0; tier < (int)puzzle->tier; tier++) {
        near |= day < days[tier].count ? theme_bit(main_theme(days[tier].items[day].themes)) : 0;
    }
    return (near & theme_bit(main_theme(puzzle->themes))) != 0;
}

static void deal_days(WholeBank *bank, Tier tier, int first_new_day, Random *random) {
    enum { TRIES = 2 }; // more would save the commonest theme up for the last months
    PuzzleList *list = &bank->puzzles[POOL_DAILY][tier];
    for (int day = first_new_day; day < list->count; day++) {
        int tries = 0;
        do {
            int other = day + (int)random_below(random, (uint32_t)(list->count - day));
            Puzzle drawn = list->items[other];
            list->items[other] = list->items[day];
            list->items[day] = drawn;
        } while (++tries < TRIES && repeats_theme(bank, day, &list->items[day]));
    }
}

static void record_existing(Selection *selection, Pool pool, Tier tier) {
    const PuzzleList *list = &selection->bank->puzzles[pool][tier];
    for (int index = 0; index < list->count; index++) {
        record_use(selection, pool, &list->items[index]);
    }
    int quota = plan_quota(selection->plan, pool, tier);
    selection->missing += quota > list->count ? quota - list->count : 0;
}

void bank_fill(WholeBank *bank, const BankPlan *plan, const PuzzleList *candidates,
               Admission *admission) {
    Selection selection = {
        .bank = bank, .plan = plan, .grader = prover_create(bank->rules, SMALL_HASH_BYTES)};
    int first_new_day = whole_bank_days(bank);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        record_existing(&selection, POOL_DAILY, (Tier)tier);
        record_existing(&selection, POOL_PRACTICE, (Tier)tier);
    }
    int needed_count = selection.missing;
    Progress progress = progress_start("puzzles", (uint64_t)needed_count);
    Ranked *order = rank_candidates(candidates, plan->seed);
    // Those that an earlier run has proved come first, so that no search is wasted.
    for (int known = 1; known >= 0; known--) {
        for (int next = 0; next < candidates->count && selection.missing && !admission->error;
             next++) {
            const Puzzle *mined = &candidates->items[order[next].index];
            if (known == (map_get(&admission->verdicts, &mined->start) != 0)) {
                consider_candidate(&selection, *mined, admission);
            }
            progress_update(&progress, (uint64_t)(needed_count - selection.missing));
        }
    }
    progress_finish(&progress);
    Random random = {plan->seed};
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        deal_days(bank, (Tier)tier, first_new_day, &random);
    }
    free(order);
    map_free(&selection.used);
    map_free(&selection.solutions);
    prover_destroy(&selection.grader);
}
