// Move ordering: the TT move first, then captures by their victims or quiet moves by history.
#pragma once

#include "engine/search/node.h"

enum { MOVE_INDEX_BITS = 8, MOVE_INDEX_MASK = (1 << MOVE_INDEX_BITS) - 1, TT_MOVE_SCORE = 1 << 20 };

typedef struct {
    int count;
    MoveHistory history;
    int sort_keys[MAX_MOVES]; // a move's score, with its index in the low bits
    Move moves[MAX_MOVES];    // in the order of generation
} MovePicker;

static inline void generate_moves(MovePicker *picker, const Node *node) {
    picker->count = node->must_capture ? generate_captures(node->position, picker->moves)
                                       : generate_steps(node->position, picker->moves);
}

static inline void score_moves(MovePicker *picker, SearchThread *thread, const Node *node) {
    const StackEntry *stack = get_stack_entry(thread, node->ply);
    picker->history = get_move_history(&thread->histories, node->position, stack[0].history_index,
                                       stack[-1].history_index);
    for (int index = 0, count = picker->count; index < count; index++) {
        Bitboard victims = move_victims(picker->moves[index]);
        int score = node->must_capture ? 2 * count_squares(victims) +
                                             count_squares(victims & node->position->kings)
                                       : get_history_score(&picker->history, picker->moves[index]);
        score = index == node->tt_entry.move_index ? TT_MOVE_SCORE : score;
        picker->sort_keys[index] = score * (1 << MOVE_INDEX_BITS) + index;
    }
}

// One step of selection sort. Returns the index of the best move after the first `move_count`.
static inline int pick_next_move(MovePicker *picker, int move_count) {
    int best = picker->sort_keys[move_count];
    for (int other = move_count + 1, count = picker->count; other < count; other++) {
        int key = picker->sort_keys[other];
        picker->sort_keys[other] = min(key, best);
        best = max(key, best);
    }
    picker->sort_keys[move_count] = best;
    return best & MOVE_INDEX_MASK;
}

// After a beta cutoff by the move picked at `move_count`: a bonus for it, a malus for earlier ones.
static inline void update_quiet_histories(const MovePicker *picker, int move_count, int bonus) {
    bonus = min(bonus, HISTORY_LIMIT / 4);
    for (int order = 0; order <= move_count; order++) {
        Move move = picker->moves[picker->sort_keys[order] & MOVE_INDEX_MASK];
        update_move_history(&picker->history, move, order == move_count ? bonus : -bonus);
    }
}
