// The index of a table. One side's pieces are ranked to a number, and a table is a matrix of one
// side's placements by the other's. Cells where the sides overlap are wasted, but compress to
// nothing. In return a move changes only one coordinate, so the solver tests it against 64 enemy
// placements in one word.
#pragma once

#include "game/rules/position.h"

// Six against one is left out: it has 50 million placements, and any search wins it.
enum { MAX_TABLE_PIECES = 7, MAX_SIDE_PIECES = 5 };

// Seen as Black, whichever side it is. That halves the tables.
typedef struct {
    Bitboard pieces;
    Bitboard kings;
} Placement;

// A piece fills one of 60 slots: 32 for a king, then 28 for a man.
enum { MAN_SLOTS = 28, SLOT_COUNT = SQUARE_COUNT + MAN_SLOTS };

// CHOOSE[k][n] is the number of ways to choose k of n.
extern const uint32_t CHOOSE[MAX_SIDE_PIECES + 1][SLOT_COUNT + 1];

static inline Placement get_placement(const Position *position, Side side) {
    Placement placement = {position->pieces[side], position_kings(position, side)};
    if (side == RED) {
        return (Placement){board_turned(placement.pieces), board_turned(placement.kings)};
    }
    return placement;
}

// The rank of the set of slots in colexicographic order: the k-th lowest slot s adds CHOOSE[k][s],
// the number of k-sets that lie wholly below it. Kings vary fastest, and placements of kings alone
// come first.
static inline uint32_t placement_index(Placement placement) {
    uint64_t slots = board_pack(placement.kings) |
                     (uint64_t)board_pack(placement.pieces ^ placement.kings) << SQUARE_COUNT;
    uint32_t index = 0;
    for (int count = 1; slots; count++) {
        index += CHOOSE[count][pop_square(&slots)];
    }
    return index;
}

static inline uint32_t placement_count(int pieces, bool kings_only) {
    return CHOOSE[pieces][kings_only ? SQUARE_COUNT : SLOT_COUNT];
}

// Some indexes put a man and a king on one square. Those give no pieces.
Placement placement_unrank(int pieces, uint32_t index);

// Kings alone play the same when the board is turned round or flipped on its long diagonal.
// Symmetry 0 changes nothing.
enum { SYMMETRY_COUNT = 4 };
Placement placement_transform(Placement kings, int symmetry);

// The first symmetry that gives the lowest index.
int placement_lowest_symmetry(Placement kings);

static inline Placement placement_turned(Placement placement) {
    return (Placement){board_turned(placement.pieces), board_turned(placement.kings)};
}

// Black is to move. The waiting side's placement is already turned.
static inline Position position_between(Rules rules, Placement mover, Placement waiter) {
    return (Position){.pieces = {mover.pieces, waiter.pieces},
                      .kings = mover.kings | waiter.kings,
                      .turn = BLACK,
                      .rules = (uint8_t)rules};
}

// A group is the placements with the same number of men and of steps left to crown them all. A
// king's move stays in its group, and a man's move leads to a group with one step less.

enum { STEPS_TO_CROWN = 7 };

static inline int group_number(int men, int steps) {
    // Groups of m men have m to 7m steps left.
    return men * (3 * men - 2) + steps - men;
}

static inline int group_count(int pieces) {
    return group_number(pieces + 1, pieces + 1);
}

static inline int steps_left(Placement placement) {
    int steps = 0;
    for (Bitboard men = placement.pieces & ~placement.kings; men;) {
        steps += STEPS_TO_CROWN - square_row(pop_square(&men));
    }
    return steps;
}

static inline int get_group(Placement placement) {
    return group_number(count_squares(placement.pieces & ~placement.kings), steps_left(placement));
}

// The shape of one table. The larger side's placements are the rows; with equal counts, the
// mover's.

typedef struct {
    Rules rules;
    int mover_pieces;
    int waiter_pieces;
    bool kings_only; // keeps only the rows that no symmetry makes lower
} Grid;

static inline bool grid_rows_move(const Grid *grid) {
    return grid->mover_pieces >= grid->waiter_pieces;
}

static inline int grid_row_pieces(const Grid *grid) {
    return grid_rows_move(grid) ? grid->mover_pieces : grid->waiter_pieces;
}

static inline int grid_column_pieces(const Grid *grid) {
    return grid_rows_move(grid) ? grid->waiter_pieces : grid->mover_pieces;
}

static inline uint32_t grid_rows(const Grid *grid) {
    return placement_count(grid_row_pieces(grid), grid->kings_only);
}

static inline uint32_t grid_columns(const Grid *grid) {
    return placement_count(grid_column_pieces(grid), grid->kings_only);
}
