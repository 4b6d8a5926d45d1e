// Correction history: the average difference between search results and the static evaluation. The
// network tends to have the same error for a formation wherever the other pieces stand.
#pragma once

#include "engine/search/history.h"

enum { CORRECTION_BITS = 12 };

typedef struct {
    int16_t by_men[2][1 << CORRECTION_BITS];   // with the kings only counted
    int16_t by_enemy[2][1 << CORRECTION_BITS]; // by the pieces of the side that has just moved
} CorrectionHistory;

// The entries that apply to one position.
typedef struct {
    int16_t *by_men;
    int16_t *by_enemy;
} CorrectionEntries;

static inline uint64_t hash_correction_pattern(uint64_t pattern) {
    return pattern * 0x9e3779b97f4a7c15ULL >> (64 - CORRECTION_BITS);
}

static inline CorrectionEntries get_correction_entries(CorrectionHistory *corrections,
                                                       const Position *position) {
    Bitboard kings = position->kings;
    uint64_t men =
        (position->pieces[BLACK] & ~kings) + ((position->pieces[RED] & ~kings) << 27) +
        (uint64_t)count_squares(kings & position->pieces[BLACK]) * 0xd6e8feb86659fd93ULL +
        ((uint64_t)count_squares(kings) << 60);
    Side side = position->turn;
    Bitboard enemy = side == BLACK ? position->pieces[RED] : position->pieces[BLACK];
    return (CorrectionEntries){&corrections->by_men[side][hash_correction_pattern(men)],
                               &corrections->by_enemy[side][hash_correction_pattern(enemy)]};
}

static inline int sum_correction(CorrectionEntries correction, int weight) {
    return (*correction.by_men + *correction.by_enemy) * weight / 4096;
}

// `weighted_error` is the search result minus the static evaluation, weighted by depth.
static inline void update_correction(CorrectionEntries correction, int weighted_error) {
    enum { MAX = HISTORY_LIMIT / 2 };
    int bonus = weighted_error > MAX ? MAX : weighted_error < -MAX ? -MAX : weighted_error;
    apply_history_bonus(correction.by_men, bonus);
    apply_history_bonus(correction.by_enemy, bonus);
}
