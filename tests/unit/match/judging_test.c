#include "game/notation/notation.h"
#include "protocols/match/referee.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void report(ScoreStreaks *streaks, int black_score, int red_score, int moves) {
    for (int move = 0; move < moves; move++) {
        streaks_note(streaks, BLACK, &(Choice){.scored = true, .score = black_score});
        streaks_note(streaks, RED, &(Choice){.scored = true, .score = red_score});
    }
}

static void a_win_needs_both_engines_to_agree_for_long_enough(void **state) {
    (void)state;
    ScoreStreaks streaks = {0};
    report(&streaks, 900, 900, 20);
    assert_int_equal(result_by_scores(&streaks, 60), RESULT_NONE);
    report(&streaks, -WIN_SCORE, WIN_SCORE, WIN_MOVES - 1);
    assert_int_equal(result_by_scores(&streaks, 60), RESULT_NONE);
    report(&streaks, -WIN_SCORE, WIN_SCORE, 1);
    assert_int_equal(result_by_scores(&streaks, 60), RESULT_RED);
}

static void a_draw_needs_level_scores_late_in_the_game(void **state) {
    (void)state;
    ScoreStreaks streaks = {0};
    report(&streaks, 0, DRAW_SCORE, DRAW_MOVES);
    assert_int_equal(result_by_scores(&streaks, DRAW_FIRST_PLY - 1), RESULT_NONE);
    assert_int_equal(result_by_scores(&streaks, DRAW_FIRST_PLY), RESULT_DRAW);
    report(&streaks, 0, DRAW_SCORE + 1, 1);
    assert_int_equal(result_by_scores(&streaks, DRAW_FIRST_PLY), RESULT_NONE);
}

static void a_player_without_scores_never_agrees(void **state) {
    (void)state;
    ScoreStreaks streaks = {0};
    for (int move = 0; move < 2 * DRAW_MOVES; move++) {
        streaks_note(&streaks, BLACK, &(Choice){.scored = true});
        streaks_note(&streaks, RED, &(Choice){0});
    }
    assert_int_equal(result_by_scores(&streaks, 100), RESULT_NONE);
}

static void assert_material_plays(const char *fen, const char *expected) {
    Position position;
    NotationError error;
    assert_true(fen_read(RULES_AMERICAN, fen, &position, &error));
    for (uint64_t seed = 0; seed < 20; seed++) {
        Move move = material_move(&position, &(Random){seed});
        assert_string_equal(move_write(RULES_AMERICAN, move).text, expected);
    }
}

static void the_material_player_sees_one_reply(void **state) {
    (void)state;
    assert_material_plays("B:W19,29:B10", "10-14");
    assert_material_plays("B:W14,15,23,29:B10", "10x19x26");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_win_needs_both_engines_to_agree_for_long_enough),
        cmocka_unit_test(a_draw_needs_level_scores_late_in_the_game),
        cmocka_unit_test(a_player_without_scores_never_agrees),
        cmocka_unit_test(the_material_player_sees_one_reply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
