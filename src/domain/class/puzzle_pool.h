// Draws puzzles from a rule set's bank for one assignment, none of them twice.
#pragma once

#include "domain/entity/error.h"
#include "teaching/puzzle/bank.h"

typedef struct {
    char name[48]; // "fork-easy-12", or "american-2027-01-08-easy" for a daily puzzle
    Puzzle puzzle;
    int rating;
    bool drawn;
} NamedPuzzle;

// Initialize the first three fields. The practice puzzles are read on first use.
typedef struct {
    Rules rules;
    Bytes (*read_file)(Rules rules, const char *path);
    Random random;
    NamedPuzzle *puzzles;
    int count;
} PuzzlePool;

// THEME_COUNT and TIER_COUNT match every theme and every tier.
typedef struct {
    Theme theme;
    Tier tier;
} PuzzleFilter;

// `name` is a practice puzzle's name or a daily puzzle's id.
bool pool_find(PuzzlePool *pool, const char *name, NamedPuzzle *puzzle, DomainError *error);

// Both return a puzzle that the pool owns, or NULL after an error.
const NamedPuzzle *pool_draw(PuzzlePool *pool, PuzzleFilter filter, DomainError *error);
const NamedPuzzle *pool_draw_near(PuzzlePool *pool, int rating, DomainError *error);

void pool_free(PuzzlePool *pool);
