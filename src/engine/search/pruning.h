// The conditions and margins of the selective search. search.c applies them.
#pragma once

#include "engine/search/move_picker.h"

enum { DEPTH_FRACTIONS = 256 };

// Returns how far `bound` is into the range of scores where one side is winning. Scores there are
// far apart and change quickly with depth, so a shallow search predicts a deep one less well.
static inline int get_excess_lead(const SearchParameters *parameters, int bound) {
    return max(abs(bound) - parameters->lead_threshold, 0);
}

// TT cutoff. Accepts an entry shallower than the node if its score is outside the window by a
// margin linear in the depth difference. Returns NO_VALUE if there is no cutoff.
static inline int find_tt_cutoff(const SearchParameters *parameters, const Node *node) {
    TtEntry entry = node->tt_entry;
    bool fails_high = entry.score >= node->beta;
    int depth_gap = node->depth - entry.depth;
    if (!(entry.bound & (fails_high ? BOUND_LOWER : BOUND_UPPER))) {
        return NO_VALUE;
    }
    if (depth_gap <= 0) {
        return entry.score;
    }
    int bound = fails_high ? node->beta : node->alpha;
    int margin = fails_high ? parameters->tt_high_base + parameters->tt_high_slope * depth_gap
                            : parameters->tt_low_base + parameters->tt_low_slope * depth_gap;
    if (node->depth >= parameters->probcut_depth) {
        margin += parameters->tt_lead * get_excess_lead(parameters, bound) * depth_gap / 64;
    }
    bool is_heuristic = !score_is_proved(bound) && !score_is_proved(entry.score);
    return is_heuristic && abs(entry.score - bound) >= margin ? (entry.score + bound) / 2
                                                              : NO_VALUE;
}

// Whether the node may be pruned as a whole, by reverse futility pruning or ProbCut.
static inline bool allows_node_pruning(const Node *node) {
    return !node->is_pv && !node->must_capture && !node->is_verification &&
           !score_is_proved(node->beta);
}

static inline bool is_reverse_futile(const SearchParameters *parameters, const Node *node) {
    int margin = parameters->rfp_base + parameters->rfp_slope * node->depth;
    return node->depth <= parameters->rfp_depth && !node->is_threatened &&
           node->static_eval - margin >= node->beta;
}

// A shallow search against `beta + margin` that predicts the result of the full search.
typedef struct {
    int depth; // 0 if ProbCut does not apply
    int margin;
    bool fails_high; // the predicted result
} ProbCut;

static inline ProbCut plan_probcut(const SearchParameters *parameters, const Node *node) {
    if (node->depth < max(parameters->probcut_depth, 2)) {
        return (ProbCut){0};
    }
    bool fails_high = node->static_eval >= node->beta;
    int margin = fails_high
                     ? parameters->probcut_high_base + parameters->probcut_high_slope * node->depth
                     : -parameters->probcut_low_base - parameters->probcut_low_slope * node->depth;
    int lead_margin = parameters->probcut_lead * get_excess_lead(parameters, node->beta) / 64;
    margin += fails_high ? lead_margin : -lead_margin;
    if (score_is_proved(node->beta + margin)) {
        return (ProbCut){0};
    }
    int beta = node->beta + margin;
    bool tt_disagrees =
        node->tt_entry.bound != BOUND_NONE && (node->tt_entry.score >= beta) != fails_high;
    if (tt_disagrees || (!fails_high && node->static_eval >= beta)) {
        return (ProbCut){0};
    }
    int depth = max(node->depth * parameters->probcut_fraction / DEPTH_FRACTIONS, 1);
    return (ProbCut){min(depth, node->depth - 1), margin, fails_high};
}

// Enhanced transposition cutoff. Moves of men commute, so the TT often holds a child already.
// Returns the value of one that fails high and sets `best_move`, else returns NO_VALUE.
static inline int find_transposition_cutoff(const SearchThread *thread, const Node *node,
                                            const MovePicker *picker, int *best_move) {
    if (node->depth < thread->parameters.etc_depth || node->is_pv ||
        node->excluded_move != NO_MOVE_INDEX) {
        return NO_VALUE;
    }
    uint64_t keys[MAX_MOVES];
    int count = picker->count;
    for (int index = 0; index < count; index++) {
        Position next = position_after(node->position, picker->moves[index]);
        keys[index] = next.quiet_plies ? 0 : position_key(&next);
        __builtin_prefetch(tt_get_cluster(&thread->tt, keys[index]));
    }
    for (int index = 0; index < count; index++) {
        TtEntry child = tt_probe(&thread->tt, keys[index]);
        if (keys[index] && (child.bound & BOUND_UPPER) && child.depth >= node->depth - 1 &&
            -child.score >= node->beta && !score_is_proved(child.score)) {
            *best_move = index;
            return -child.score;
        }
    }
    return NO_VALUE;
}

// Whether the TT entry is deep and reliable enough to test its move for a singular extension.
static inline bool is_singular_candidate(const SearchThread *thread, const Node *node) {
    return node->depth >= thread->parameters.singular_depth &&
           (node->tt_entry.bound & BOUND_LOWER) && node->tt_entry.depth >= node->depth - 3 &&
           !score_is_proved(node->tt_entry.score) && node->ply < 2 * thread->root_depth;
}

// Returns 16 * ln(value), from a table so that every platform agrees.
static inline int get_logarithm(int value) {
    static const uint8_t LOGARITHMS[] = {0,  0,  11, 18, 22, 26, 29, 31, 33, 35, 37,
                                         38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49,
                                         49, 50, 51, 52, 52, 53, 53, 54, 54, 55};
    return LOGARITHMS[min(value, (int)sizeof LOGARITHMS - 1)];
}

// Returns the late move reduction in plies. `is_sacrifice` says that the move forces a capture.
static inline int get_reduction(const SearchParameters *parameters, const Node *node,
                                int move_count, int history_score, bool is_sacrifice) {
    int reduction =
        parameters->lmr_base +
        parameters->lmr_slope * get_logarithm(node->depth) * get_logarithm(move_count + 1) / 256 -
        parameters->lmr_history * history_score / 2048;
    reduction -= node->is_pv ? parameters->lmr_pv : 0;
    reduction -= node->is_threatened ? parameters->lmr_threatened : 0;
    reduction += node->is_cut_node ? parameters->lmr_cut_node : 0;
    reduction -= parameters->lmr_correction * min(abs(node->correction), 128) / 16;
    reduction += is_sacrifice ? parameters->lmr_sacrifice : 0;
    reduction += parameters->lmr_deficit * min(max(node->alpha - node->static_eval, 0), 512) / 128;
    return max(reduction, 0) / DEPTH_FRACTIONS;
}

// Futility pruning: a quiet move searched to `depth` cannot lift the static evaluation to alpha.
static inline bool is_futile(const SearchParameters *parameters, const Node *node, int depth) {
    int margin = parameters->futility_base + parameters->futility_slope * max(depth, 0);
    return !node->is_pv && depth < 4 && node->static_eval + margin <= node->alpha;
}
