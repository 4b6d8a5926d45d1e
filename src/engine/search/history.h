// The history heuristic for quiet moves, with two continuation histories.
#pragma once

#include "game/rules/position.h"

#include <stdlib.h>

enum { HISTORY_INDEXES = SQUARE_LIMIT * DIRECTION_COUNT, NEIGHBORHOODS = 64, HISTORY_LIMIT = 8192 };

// Each table scores a quiet move by its target square and direction, in one context.
typedef struct {
    int16_t neighborhood[2][HISTORY_INDEXES][NEIGHBORHOODS];  // by the pieces next to the target
    int16_t countermove[2][HISTORY_INDEXES][HISTORY_INDEXES]; // by the opponent's last move
    int16_t follow_up[2][HISTORY_INDEXES][HISTORY_INDEXES];   // by the mover's own last move
} Histories;

// The part of the histories that applies at one node.
typedef struct {
    int16_t (*neighborhood)[NEIGHBORHOODS];
    int16_t *countermove;
    int16_t *follow_up;
    Bitboard own;
    Bitboard enemy;
} MoveHistory;

static inline int get_history_index(Move move) {
    int distance = move_to(move) - move_from(move);
    return move_to(move) * DIRECTION_COUNT + (distance < 0 ? 2 : 0) + (distance & 1);
}

static inline MoveHistory get_move_history(Histories *histories, const Position *position,
                                           int previous_index, int second_previous_index) {
    Side side = position->turn;
    // Shifted so that the four neighbors of square 0 have bits too.
    return (MoveHistory){histories->neighborhood[side],
                         histories->countermove[side][previous_index],
                         histories->follow_up[side][second_previous_index],
                         position->pieces[side] << 5, position->pieces[opponent(side)] << 5};
}

static inline int16_t *get_neighborhood_entry(const MoveHistory *history, Move move) {
    enum { NEIGHBORS = 0x603 };
    uint32_t own = (uint32_t)(history->own >> move_to(move)) & NEIGHBORS;
    uint32_t enemy = (uint32_t)(history->enemy >> move_to(move)) & NEIGHBORS;
    uint32_t pattern = (own | enemy << 2) * 0x9e3779b1U >> 26;
    return &history->neighborhood[get_history_index(move)][pattern];
}

static inline int get_history_score(const MoveHistory *history, Move move) {
    int index = get_history_index(move);
    return *get_neighborhood_entry(history, move) + history->countermove[index] +
           history->follow_up[index];
}

static inline void apply_history_bonus(int16_t *score, int bonus) {
    *score = (int16_t)(*score + bonus - *score * abs(bonus) / HISTORY_LIMIT);
}

static inline void update_move_history(const MoveHistory *history, Move move, int bonus) {
    apply_history_bonus(get_neighborhood_entry(history, move), bonus);
    apply_history_bonus(&history->countermove[get_history_index(move)], bonus);
    apply_history_bonus(&history->follow_up[get_history_index(move)], bonus);
}
