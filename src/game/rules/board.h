// The 32 dark squares as bits. One unused bit follows every second row, so that each diagonal
// step is a shift by 4 or 5 and a step off the side lands on no square. Black always moves toward
// the high bits; the rule set says how bits are numbered for people.
//
//      .  0  .  1  .  2  .  3
//      4  .  5  .  6  .  7  .
//      .  9  . 10  . 11  . 12
//     13  . 14  . 15  . 16  .
//      . 18  . 19  . 20  . 21
//     22  . 23  . 24  . 25  .
//      . 27  . 28  . 29  . 30
//     31  . 32  . 33  . 34  .
#pragma once

#include <stdint.h>

typedef uint64_t Bitboard;
typedef int Square; // a bit's position, 0 to 34

typedef enum { BLACK, RED } Side;

enum { SQUARE_COUNT = 32, SQUARE_LIMIT = 35, NO_SQUARE = -1 };

#define ALL_SQUARES 0x7fbfdfeffULL

static inline Side opponent(Side side) {
    return (Side)(side ^ 1);
}

static inline Bitboard square_bit(Square square) {
    return 1ULL << square;
}

static inline int count_squares(Bitboard squares) {
    return __builtin_popcountll(squares);
}

static inline Square first_square(Bitboard squares) {
    return __builtin_ctzll(squares);
}

static inline Square pop_square(Bitboard *squares) {
    Square square = first_square(*squares);
    *squares &= *squares - 1;
    return square;
}

// Indexes count the squares from 0 to 31 with no gaps.
static inline int square_index(Square square) {
    return square - square / 9;
}

static inline Square square_at_index(int index) {
    return index + index / 8;
}

// Row 0 is Black's back row.
static inline int square_row(Square square) {
    return square_index(square) / 4;
}

static inline int square_column(Square square) {
    return square_index(square) % 4 * 2 + 1 - square_row(square) % 2;
}

// The same square seen from the other side of the board.
static inline Square square_turned(Square square) {
    return SQUARE_LIMIT - 1 - square;
}

static inline Bitboard back_row(Side side) {
    return side == BLACK ? 0xfULL : 0xfULL << 31;
}

static inline Bitboard crowning_row(Side side) {
    return back_row(opponent(side));
}

// One bit an index, for storage.
static inline uint32_t board_pack(Bitboard squares) {
    return (uint32_t)((squares & 0xff) | (squares >> 1 & 0xff00) | (squares >> 2 & 0xff0000) |
                      (squares >> 3 & 0xff000000));
}

static inline Bitboard board_unpack(uint32_t packed) {
    Bitboard wide = packed;
    return (wide & 0xff) | (wide & 0xff00) << 1 | (wide & 0xff0000) << 2 | (wide & 0xff000000) << 3;
}

static inline Bitboard board_turned(Bitboard squares) {
    squares = __builtin_bswap64(squares);
    squares = (squares & 0x0f0f0f0f0f0f0f0fULL) << 4 | (squares >> 4 & 0x0f0f0f0f0f0f0f0fULL);
    squares = (squares & 0x3333333333333333ULL) << 2 | (squares >> 2 & 0x3333333333333333ULL);
    squares = (squares & 0x5555555555555555ULL) << 1 | (squares >> 1 & 0x5555555555555555ULL);
    return squares >> (64 - SQUARE_LIMIT);
}

// Directions 0 and 1 are forward for Black, 2 and 3 for Red. The opposite of d is d ^ 2.
enum { DIRECTION_COUNT = 4 };

// May set bits that are no squares: mask the result.
static inline Bitboard board_shift(Bitboard squares, int direction) {
    int distance = 4 + (direction & 1);
    return direction < 2 ? squares << distance : squares >> distance;
}

static inline Bitboard steps_forward(Bitboard squares, Side side) {
    return (side == BLACK ? squares << 4 | squares << 5 : squares >> 4 | squares >> 5) &
           ALL_SQUARES;
}

static inline Bitboard neighbors(Bitboard squares) {
    return steps_forward(squares, BLACK) | steps_forward(squares, RED);
}
