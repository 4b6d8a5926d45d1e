#include "base/random.h"
#include "protocols/match/statistics.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

// Three games in five are drawn, and the rest fall so as to give this mean score.
static void play_pair(PairCounts *pairs, double score, Random *random) {
    int half_points = 0;
    for (int game = 0; game < 2; game++) {
        double chance = random_below(random, 1000000) / 1e6;
        half_points += chance < 0.6 ? 1 : chance < 0.3 + score ? 2 : 0;
    }
    pairs->counts[half_points]++;
}

static void elo_follows_the_logistic_curve(void **state) {
    (void)state;
    assert_float_equal(elo_from_score(0.5), 0, 1e-6);
    assert_float_equal(elo_from_score(10.0 / 11), 400, 1e-3);
    assert_float_equal(elo_from_score(0.25), -190.849, 1e-3);
    assert_true(isinf(elo_from_score(1)));
}

static void the_interval_holds_the_truth_19_times_in_20(void **state) {
    (void)state;
    Random random = {1};
    int held = 0;
    for (int match = 0; match < 2000; match++) {
        PairCounts pairs = {0};
        while (pair_total(&pairs) < 200) {
            play_pair(&pairs, 0.55, &random);
        }
        Estimate estimate = estimate_score(&pairs);
        held += estimate.low <= 0.55 && 0.55 <= estimate.high;
    }
    assert_in_range(held, 1870, 1930);
}

static void a_few_equal_pairs_prove_nothing(void **state) {
    (void)state;
    PairCounts pairs = {{0, 0, 0, 2, 0}};
    assert_true(estimate_score(&pairs).low < 0.5);
    assert_int_equal(sprt_verdict(&pairs, (Sprt){0, 10}), SPRT_OPEN);
}

static int acceptances(double score, Random *random) {
    int accepted = 0;
    for (int match = 0; match < 400; match++) {
        PairCounts pairs = {0};
        SprtVerdict verdict = SPRT_OPEN;
        while (verdict == SPRT_OPEN) {
            play_pair(&pairs, score, random);
            verdict = sprt_verdict(&pairs, (Sprt){0, elo_from_score(0.54)});
        }
        accepted += verdict == SPRT_ACCEPTED;
    }
    return accepted;
}

static void the_sequential_test_errs_about_once_in_20(void **state) {
    (void)state;
    Random random = {2};
    assert_in_range(acceptances(0.5, &random), 8, 32);
    assert_in_range(acceptances(0.54, &random), 368, 392);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elo_follows_the_logistic_curve),
        cmocka_unit_test(the_interval_holds_the_truth_19_times_in_20),
        cmocka_unit_test(a_few_equal_pairs_prove_nothing),
        cmocka_unit_test(the_sequential_test_errs_about_once_in_20),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
