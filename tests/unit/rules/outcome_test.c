#include "support/positions.h"

static void assert_outcome(Rules rules, const char *fen, int quiet_plies, const char *moves,
                           Result result, Reason reason) {
    Game game = game_of_text(rules, fen, "");
    NotationError error;
    game.positions[0].quiet_plies = (uint16_t)quiet_plies;
    assert_true(game_play_text(&game, moves, &error));
    assert_int_equal(game_outcome(&game).result, result);
    assert_int_equal(game_outcome(&game).reason, reason);
    game_free(&game);
}

static void a_side_without_pieces_or_moves_loses(void **state) {
    (void)state;
    assert_outcome(RULES_AMERICAN, "B:W18:B", 0, "", RESULT_RED, REASON_NO_PIECES);
    assert_outcome(RULES_AMERICAN, "W:W18:B", 0, "", RESULT_RED, REASON_NO_PIECES);
    assert_outcome(RULES_AMERICAN, "B:W8,11:B4", 0, "", RESULT_RED, REASON_NO_MOVES);
    assert_outcome(RULES_AMERICAN, "W:WK29:BK25", 0, "", RESULT_NONE, REASON_NONE);
    assert_outcome(RULES_AMERICAN, "B:W18:B15", 0, "15x22", RESULT_BLACK, REASON_NO_PIECES);
}

static void the_third_occurrence_draws(void **state) {
    (void)state;
    const char *fen = "B:WK32:BK1";
    assert_outcome(RULES_AMERICAN, fen, 0, "1-5 32-28 5-1 28-32 1-6 32-27 6-1", RESULT_NONE,
                   REASON_NONE);
    assert_outcome(RULES_AMERICAN, fen, 0, "1-5 32-28 5-1 28-32 1-6 32-27 6-1 27-32", RESULT_DRAW,
                   REASON_REPETITION);
}

static void no_progress_draws_at_each_rule_sets_limit(void **state) {
    (void)state;
    assert_outcome(RULES_AMERICAN, "B:WK32:BK1", 78, "1-5", RESULT_NONE, REASON_NONE);
    assert_outcome(RULES_AMERICAN, "B:WK32:BK1", 79, "1-5", RESULT_DRAW, REASON_NO_PROGRESS);
    assert_outcome(RULES_AMERICAN, "B:WK32:BK1,2", 79, "2-6", RESULT_NONE, REASON_NONE);
    assert_outcome(RULES_THAI, "B:WK29:BK1", 30, "1-5", RESULT_NONE, REASON_NONE);
    assert_outcome(RULES_THAI, "B:WK29:BK1", 31, "1-5", RESULT_DRAW, REASON_NO_PROGRESS);
}

static void a_win_on_the_last_ply_comes_first(void **state) {
    (void)state;
    assert_outcome(RULES_AMERICAN, "B:W5:BK6", 79, "6-1", RESULT_BLACK, REASON_NO_MOVES);
}

static void a_long_game_grows_and_rewinds(void **state) {
    (void)state;
    Game game = game_of_text(RULES_AMERICAN, "B:WK32:BK1", "1-5 32-28 5-1 28-32");
    while (game.plies < 1000) {
        assert_true(game_play(&game, game.moves[game.plies % 4]));
    }
    assert_true(position_equal(game_position(&game), &game.positions[0]));
    game_rewind(&game, 1);
    assert_string_equal(fen_write(game_position(&game)).text, "W:WK32:BK5");
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_side_without_pieces_or_moves_loses),
        cmocka_unit_test(the_third_occurrence_draws),
        cmocka_unit_test(no_progress_draws_at_each_rule_sets_limit),
        cmocka_unit_test(a_win_on_the_last_ply_comes_first),
        cmocka_unit_test(a_long_game_grows_and_rewinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
