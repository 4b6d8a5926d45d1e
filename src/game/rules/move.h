// A move in one word: its victims, its ends and the direction of each jump. Two routes that take
// the same pieces are different moves.
#pragma once

#include "game/rules/board.h"

#include <stdbool.h>

typedef uint64_t Move;

#define NO_MOVE ((Move)0)

// A ninth jump, the most there can be, needs no stored direction: it ends the move.
enum { MOVE_FROM_SHIFT = 36, MOVE_TO_SHIFT = 42, MOVE_TURNS_SHIFT = 48, MOVE_STORED_TURNS = 8 };
enum { MAX_JUMPS = 9 };

typedef struct {
    int length;                    // of squares; a step has 2
    Square squares[MAX_JUMPS + 1]; // the start, then each landing square
    Square victims[MAX_JUMPS];     // one a jump, in order; NO_SQUARE first for a step
} Route;

static inline Move move_make(Square from, Square to, Bitboard victims) {
    return victims | (Move)from << MOVE_FROM_SHIFT | (Move)to << MOVE_TO_SHIFT;
}

static inline Square move_from(Move move) {
    return (Square)(move >> MOVE_FROM_SHIFT & 63);
}

static inline Square move_to(Move move) {
    return (Square)(move >> MOVE_TO_SHIFT & 63);
}

static inline Bitboard move_victims(Move move) {
    return move & ALL_SQUARES;
}

static inline bool move_is_capture(Move move) {
    return move_victims(move) != 0;
}

// Whether two moves have the same ends and victims, by whatever route.
static inline bool move_same_effect(Move first, Move second) {
    return ((first ^ second) << (64 - MOVE_TURNS_SHIFT)) == 0;
}

Route move_route(Move move);
