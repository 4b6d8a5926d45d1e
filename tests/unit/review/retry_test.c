#include "game/notation/notation.h"
#include "platform/assets/assets.h"
#include "support/positions.h"
#include "teaching/review/retry.h"

static RetryVerdict judge_attempt(const char *fen, const char *attempt, const char *blamed,
                                  const char *best) {
    Game game = game_of_text(RULES_AMERICAN, fen, attempt);
    Coach coach = {engine_create(1 << 20), *embedded_engine_data(RULES_AMERICAN), 2000};
    Move moves[2];
    assert_true(move_read(&game.positions[0], blamed, &moves[0], &(NotationError){0}));
    assert_true(move_read(&game.positions[0], best, &moves[1], &(NotationError){0}));
    RetryVerdict verdict;
    assert_true(judge_retry(&coach, &game, moves[0], moves[1], &verdict));
    engine_destroy(coach.engine);
    game_free(&game);
    return verdict;
}

// Only 14-18 loses a man.
static const char FEN[] = "B:W21,22,23,29,30,31:B1,2,3,4,12,14";

static void the_blamed_move_is_rejected_even_if_a_short_search_accepts_it(void **state) {
    (void)state;
    assert_int_equal(judge_attempt(FEN, "2-6", "14-18", "1-6").outcome, RETRY_GOOD);
    RetryVerdict verdict = judge_attempt(FEN, "2-6", "2-6", "1-6");
    assert_int_equal(verdict.outcome, RETRY_SAME_MOVE);
    assert_int_equal(verdict.why.code, WHY_NONE);
}

static void the_best_move_is_accepted_even_if_a_short_search_blames_it(void **state) {
    (void)state;
    RetryVerdict wrong = judge_attempt(FEN, "14-18", "2-6", "1-6");
    assert_int_equal(wrong.outcome, RETRY_WRONG);
    assert_int_not_equal(wrong.why.code, WHY_NONE);
    RetryVerdict best = judge_attempt(FEN, "14-18", "2-6", "14-18");
    assert_int_equal(best.outcome, RETRY_BEST);
    assert_int_equal(best.why.code, WHY_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_blamed_move_is_rejected_even_if_a_short_search_accepts_it),
        cmocka_unit_test(the_best_move_is_accepted_even_if_a_short_search_blames_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
