// Principal variation search. Steps 1 to 7 are in `enter_node`, and the rest in `search`, which
// is the only function that recurses besides `quiescence_search`.
//
// It differs from a chess search in three ways. There is no null move pruning, because zugzwang is
// common. Captures are forced, so a position with one has no static evaluation and cannot stand
// pat. And a forced move costs no depth, which lets a shallow search see long combinations.
#include "engine/search/evaluation.h"
#include "engine/search/pruning.h"

#include <string.h>

// Proved scores count plies from the root, but in the TT they count from the stored position.
static inline int shift_proved_score(int score, int plies) {
    return score > SCORE_PROVED ? score + plies : score < -SCORE_PROVED ? score - plies : score;
}

// Returns the position's value by the endgame tables, or NO_VALUE.
static inline int probe_tables(const SearchThread *thread, const Position *position, int ply) {
    // Larger tables are probed only after a capture or a man move. They have no distances, so
    // this also makes the winner look for such a move. From a decided root, draws are pruned too.
    int piece_count = position_piece_count(position);
    if (piece_count > thread->table_pieces) {
        return NO_VALUE;
    }
    if (piece_count > DISTANCE_TABLE_PIECES && position->quiet_plies) {
        bool is_table_draw =
            thread->prunes_table_draws &&
            tables_probe(thread->engine_data.tables, position).verdict == VERDICT_DRAW;
        return is_table_draw ? 0 : NO_VALUE;
    }
    if (!position->pieces[position->turn]) {
        return ply - SCORE_WIN;
    }
    Probe probe = tables_probe(thread->engine_data.tables, position);
    if (probe.verdict == VERDICT_UNKNOWN || probe.verdict == VERDICT_DRAW) {
        return probe.verdict == VERDICT_DRAW ? 0 : NO_VALUE;
    }
    // Of two won endings, prefer the one with fewer defenders, then the one nearer the root.
    Side loser = probe.verdict == VERDICT_WIN ? opponent(position->turn) : position->turn;
    int value = SCORE_TABLE_WIN - ply - 2 * MAX_PLY * count_squares(position->pieces[loser]) +
                MAX_PLY / 4 * count_squares(position->pieces[opponent(loser)]);
    return probe.verdict == VERDICT_WIN ? value : -value;
}

// The no-progress rule, or a first repetition: what can be forced once can be forced again.
static inline bool is_draw(SearchThread *thread, const Position *position, uint64_t key, int ply) {
    if (position->quiet_plies >= position_rule_set(position)->no_progress_plies) {
        return has_legal_move(position);
    }
    for (int distance = 4; distance <= position->quiet_plies; distance += 2) {
        if (get_stack_entry(thread, ply - distance)->key == key) {
            return true;
        }
    }
    return false;
}

// Searches captures only. Threats are left to the evaluation.
static int quiescence_search(SearchThread *thread, const Position *position, int alpha, int beta,
                             int ply) {
    thread->nodes++;
    int best_value = probe_tables(thread, position, ply);
    if (best_value != NO_VALUE) {
        return best_value;
    }
    if (ply >= MAX_PLY || !capturing_pieces(position, position->turn)) {
        return has_legal_move(position)
                   ? evaluate_position(thread, position, position_key(position),
                                       get_correction(thread, position))
                   : ply - SCORE_WIN;
    }
    Move moves[MAX_MOVES];
    int count = generate_captures(position, moves);
    for (int index = 0; index < count && best_value < beta; index++) {
        Position next = position_after(position, moves[index]);
        int value = -quiescence_search(thread, &next, -beta, -max(alpha, best_value), ply + 1);
        best_value = max(best_value, value);
    }
    return best_value;
}

static void update_pv(SearchThread *thread, int ply, Move move) {
    int length = min(thread->pv_lengths[ply + 1], MAX_LINE_PLIES - 1);
    thread->pv[ply][0] = move;
    memcpy(&thread->pv[ply][1], thread->pv[ply + 1], (size_t)length * sizeof move);
    thread->pv_lengths[ply] = length + 1;
}

// Near the no-progress draw a position's value depends on the counter, so its TT key must too.
static inline uint64_t get_tt_key(const Position *position, uint64_t key) {
    int plies_left = position_rule_set(position)->no_progress_plies - position->quiet_plies;
    return plies_left < 20 ? key ^ mix64((uint64_t)plies_left) : key;
}

