#include "protocols/match/statistics.h"

#include <math.h>

static const double NORMAL_95 = 1.959964;

int pair_total(const PairCounts *pairs) {
    int total = 0;
    for (int i = 0; i < PAIR_SCORES; i++) {
        total += pairs->counts[i];
    }
    return total;
}

static double compute_mean_score(const PairCounts *pairs) {
    double sum = 0;
    for (int i = 0; i < PAIR_SCORES; i++) {
        sum += pairs->counts[i] * (i / 4.0);
    }
    int total = pair_total(pairs);
    return total ? sum / total : 0.5;
}

// Adds a prior of one pair, spread over the five scores. Without it a few equal results would have
// zero variance.
static double compute_pair_variance(const PairCounts *pairs) {
    double mean = compute_mean_score(pairs);
    double sum = 0;
    for (int i = 0; i < PAIR_SCORES; i++) {
        sum += (pairs->counts[i] + 1.0 / PAIR_SCORES) * pow(i / 4.0 - mean, 2);
    }
    return sum / (pair_total(pairs) + 1);
}

Estimate estimate_score(const PairCounts *pairs) {
    int total = pair_total(pairs);
    double score = compute_mean_score(pairs);
    double margin = total ? NORMAL_95 * sqrt(compute_pair_variance(pairs) / total) : 1;
    return (Estimate){score, fmax(0, score - margin), fmin(1, score + margin)};
}

double elo_from_score(double score) {
    return 400 * (log10(score) - log10(1 - score));
}

static double score_from_elo(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

// The normal approximation to the generalized likelihood ratio.
double sprt_log_ratio(const PairCounts *pairs, Sprt test) {
    double score0 = score_from_elo(test.elo0);
    double score1 = score_from_elo(test.elo1);
    return pair_total(pairs) * (score1 - score0) *
           (2 * compute_mean_score(pairs) - score0 - score1) / (2 * compute_pair_variance(pairs));
}

SprtVerdict sprt_verdict(const PairCounts *pairs, Sprt test) {
    double ratio = sprt_log_ratio(pairs, test);
    return ratio >= SPRT_BOUND ? SPRT_ACCEPTED : ratio <= -SPRT_BOUND ? SPRT_REJECTED : SPRT_OPEN;
}
