// A split too large for memory is spilled: each block goes to a file once no later stage needs it.
// There it lies as packing reads it, a column of the table at a time.
#pragma once

#include "engine/endgame/generator/solution.h"

// Writes the block and frees its matrices.
bool spill_block(Solution *solution, const Grid *grid, Block *block);

enum { MAX_GROUPS = (MAX_SIDE_PIECES + 1) * (3 * MAX_SIDE_PIECES + 1) };

// One column, by the group of the row: a word of wins and then a word of losses, and so on.
typedef struct {
    Word *words;
    const Word *groups[MAX_GROUPS];
} Column;

// Start from zeros, and free the words after the last read.
bool spill_read_column(const Solution *solution, const Grid *grid, Address across, Column *column);

static inline Verdict column_verdict(const Column *column, Address row) {
    const Word *pair = column->groups[row.group] + 2 * (size_t)(row.member / WORD_BITS);
    return (Verdict)(VERDICT_DRAW + bit_get(pair, row.member % WORD_BITS) -
                     bit_get(pair + 1, row.member % WORD_BITS));
}
