// The state of one node of the alpha-beta search. Private to the engine.
#pragma once

#include "engine/search/thread.h"

enum { NO_VALUE = -SCORE_INFINITE };

typedef struct {
    // Set by the caller.
    const Position *position;
    int alpha;
    int beta;
    int depth;
    int ply;
    bool is_cut_node;     // expected to fail high
    bool is_verification; // a ProbCut or singular search of a node that is already entered

    // Set when the node is entered.
    bool is_pv;
    bool must_capture;
    bool is_threatened;
    int static_eval;   // NO_VALUE if must_capture
    int correction;    // the part of static_eval that comes from correction history
    int excluded_move; // a move index, or NO_MOVE_INDEX
    uint64_t tt_key;
    TtEntry tt_entry;
} Node;

static inline int max(int first, int second) {
    return first > second ? first : second;
}

static inline int min(int first, int second) {
    return first < second ? first : second;
}

static inline StackEntry *get_stack_entry(SearchThread *thread, int ply) {
    return &thread->stack[HISTORY_PLIES + ply];
}

// Prepares `node` for a call of search. The window is from the side to move's point of view.
static inline Node *init_node(Node *node, const Position *position, int ply, int alpha, int beta,
                              int depth, bool is_cut_node) {
    node->position = position;
    node->alpha = alpha;
    node->beta = beta;
    node->depth = depth;
    node->ply = ply;
    node->is_cut_node = is_cut_node;
    node->is_verification = false;
    return node;
}

// Prepares `copy` for a null-window search of the same position as `node`, around `beta`.
static inline Node *init_verification(Node *copy, const Node *node, int beta, int depth,
                                      int excluded_move) {
    *copy = *node;
    copy->alpha = beta - 1;
    copy->beta = beta;
    copy->depth = depth;
    copy->is_pv = false;
    copy->is_verification = true;
    copy->excluded_move = excluded_move;
    return copy;
}
