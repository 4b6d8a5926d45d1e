// Which pieces can move, and where, a whole side at a time. Inline, because the search and perft
// ask at every node.
#pragma once

#include "game/rules/position.h"

// The squares from which a jump toward the high bits, or the low bits, is open.
static inline Bitboard jump_starts_up(Bitboard enemies, Bitboard empty) {
    return (empty >> 4 & enemies) >> 4 | (empty >> 5 & enemies) >> 5;
}

static inline Bitboard jump_starts_down(Bitboard enemies, Bitboard empty) {
    return (empty << 4 & enemies) << 4 | (empty << 5 & enemies) << 5;
}

// The pieces and the empty squares that they reach by sliding one way.
static inline Bitboard slide(Bitboard pieces, Bitboard empty, int direction) {
    int distance = 4 + (direction & 1);
    for (int doubling = 0; doubling < 3; doubling++, distance *= 2) {
        pieces |= empty & (direction < 2 ? pieces << distance : pieces >> distance);
        empty &= direction < 2 ? empty << distance : empty >> distance;
    }
    return pieces;
}

// The squares from which a flying king has a capture.
static __attribute__((noinline, unused)) Bitboard flying_jump_starts(Bitboard enemies,
                                                                     Bitboard empty) {
    Bitboard starts = 0;
    for (int back = 0; back < DIRECTION_COUNT; back++) {
        starts |= board_shift(slide(board_shift(empty, back) & enemies, empty, back), back);
    }
    return starts;
}

// The pieces of a side that could capture if it were that side's turn.
static inline Bitboard capturing_pieces(const Position *position, Side side) {
    Bitboard empty = position_empty(position);
    Bitboard enemies = position->pieces[opponent(side)];
    Bitboard own = position->pieces[side];
    Bitboard kings = own & position->kings;
    Bitboard found = (jump_starts_up(enemies, empty) & (side == BLACK ? own : kings)) |
                     (jump_starts_down(enemies, empty) & (side == BLACK ? kings : own));
    if (position_rule_set(position)->flying_kings && kings) {
        found |= kings & flying_jump_starts(enemies, empty);
    }
    return found;
}

// The pieces of a side that could step if it were that side's turn and no capture were due.
static inline Bitboard stepping_pieces(const Position *position, Side side) {
    Bitboard empty = position_empty(position);
    return (steps_forward(empty, opponent(side)) & position->pieces[side]) |
           (steps_forward(empty, side) & position_kings(position, side));
}

// The empty squares that a king on this square reaches without capturing.
static inline Bitboard king_steps(const Position *position, Square square) {
    Bitboard empty = position_empty(position);
    if (!position_rule_set(position)->flying_kings) {
        return neighbors(square_bit(square)) & empty;
    }
    Bitboard reached = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        reached |= slide(square_bit(square), empty, direction);
    }
    return reached & empty;
}

static inline bool has_legal_move(const Position *position) {
    return stepping_pieces(position, position->turn) || capturing_pieces(position, position->turn);
}
