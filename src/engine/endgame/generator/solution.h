// What the retrograde analysis has found so far, uncompressed.
#pragma once

#include "engine/endgame/generator/placement_index.h"
#include "engine/endgame/value.h"

// The positions between one group that moves and one that waits. A row is a placement of the side
// that waits, since that side's last move chose it.
typedef struct {
    Matrix wins; // for the side to move
    Matrix losses;
    Value *values;       // if distances are kept; by the mover's member, then the waiter's
    int longest;         // distance
    uint64_t spilled_at; // where it is once its matrices are freed: see spill.h
} Block;

// A file that lasts as long as the solution. Several threads use it at once.
typedef struct {
    void *context;
    bool (*write)(void *context, uint64_t offset, const void *bytes, size_t size);
    bool (*read)(void *context, uint64_t offset, void *bytes, size_t size);
} Spill;

typedef struct {
    Rules rules;
    Spill spill; // needed only for a split that is spilled
    _Atomic uint64_t spilled_bytes;
    PlacementIndex *placement_indexes[MAX_SIDE_PIECES + 1];
    Block *blocks[MAX_SIDE_PIECES + 1][MAX_SIDE_PIECES + 1]; // by the mover's pieces, the waiter's
} Solution;

static inline Block *solution_block(const Solution *solution, int mover_pieces, int mover_group,
                                    int waiter_pieces, int waiter_group) {
    int waiter_groups = solution->placement_indexes[waiter_pieces]->group_count;
    return &solution
                ->blocks[mover_pieces][waiter_pieces][mover_group * waiter_groups + waiter_group];
}

static inline Verdict block_verdict(const Block *block, Address mover, Address waiter) {
    return (Verdict)(VERDICT_DRAW + bit_get(matrix_row(&block->wins, waiter.member), mover.member) -
                     bit_get(matrix_row(&block->losses, waiter.member), mover.member));
}
