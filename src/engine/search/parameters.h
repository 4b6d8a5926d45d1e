// The tunable search parameters: see `makhos-lab tune`. Margins are in EVAL units, and reductions
// in 1/256 of a ply.
#pragma once

#include "engine/search/request.h"

// X(name, default value, SPSA step)
#define SEARCH_PARAMETERS(X)                                                                       \
    X(aspiration_window, 32, 8)                                                                    \
    X(tt_high_base, 40, 20)                                                                        \
    X(tt_high_slope, 25, 8)                                                                        \
    X(tt_low_base, 16, 16)                                                                         \
    X(tt_low_slope, 37, 10)                                                                        \
    X(tt_lead, 64, 16)                                                                             \
    X(probcut_lead, 32, 16)                                                                        \
    X(lead_threshold, 280, 50)                                                                     \
    X(rfp_depth, 7, 1)                                                                             \
    X(rfp_base, 8, 20)                                                                             \
    X(rfp_slope, 57, 16)                                                                           \
    X(probcut_high_base, 8, 20)                                                                    \
    X(probcut_high_slope, 8, 4)                                                                    \
    X(probcut_low_base, 44, 30)                                                                    \
    X(probcut_low_slope, 12, 6)                                                                    \
    X(probcut_fraction, 140, 16)                                                                   \
    X(probcut_depth, 4, 1)                                                                         \
    X(iir_depth, 4, 1)                                                                             \
    X(etc_depth, 4, 1)                                                                             \
    X(futility_base, 100, 30)                                                                      \
    X(futility_slope, 118, 24)                                                                     \
    X(lmr_base, 255, 48)                                                                           \
    X(lmr_slope, 128, 24)                                                                          \
    X(lmr_pv, 175, 64)                                                                             \
    X(lmr_cut_node, 232, 64)                                                                       \
    X(lmr_threatened, 100, 96)                                                                     \
    X(lmr_sacrifice, 64, 96)                                                                       \
    X(lmr_history, 88, 20)                                                                         \
    X(lmr_deficit, 110, 32)                                                                        \
    X(lmr_correction, 24, 16)                                                                      \
    X(do_deeper_margin, 60, 25)                                                                    \
    X(singular_depth, 7, 1)                                                                        \
    X(singular_margin, 45, 16)                                                                     \
    X(history_slope, 155, 32)                                                                      \
    X(correction_weight, 32, 12)                                                                   \
    X(correction_rate, 80, 32)

struct SearchParameters {
#define PARAMETER_FIELD(name, value, step) int name;
    SEARCH_PARAMETERS(PARAMETER_FIELD)
#undef PARAMETER_FIELD
};

extern const SearchParameters DEFAULT_PARAMETERS;