// Updates the correction history, and stores `result` unless the TT has a much deeper entry.
static inline void store_result(SearchThread *thread, const Node *node, TtEntry result) {
    int error = result.score - node->static_eval;
    if (!node->must_capture && node->depth > 1 && !score_is_proved(result.score) &&
        (result.bound & (error > 0 ? BOUND_LOWER : BOUND_UPPER))) {
        update_correction(get_correction_entries(&thread->corrections, node->position),
                          error * node->depth * thread->parameters.correction_rate / 16);
    }
    if (result.bound == BOUND_EXACT || node->tt_entry.depth < node->depth + 3) {
        result.score = shift_proved_score(result.score, node->ply);
        tt_store(&thread->tt, node->tt_key, result);
    }
}

// Fills in `node`. Returns its value if that needs no search of its moves, else NO_VALUE.
static inline int enter_node(SearchThread *thread, Node *node) {
    const Position *position = node->position;
    uint64_t key = position_key(position);
    int ply = node->ply;
    thread->pv_lengths[ply] = 0;

    // Step 1. Draw detection. It precedes the TT lookup, whose entries do not depend on the path.
    if (position->quiet_plies && is_draw(thread, position, key, ply)) {
        thread->nodes++;
        return 0;
    }

    // Step 2. Quiescence search at the horizon.
    if (node->depth <= 0 || ply >= MAX_PLY - 1) {
        return quiescence_search(thread, position, node->alpha, node->beta, ply);
    }
    node->tt_key = get_tt_key(position, key);
    __builtin_prefetch(tt_get_cluster(&thread->tt, node->tt_key));
    if (++thread->nodes >= thread->next_check) {
        check_limits(thread);
    }

    // Step 3. Endgame table probe.
    int value = probe_tables(thread, position, ply);
    if (value != NO_VALUE || thread->stopped) {
        return thread->stopped ? 0 : value;
    }

    // Step 4. Mate distance pruning, and a side with no move.
    if (node->alpha >= SCORE_WIN - ply - 1) {
        return node->alpha;
    }
    get_stack_entry(thread, ply)->key = key;
    bool is_quiet = !capturing_pieces(position, position->turn);
    if (is_quiet && !stepping_pieces(position, position->turn)) {
        return ply - SCORE_WIN;
    }

    // Step 5. Static evaluation. Computing it before the TT lookup hides the prefetch's latency.
    node->depth = min(node->depth, MAX_DEPTH);
    node->is_pv = node->beta - node->alpha > 1;
    node->excluded_move = NO_MOVE_INDEX;
    node->must_capture = !is_quiet;
    node->correction = is_quiet ? get_correction(thread, position) : 0;
    node->static_eval =
        is_quiet ? evaluate_position(thread, position, key, node->correction) : NO_VALUE;
    node->is_threatened = is_quiet && capturing_pieces(position, opponent(position->turn));

    // Step 6. Transposition table lookup. PV nodes take no cutoff, so that the PV stays complete.
    node->tt_entry = tt_probe(&thread->tt, node->tt_key);
    node->tt_entry.score = shift_proved_score(node->tt_entry.score, -ply);
    value = node->is_pv ? NO_VALUE : find_tt_cutoff(&thread->parameters, node);

    // Step 7. Internal iterative reduction, for a node with no TT move. It is off while kings
    // maneuver, because a won ending needs its full depth.
    node->depth -= is_quiet && !position->quiet_plies &&
                   node->tt_entry.move_index == NO_MOVE_INDEX &&
                   node->depth >= max(thread->parameters.iir_depth, 2);
    return value;
}

