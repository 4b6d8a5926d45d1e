// What the subcommands of makhos-lab puzzles share: a whole bank in memory, its files under
// DIRECTORY/RULES/puzzles/, and a prover.
#pragma once

#include "apps/command/command.h"
#include "apps/lab/puzzles/puzzle_list.h"
#include "teaching/puzzle/bank.h"
#include "teaching/puzzle/proof.h"

typedef enum { POOL_DAILY, POOL_PRACTICE, POOL_COUNT } Pool;

typedef struct {
    Rules rules;
    Date first;
    int cycle;
    PuzzleList puzzles[POOL_COUNT][TIER_COUNT]; // the daily ones in order of date
} WholeBank;

typedef struct {
    char text[64];
} PuzzleLabel;

bool bank_directory_exists(const char *directory, Rules rules);

// Free the bank whether or not it was read.
bool bank_directory_read(const char *directory, Rules rules, WholeBank *bank, BankError *error);
bool bank_directory_write(const char *directory, const WholeBank *bank, BankError *error);
void whole_bank_free(WholeBank *bank);

static inline int whole_bank_days(const WholeBank *bank) {
    return bank->puzzles[POOL_DAILY][TIER_EASY].count;
}

int whole_bank_size(const WholeBank *bank);

// Counts through every pool and tier. `label`, unless NULL, receives the date or theme, and the
// tier.
Puzzle *whole_bank_puzzle(const WholeBank *bank, int index, PuzzleLabel *label);

// How many of these puzzles have the theme.
int count_theme(const PuzzleList *list, Theme theme);

extern const Command puzzles_mine_command;
extern const Command puzzles_assemble_command;
extern const Command puzzles_one_move_command;
extern const Command puzzles_alternatives_command;
extern const Command puzzles_check_command;
extern const Command puzzles_levels_command;
extern const Command puzzles_compare_command;

#define DATA_FLAG                                                                                  \
    FLAG(.name = "data", .value = "DIRECTORY", .help = "holds RULES/puzzles/", .fallback = "data")
#define SEED_FLAG                                                                                  \
    FLAG(.name = "seed", .value = "S", .help = "the random seed", .fallback = "1", .max = INT64_MAX)

// Mining and grading clear the engine for each tiny search, so its table must be small.
#define SMALL_HASH_BYTES ((size_t)256 << 10)

// With the shipped network and tables, and no book. Ends the program if memory runs out.
Prover prover_create(Rules rules, size_t hash_bytes);
void prover_destroy(Prover *prover);

// Reads the bank that --data and --rules name, and returns the STATUS of using it.
int run_with_bank(const Arguments *arguments, int (*use)(const Arguments *, WholeBank *));
