#include "engine/search/levels.h"
#include "apps/lab/puzzles/puzzles.h"
#include "teaching/puzzle/difficulty.h"

#include <stdio.h>
#include <stdlib.h>

// The seeds are not those that graded the puzzles.
static int measure_percent_solved(Prover *prover, const PuzzleList *list, int level, int sample,
                                  uint64_t seed) {
    int count = sample < list->count ? sample : list->count;
    int *order = shuffle_indexes(list->count, seed);
    Random seeds = {seed};
    int solved = 0;
    for (int index = 0; index < count; index++) {
        solved += level_solves(prover, &list->items[order[index]], level, random_next(&seeds));
    }
    free(order);
    return count > 0 ? (100 * solved + count / 2) / count : 0;
}

// Difficulties from this one up are too few to measure apart.
enum { LAST_DIFFICULTY = 10 };

static int measure_ratings(const Arguments *arguments, WholeBank *bank) {
    PuzzleList lists[LAST_DIFFICULTY + 1] = {0};
    for (int index = 0; index < whole_bank_size(bank); index++) {
        const Puzzle *puzzle = whole_bank_puzzle(bank, index, NULL);
        int difficulty = puzzle_difficulty(puzzle);
        if (difficulty < 1) {
            continue;
        }
        list_add(&lists[difficulty < LAST_DIFFICULTY ? difficulty : LAST_DIFFICULTY], puzzle);
    }
    Prover prover = prover_create(bank->rules, SMALL_HASH_BYTES);
    puts("rating  puzzles  solved by level 1, 2, ...");
    for (int difficulty = 1; difficulty <= LAST_DIFFICULTY; difficulty++) {
        printf("%6d %8d", rating_of_difficulty(difficulty), lists[difficulty].count);
        for (int level = 1; level <= flag_number(arguments, "up-to"); level++) {
            printf(" %4d%%", measure_percent_solved(&prover, &lists[difficulty], level,
                                                    (int)flag_number(arguments, "sample"),
                                                    (uint64_t)flag_number(arguments, "seed")));
        }
        putchar('\n');
        list_free(&lists[difficulty]);
    }
    prover_destroy(&prover);
    return STATUS_OK;
}

static int measure_tiers(const Arguments *arguments, WholeBank *bank) {
    Prover prover = prover_create(bank->rules, SMALL_HASH_BYTES);
    puts("level  easy  medium  hard");
    for (int level = 1; level <= flag_number(arguments, "up-to"); level++) {
        int percent[TIER_COUNT];
        for (int tier = 0; tier < TIER_COUNT; tier++) {
            percent[tier] = measure_percent_solved(&prover, &bank->puzzles[POOL_DAILY][tier], level,
                                                   (int)flag_number(arguments, "sample"),
                                                   (uint64_t)flag_number(arguments, "seed"));
        }
        printf("%5d %4d%% %6d%% %4d%%\n", level, percent[TIER_EASY], percent[TIER_MEDIUM],
               percent[TIER_HARD]);
        fflush(stdout);
    }
    prover_destroy(&prover);
    return STATUS_OK;
}

static int run(const Arguments *arguments) {
    return run_with_bank(arguments,
                         flag_on(arguments, "ratings") ? measure_ratings : measure_tiers);
}

const Command puzzles_levels_command = {
    .name = "levels",
    .summary = "Measure how many daily puzzles of each tier each level solves",
    .example = "makhos-lab puzzles levels --sample 100",
    .flags = FLAGS({.name = "sample",
                    .value = "N",
                    .help = "puzzles of each tier or rating",
                    .fallback = "100",
                    .min = 1,
                    .max = INT32_MAX},
                   {.name = "up-to",
                    .value = "LEVEL",
                    .help = "the strongest level to try",
                    .fallback = "12",
                    .min = 1,
                    .max = LEVEL_COUNT},
                   {.name = "ratings", .help = "all puzzles, by rating in place of tier"},
                   DATA_FLAG, SEED_FLAG),
    .takes = TAKES_RULES,
    .run = run,
};