// Returns the node's value, fail-soft. The value is meaningless once `thread->stopped` is set.
// NOLINTNEXTLINE(readability-function-size): the steps recurse, so they stay in one function
static int search(SearchThread *thread, Node *node) {
    int value = node->is_verification ? NO_VALUE : enter_node(thread, node);
    if (value != NO_VALUE) {
        return value;
    }
    const SearchParameters *parameters = &thread->parameters;
    const int original_alpha = node->alpha;
    const int beta = node->beta;
    const int child_ply = node->ply + 1;
    Node child;

    if (allows_node_pruning(node)) {
        // Step 8. Reverse futility pruning.
        if (is_reverse_futile(parameters, node)) {
            return (node->static_eval + beta) / 2;
        }

        // Step 9. ProbCut, in both directions.
        ProbCut probcut = plan_probcut(parameters, node);
        if (probcut.depth > 0) {
            value = search(thread, init_verification(&child, node, beta + probcut.margin,
                                                     probcut.depth, NO_MOVE_INDEX));
            if ((value >= beta + probcut.margin) == probcut.fails_high) {
                return score_is_proved(value) ? value : value - probcut.margin;
            }
        }
    }

    // Step 10. Enhanced transposition cutoff.
    MovePicker picker;
    generate_moves(&picker, node);
    int best_move = node->tt_entry.move_index;
    int best_value = find_transposition_cutoff(thread, node, &picker, &best_move);
    int legal_count = 0;
    if (best_value == NO_VALUE) {
        score_moves(&picker, thread, node);
        legal_count = picker.count;
        best_value = node->ply - SCORE_WIN;
    }

    // Step 11. Loop through the moves until none remain or a beta cutoff occurs.
    for (int move_count = 0; move_count < legal_count; move_count++) {
        int index = pick_next_move(&picker, move_count);
        if (index == node->excluded_move) {
            continue;
        }
        const int alpha = node->alpha;
        Move move = picker.moves[index];
        Position next = position_after(node->position, move);
        int new_depth = node->depth - (legal_count > 1);
        int reduction = 0;

        // Step 12. Futility pruning. A sacrifice is exempt: it may start a combination.
        if (move_count > 0 && !node->must_capture) {
            bool is_sacrifice = capturing_pieces(&next, next.turn) != 0;
            reduction =
                get_reduction(parameters, node, move_count,
                              picker.sort_keys[move_count] >> MOVE_INDEX_BITS, is_sacrifice);
            if (!is_sacrifice && best_value > -SCORE_PROVED &&
                is_futile(parameters, node, new_depth - reduction)) {
                best_value = max(best_value, node->static_eval);
                continue;
            }
        }

        // Step 13. Singular extension, if every other move fails low against the TT score less a
        // margin. If another move reaches beta instead, multi-cut prunes the node.
        if (index == node->tt_entry.move_index && legal_count > 1 &&
            is_singular_candidate(thread, node)) {
            int singular_beta = node->tt_entry.score - parameters->singular_margin;
            value = search(thread,
                           init_verification(&child, node, singular_beta, node->depth / 2, index));
            if (value < singular_beta) {
                new_depth++;
            } else if (value >= beta && !node->is_pv && !score_is_proved(value)) {
                best_value = value;
                break;
            }
        }
        get_stack_entry(thread, child_ply)->history_index = get_history_index(move);

        // Step 14. Late move reduction: a null-window search at reduced depth. If it fails high,
        // search again at full depth, or one ply deeper if it did so by a wide margin.
        if (move_count > 0) {
            int reduced_depth = max(new_depth - reduction, 0);
            bool is_reduced = reduced_depth < new_depth;
            value = -search(thread, init_node(&child, &next, child_ply, -alpha - 1, -alpha,
                                              reduced_depth, is_reduced || !node->is_cut_node));
            if (value > alpha && is_reduced) {
                new_depth += value > alpha + parameters->do_deeper_margin &&
                             child_ply <= 2 * thread->root_depth;
                value = -search(thread, init_node(&child, &next, child_ply, -alpha - 1, -alpha,
                                                  new_depth, !node->is_cut_node));
            }
        }

        // Step 15. Full-window search of the first move, and of a move that raised a PV's alpha.
        if (move_count == 0 || (node->is_pv && value > alpha)) {
            value = -search(thread, init_node(&child, &next, child_ply, -beta, -alpha, new_depth,
                                              !node->is_pv && !node->is_cut_node));
        }
        if (thread->stopped) {
            return 0;
        }

        // Step 16. Check for a new best move.
        best_value = max(best_value, value);
        if (value > alpha) {
            best_move = index;
            node->alpha = value;
            if (node->is_pv) {
                update_pv(thread, node->ply, move);
            }
            if (value >= beta) {
                if (!node->must_capture) {
                    update_quiet_histories(&picker, move_count,
                                           parameters->history_slope * node->depth);
                }
                break;
            }
        }
    }

    // Step 17. Store the result in the transposition table.
    if (!node->is_verification && !thread->stopped) {
        Bound bound = best_value >= beta            ? BOUND_LOWER
                      : best_value > original_alpha ? BOUND_EXACT
                                                    : BOUND_UPPER;
        store_result(thread, node, (TtEntry){best_value, node->depth, best_move, bound});
    }
    return best_value;
}

int search_root_move(SearchThread *thread, const Position *root, Move move, int alpha, int beta,
                     int depth) {
    Position next = position_after(root, move);
    Node child;
    get_stack_entry(thread, 1)->history_index = get_history_index(move);
    return -search(thread,
                   init_node(&child, &next, 1, -beta, -alpha, depth - 1, beta - alpha == 1));
}
