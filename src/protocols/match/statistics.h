// What a match's results say about strength. The unit is the pair of games from one opening,
// since its two results are not independent.
#pragma once

#include <stdbool.h>

enum { PAIR_SCORES = 5 };

// How many pairs gave the first player 0, 1, 2, 3 and 4 half points.
typedef struct {
    int counts[PAIR_SCORES];
} PairCounts;

// The first player's share of the points, 0 to 1, with its 95% interval.
typedef struct {
    double score;
    double low;
    double high;
} Estimate;

// A sequential test of "the first player is elo1 stronger" against "elo0 stronger", with both
// error rates at 5%.
typedef struct {
    double elo0;
    double elo1;
} Sprt;

typedef enum { SPRT_OPEN, SPRT_REJECTED, SPRT_ACCEPTED } SprtVerdict;

// The log-likelihood ratio at which the test ends, on either side of zero: ln(0.95 / 0.05).
#define SPRT_BOUND 2.944439

int pair_total(const PairCounts *pairs);
Estimate estimate_score(const PairCounts *pairs);

// Infinite at 0 and 1.
double elo_from_score(double score);

double sprt_log_ratio(const PairCounts *pairs, Sprt test);
SprtVerdict sprt_verdict(const PairCounts *pairs, Sprt test);
