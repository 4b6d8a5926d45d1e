// How a verdict table is compressed. Its cells, column by column, are cut into stretches, and a
// stretch into runs of one verdict. Each run is a prefix code for its length and the next verdict,
// chosen by the runs before it. The codes fill small pages that decode on their own.
#pragma once

#include "engine/endgame/placement.h"
#include "engine/endgame/table_file.h"
#include "engine/endgame/value.h"

enum {
    STRETCH_BITS = 16,
    STRETCH_CELLS = 1 << STRETCH_BITS,
    PAGE_BYTES = 64,
    PAGE_START_BYTES = 2,  // the first cell of each page but a stretch's first
    PAGE_VERDICT_BITS = 2, // a page opens with its first verdict
    MAX_CODE_BITS = 10,
    EXACT_LENGTHS = 16, // longer ones have two brackets for each power of two, and extra bits
    LENGTH_BRACKETS = EXACT_LENGTHS + 2 * (STRETCH_BITS - 4),
    RUN_SYMBOLS = 2 * LENGTH_BRACKETS, // the bracket, and which other verdict comes next
    RUN_CONTEXTS = 3 * 2 * 4 * 4,      // the verdict, the one before, and two lengths before
};

// The number of bits in each symbol's code.
typedef struct {
    uint8_t bits[RUN_CONTEXTS][RUN_SYMBOLS];
} RunCode;

static inline uint64_t grid_cells(const Grid *grid) {
    return (uint64_t)grid_rows(grid) * grid_columns(grid);
}

static inline uint32_t stretch_count(const Grid *grid) {
    return (uint32_t)((grid_cells(grid) - 1) >> STRETCH_BITS) + 1;
}

static inline size_t grid_group_pairs(const Grid *grid) {
    return (size_t)group_count(grid->mover_pieces) * (size_t)group_count(grid->waiter_pieces);
}

static inline int length_bracket(uint32_t length) {
    if (length <= EXACT_LENGTHS) {
        return (int)length - 1;
    }
    int power = 31 - __builtin_clz(length - 1);
    return EXACT_LENGTHS + 2 * (power - 4) + (int)((length - 1) >> (power - 1) & 1);
}

static inline int bracket_extra_bits(int bracket) {
    return bracket < EXACT_LENGTHS ? 0 : (bracket - EXACT_LENGTHS) / 2 + 3;
}

static inline uint32_t bracket_shortest(int bracket) {
    return 1 + (uint32_t)(bracket < EXACT_LENGTHS
                              ? bracket
                              : (2 + bracket % 2) << bracket_extra_bits(bracket));
}

static inline Verdict context_verdict(int context) {
    return (Verdict)(VERDICT_LOSS + context / 32);
}

static inline int page_context(Verdict verdict) {
    return (int)(verdict - VERDICT_LOSS) * 32 + 15;
}

static inline int run_symbol(Verdict verdict, uint32_t length, Verdict next) {
    return 2 * length_bracket(length) + ((3 + next - verdict) % 3 == 2);
}

static inline int context_after(int context, int symbol) {
    int bracket = symbol / 2;
    int size = (bracket >= 2) + (bracket >= 6) + (bracket >= 18);
    return (context / 32 + 1 + symbol % 2) % 3 * 32 + symbol % 2 * 16 + size * 4 + context / 4 % 4;
}

// Assigns one context's canonical codes, each padded with zeros to MAX_CODE_BITS. Returns false
// if the numbers of bits make no prefix code.
bool run_code_assign(const uint8_t bits[RUN_SYMBOLS], uint16_t codes[RUN_SYMBOLS]);

// A table of wins, losses and draws in use. It is probed as it lies, compressed.

typedef struct RunDecoder RunDecoder;

typedef struct {
    Grid grid;
    RunDecoder *decoder;      // NULL for no table
    const uint8_t *longest;   // distance, by the mover's group and then the waiter's
    const uint8_t *stretches; // the list's offsets; the stretches are read through `source`
    size_t stretches_offset;
    TableSource source;
} VerdictTable;

// The bytes of a payload that come before its first stretch.
size_t verdict_table_head(const Grid *grid);

// Returns NULL, or an error message.
const char *verdict_table_open(VerdictTable *table, const Section *section);
void verdict_table_close(VerdictTable *table);

// For a no-progress count of zero. The side to move must have no capture.
Verdict verdict_table_find(const VerdictTable *table, Placement mover, Placement waiter);

// No position between the groups of these placements has a longer distance.
int verdict_table_longest(const VerdictTable *table, Placement mover, Placement waiter);
