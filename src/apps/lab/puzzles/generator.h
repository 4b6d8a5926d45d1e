// The steps that make a bank: mining mined candidates, admission proves them, and selection chooses
// among them.
#pragma once

#include "apps/lab/puzzles/puzzle_list.h"
#include "apps/lab/puzzles/puzzles.h"
#include "base/text.h"
#include "teaching/puzzle/proof.h"
#include "teaching/puzzle/record.h"

#include <stdio.h>

// A file of rows that only grows, so that long work can stop at any moment and go on later.
typedef struct {
    Text contents; // as they were when it was opened
    RowReader rows;
    FILE *file;
} Journal;

// Reads a journal that exists. Its second line must start with the title. These return NULL, or
// why they failed; close the journal either way.
const char *journal_read(Journal *journal, const char *path, const char *title);

// The same, for appending. A file that does not exist is made, with that title.
const char *journal_open(Journal *journal, const char *path, const char *title);

// Truncates the file at `end`, which points into `contents`. Call it once, before the first append.
const char *journal_cut(Journal *journal, const char *end);

const char *journal_append(Journal *journal, const char *rows);
void journal_close(Journal *journal);

enum { MAX_PUZZLES_PER_GAME = 8 };

typedef struct {
    int count;
    Puzzle puzzles[MAX_PUZZLES_PER_GAME];
} MinedPuzzles;

// Plays the one game that a seed stands for. Its puzzles meet PROOF_MINING and are not graded.
// Hard ones are the rarest, and come sooner between stronger players.
MinedPuzzles mine_game(Prover *prover, Rules rules, uint64_t seed, bool hard);

// Adds a mined file's puzzles to the list. Returns NULL, or why it failed.
const char *candidates_read(const char *path, Rules rules, PuzzleList *list);

// The tenfold proof that lets a puzzle into the bank. Verdicts are stored in a journal, so that no
// position is searched twice.
typedef struct {
    Journal journal;
    Prover prover;
    PuzzleList proved;
    PositionMap verdicts; // an index into `proved`, counting from 1, or REJECTED
    const char *error;    // with the journal
} Admission;

// Close it even if `error` is set.
void admission_open(Admission *admission, const char *path, Rules rules);
void admission_close(Admission *admission);

// Solves the puzzle's position afresh, and replaces the puzzle with what the deep search mined.
bool admit_puzzle(Admission *admission, Puzzle *puzzle);

typedef struct {
    int days;
    int practice; // in all three tiers together
    uint64_t seed;
} BankPlan;

// How many puzzles a pool's tier is to have.
int plan_quota(const BankPlan *plan, Pool pool, Tier tier);

// Adds proved and graded puzzles after those that the bank has, until the plan is met or the
// candidates run out.
void bank_fill(WholeBank *bank, const BankPlan *plan, const PuzzleList *candidates,
               Admission *admission);
