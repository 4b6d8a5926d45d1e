// Retrograde analysis of all the positions with one split of the pieces between the sides.
#pragma once

#include "engine/endgame/generator/solution.h"
#include "engine/endgame/generator/thread_pool.h"

typedef struct {
    int pieces[2]; // the larger side first
    bool kings_only;
    bool spilled; // nothing may depend on it: see spill.h
} Split;

// One for each side to move, or a single one between equals.
static inline int split_tables(Split split) {
    return split.pieces[0] == split.pieces[1] ? 1 : 2;
}

// The pairs of valid placements, with either side to move.
uint64_t estimate_split_work(Split split);

// Start from (Solution){.rules = rules}. The splits that a capture leads to must be solved first.
GeneratorStatus solution_add(Solution *solution, Split split, bool distances,
                             const ThreadPool *pool);

// Frees a split that nothing more depends on.
void solution_free_split(Solution *solution, Split split);
void solution_free(Solution *solution);
