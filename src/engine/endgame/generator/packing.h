// Compresses one solved table into the parts of a section.
#pragma once

#include "base/text.h"
#include "engine/endgame/generator/solution.h"
#include "engine/endgame/generator/solver.h"
#include "engine/endgame/placement.h"
#include "engine/endgame/table_file.h"

typedef struct {
    const Solution *solution;
    Grid grid;
    uint32_t part_count;
    Text *parts;
    bool spilled;
    Text prefix; // what comes before the list of parts
} Packing;

// Packing a position takes about a quarter as long as solving it.
static inline uint64_t estimate_packing_work(uint64_t cells) {
    return cells / 4 + 1;
}

typedef struct {
    Address mover;
    Address waiter;
    const Block *block;
} Cell;

static inline Cell packing_cell(const Packing *packing, uint32_t row, uint32_t column) {
    const Grid *grid = &packing->grid;
    PlacementIndex *const *placement_indexes = packing->solution->placement_indexes;
    Address mover =
        placement_indexes[grid->mover_pieces]->addresses[grid_rows_move(grid) ? row : column];
    Address waiter =
        placement_indexes[grid->waiter_pieces]->addresses[grid_rows_move(grid) ? column : row];
    return (Cell){mover, waiter,
                  solution_block(packing->solution, grid->mover_pieces, mover.group,
                                 grid->waiter_pieces, waiter.group)};
}

// Both fill `packing->parts`.
GeneratorStatus pack_distances(Packing *packing, const ThreadPool *pool);
GeneratorStatus pack_verdicts(Packing *packing, const ThreadPool *pool);
