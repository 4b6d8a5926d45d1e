#include "game/rules/movegen.h"

#define INLINE static inline __attribute__((always_inline))

static __attribute__((noinline)) uint64_t count_by_listing(Position position) {
    MoveList list;
    legal_moves(&position, &list);
    return (uint64_t)list.count;
}

// Counts without listing where it can: when no king has a capture and no man a choice in mid-jump.
INLINE uint64_t count_moves(const Position *position, Side side) {
    int left = side == BLACK ? 0 : 2;
    int right = left + 1;
    Bitboard empty = position_empty(position);
    Bitboard enemies = position->pieces[opponent(side)];
    Bitboard men = position_men(position, side);
    Bitboard kings = position_kings(position, side);
    Bitboard open_left = board_shift(board_shift(empty, left ^ 2) & enemies, left ^ 2);
    Bitboard open_right = board_shift(board_shift(empty, right ^ 2) & enemies, right ^ 2);
    int jumps = count_squares(men & open_left) + count_squares(men & open_right);
    int steps = count_squares(board_shift(men, left) & empty) +
                count_squares(board_shift(men, right) & empty);
    // A man jumps at most three times, so a route can fork only after its first or second jump.
    Bitboard landings = board_shift(board_shift(men & open_left, left), left) |
                        board_shift(board_shift(men & open_right, right), right);
    Bitboard second = board_shift(board_shift(landings & open_left, left), left) |
                      board_shift(board_shift(landings & open_right, right), right);
    if ((landings | second) & open_left & open_right) {
        return count_by_listing(*position);
    }
    if (kings) {
        if (capturing_pieces(position, side) & kings) {
            return count_by_listing(*position);
        }
        while (kings) {
            steps += count_squares(king_steps(position, pop_square(&kings)));
        }
    }
    int count = jumps + (steps & -(jumps == 0));
    return (uint64_t)count;
}

static uint64_t count_sequences(const Position *position, int depth);

// Inlined once a side, so that every shift and index is a constant.
INLINE uint64_t count_for(const Position *given, Side side, int depth) {
    MoveList list;
    legal_moves(given, &list);
    Position position = *given;
    position.turn = side;
    uint64_t total = 0;
    if (depth == 2) {
        for (int index = 0; index < list.count; index++) {
            Position next = position_after(&position, list.moves[index]);
            total += count_moves(&next, opponent(side));
        }
        return total;
    }
    for (int index = 0; index < list.count; index++) {
        Position next = position_after(&position, list.moves[index]);
        total += count_sequences(&next, depth - 1);
    }
    return total;
}

static uint64_t count_sequences(const Position *position, int depth) {
    return position->turn == BLACK ? count_for(position, BLACK, depth)
                                   : count_for(position, RED, depth);
}

uint64_t perft(const Position *position, int depth) {
    if (depth <= 1) {
        return depth == 1 ? count_by_listing(*position) : 1;
    }
    return count_sequences(position, depth);
}
