// The static evaluation, as the search uses it.
#pragma once

#include "engine/search/thread.h"
#include "game/rules/position.h"

// The classical evaluation. It needs no data files, so the low levels play before any download.
// Returns EVAL units for the side to move.
int evaluate_classical(const Position *position);

static inline int clamp_eval(int value) {
    return value > EVAL_LIMIT ? EVAL_LIMIT : value < -EVAL_LIMIT ? -EVAL_LIMIT : value;
}

static inline int evaluate_nnue(SearchThread *thread, const Position *position, uint64_t key) {
    uint64_t *cached = &thread->eval_cache[key >> 16 & (EVAL_CACHE_SIZE - 1)];
    if ((*cached ^ key) >> 16 == 0) {
        return (int16_t)(*cached & 0xffff);
    }
    int value = network_evaluate(thread->engine_data.network, &thread->accumulators, position);
    value = clamp_eval(value);
    *cached = key >> 16 << 16 | (uint16_t)value;
    return value;
}

static inline int get_correction(SearchThread *thread, const Position *position) {
    return sum_correction(get_correction_entries(&thread->corrections, position),
                          thread->parameters.correction_weight);
}

static inline int evaluate_position(SearchThread *thread, const Position *position, uint64_t key,
                                    int correction) {
    int value = thread->engine_data.network ? evaluate_nnue(thread, position, key)
                                            : evaluate_classical(position);
    value += correction;
    // Scale the value down as the no-progress draw nears, so that the leader makes progress.
    if (position->quiet_plies) {
        int span = position_rule_set(position)->no_progress_plies * 3 / 2;
        value = value * (span - position->quiet_plies) / span;
    }
    return clamp_eval(value);
}
