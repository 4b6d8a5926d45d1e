// A position is a small value that knows its rule set. Its history is stored separately, in game.h.
#pragma once

#include "base/random.h"
#include "game/rules/move.h"
#include "game/rules/rules.h"

typedef struct {
    Bitboard pieces[2]; // by Side, men and kings together
    Bitboard kings;
    Side turn;
    uint16_t quiet_plies; // since the last capture or man move
    uint8_t rules;        // a Rules
} Position;

Position position_start(Rules rules);

// The board turned round with the colors swapped: the same game for the side to move.
Position position_swapped(const Position *position);

// Whether pieces are on squares, apart, within the rule set's number, and crowned where due.
bool position_is_valid(const Position *position);

static inline const RuleSet *position_rule_set(const Position *position) {
    return rule_set((Rules)position->rules);
}

static inline Bitboard position_occupied(const Position *position) {
    return position->pieces[BLACK] | position->pieces[RED];
}

static inline Bitboard position_empty(const Position *position) {
    return ALL_SQUARES ^ position_occupied(position);
}

static inline Bitboard position_men(const Position *position, Side side) {
    return position->pieces[side] & ~position->kings;
}

static inline Bitboard position_kings(const Position *position, Side side) {
    return position->pieces[side] & position->kings;
}

static inline int position_piece_count(const Position *position) {
    return count_squares(position_occupied(position));
}

// Equality as the repetition rule sees it: pieces and turn.
static inline bool position_equal(const Position *first, const Position *second) {
    return first->pieces[BLACK] == second->pieces[BLACK] &&
           first->pieces[RED] == second->pieces[RED] && first->kings == second->kings &&
           first->turn == second->turn;
}

// A hash of pieces and turn, the same on every platform.
static inline uint64_t position_key(const Position *position) {
    uint64_t first = position->pieces[BLACK] | position->kings << SQUARE_LIMIT;
    uint64_t second = position->pieces[RED] | (position->kings >> 29) << SQUARE_LIMIT |
                      (uint64_t)position->turn << 41;
    return mix64((first ^ first >> 32) * 0x9e3779b97f4a7c15ULL + second * 0xd6e8feb86659fd93ULL);
}

static inline bool move_crowns(const Position *position, Move move) {
    return !(position->kings & square_bit(move_from(move))) &&
           (square_bit(move_to(move)) & crowning_row(position->turn));
}

// The move must be legal.
static inline Position position_after(const Position *position, Move move) {
    Side side = position->turn;
    Bitboard from = square_bit(move_from(move));
    Bitboard to = square_bit(move_to(move));
    Bitboard victims = move_victims(move);
    bool king = (position->kings & from) != 0;
    Position next = *position;
    // Indexing by side would keep the position out of registers.
    next.pieces[BLACK] ^= side == BLACK ? from ^ to : victims;
    next.pieces[RED] ^= side == BLACK ? victims : from ^ to;
    next.kings = (next.kings & ~(from | victims)) | (king ? to : to & crowning_row(side));
    next.turn = opponent(side);
    next.quiet_plies = king && !victims ? (uint16_t)(position->quiet_plies + 1) : 0;
    return next;
}
