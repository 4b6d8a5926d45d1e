// The network's input features: 128 bits, with the board rotated so that the side to move is Black.
// Each of two words, the mover's and the enemy's, has 32 bits for men and 32 for kings. No man
// stands on its crowning row, so those four bits hold derived features: mobility, threat and
// opposition. training/kernels.cu compiles this header for the GPU.
#pragma once

#include "game/rules/reach.h"

enum { NETWORK_INPUTS = 4 * SQUARE_COUNT, MAX_ACTIVE_INPUTS = 32 };
enum { PIECE_COUNT_LIMIT = 32, MATERIAL_CLASSES = 4 * PIECE_COUNT_LIMIT };

// Returns the squares that `own` can step to in direction `forward + turn` with no immediate
// capture by an adjacent piece. `forward` is 0 for Black and 2 for Red; `turn` is 0 or 1.
static inline Bitboard find_safe_targets(Bitboard own, Bitboard enemy, Bitboard kings, int forward,
                                         int turn) {
    Bitboard empty = ALL_SQUARES ^ own ^ enemy;
    int along = forward + turn;
    int across = forward + 1 - turn;
    Bitboard exposed = board_shift(enemy, along ^ 2) |
                       (board_shift(enemy, across ^ 2) & board_shift(empty, across)) |
                       (board_shift(enemy & kings, across) & board_shift(empty, across ^ 2));
    return board_shift(own, along) & empty & ~exposed;
}

// Counts the safe forward steps, plus two for each king.
static inline int count_mobility(Bitboard own, Bitboard enemy, Bitboard kings, int forward) {
    return 2 * count_squares(own & kings) +
           count_squares(find_safe_targets(own, enemy, kings, forward, 0)) +
           count_squares(find_safe_targets(own, enemy, kings, forward, 1));
}

// Returns four bits: whether `mobility` is below one, two and three, and `flag`.
static inline uint64_t encode_derived_features(int mobility, bool flag) {
    return (7U << (mobility < 3 ? mobility : 3) & 7) | (unsigned)flag << 3;
}

static inline void encode_inputs(const Position *position, uint64_t inputs[2]) {
    Bitboard own = position->pieces[position->turn];
    Bitboard enemy = position->pieces[opponent(position->turn)];
    Bitboard kings = position->kings;
    if (position->turn == RED) {
        own = board_turned(own);
        enemy = board_turned(enemy);
        kings = kings ? board_turned(kings) : 0;
    }
    inputs[0] = board_pack(own);
    inputs[1] = board_pack(enemy);
    // With equal numbers, an odd count on the mover's alternate rows gives it the opposition.
    bool has_opposition = (count_squares(own) == count_squares(enemy)) &
                          count_squares((inputs[0] | inputs[1]) & 0x0f0f0f0f);
    if (kings) {
        uint64_t crowned = board_pack(kings);
        inputs[0] = (inputs[0] & ~crowned) | (inputs[0] & crowned) << SQUARE_COUNT;
        inputs[1] = (inputs[1] & ~crowned) | (inputs[1] & crowned) << SQUARE_COUNT;
    }
    bool is_threatened = capturing_pieces(position, opponent(position->turn)) != 0;
    inputs[0] |= encode_derived_features(count_mobility(own, enemy, kings, 0), is_threatened)
                 << (SQUARE_COUNT - 4);
    inputs[1] |= encode_derived_features(count_mobility(enemy, own, kings, 2), has_opposition);
}

// Returns the index into a network's bucket map: the piece count, plus 32 if the side to move has
// a king, plus 64 if the other side has one.
static inline int get_material_class(const Position *position) {
    int own_king = position_kings(position, position->turn) != 0;
    int enemy_king = position_kings(position, opponent(position->turn)) != 0;
    return position_piece_count(position) + PIECE_COUNT_LIMIT * (own_king + 2 * enemy_king);
}

// Returns the mover's piece count on `squares` minus the enemy's.
static inline int count_piece_lead(const Position *position, Bitboard squares) {
    return count_squares(position->pieces[position->turn] & squares) -
           count_squares(position->pieces[opponent(position->turn)] & squares);
}
