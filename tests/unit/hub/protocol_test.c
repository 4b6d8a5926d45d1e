#include "engine/search/score.h"
#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "protocols/hub/protocol.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

static Position position_of(Rules rules, const char *fen) {
    Position position;
    NotationError error;
    assert_true(fen_read(rules, fen, &position, &error));
    return position;
}

static void lines_hold_values_quotes_and_flags(void **state) {
    (void)state;
    char text[] = "  pos  a=1\tmoves=\"9-13 x=y\" flag empty=\"\" bare=\r\n";
    HubLine line;
    assert_true(hub_line_parse(text, &line));
    assert_true(hub_line_is(&line, "pos"));
    assert_int_equal(line.count, 5);
    assert_string_equal(hub_value(&line, "a"), "1");
    assert_string_equal(hub_value(&line, "moves"), "9-13 x=y");
    assert_string_equal(hub_value(&line, "flag"), "");
    assert_string_equal(hub_value(&line, "empty"), "");
    assert_string_equal(hub_value(&line, "bare"), "");
    assert_null(hub_value(&line, "x"));
    assert_false(hub_line_parse((char[]){"pos moves=\"9-13"}, &line));
    assert_false(
        hub_line_parse((char[]){"a b c d e f g h i j k l m n o p q r s t u v w x y z"}, &line));
}

static void the_first_mover_is_white_at_the_bottom(void **state) {
    (void)state;
    Position position = position_start(RULES_AMERICAN);
    assert_string_equal(hub_position_write(&position).text, "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww");
    position = position_of(RULES_AMERICAN, "B:W14,15,22,23:B1,K10");
    assert_string_equal(hub_position_write(&position).text, "WeeeeeeeeebbeeeeeebbeeeWeeeeeeeew");
    position = position_of(RULES_THAI, "W:WK1,6:B32,K29");
    assert_string_equal(hub_position_write(&position).text, "BBeeeebeeeeeeeeeeeeeeeeeeeeeeWeew");
}

static void impossible_positions_are_rejected(void **state) {
    (void)state;
    const char *texts[] = {"",
                           "W",
                           "Xbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww",
                           "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwwww",
                           "Wbbbbbbbbbbbbeee?eeeewwwwwwwwwwww",
                           "Wweeeeeeeeeeeeeeeeeeebeeeeeeeeeee"};
    Position position;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_non_null(hub_position_read(RULES_AMERICAN, texts[i], &position));
    }
    assert_non_null(hub_position_read(RULES_THAI, "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww", &position));
}

static void captures_list_their_victims(void **state) {
    (void)state;
    Position position = position_of(RULES_AMERICAN, "B:W14,15,22,23:B1,K10");
    Move move = hub_move_read(&position, "10x10x23x14x22x15");
    assert_string_equal(hub_move_write(RULES_AMERICAN, move).text, "10x10x14x15x22x23");
    const char *wrong[] = {"", "10", "10x10", "10x17x14", "1-5", "10x10x14x15x22x23x", "0-33"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_true(hub_move_read(&position, wrong[i]) == NO_MOVE);
    }
    position = position_start(RULES_AMERICAN);
    assert_string_equal(move_write(RULES_AMERICAN, hub_move_read(&position, "09-13")).text, "9-13");
}

static void random_games_read_back(void **state) {
    (void)state;
    Random random = {7};
    for (int game = 0; game < 100; game++) {
        Rules rules = (Rules)(game % RULES_COUNT);
        Position position = position_start(rules);
        for (int ply = 0; ply < 150 && has_legal_move(&position); ply++) {
            Position read;
            assert_null(hub_position_read(rules, hub_position_write(&position).text, &read));
            assert_true(position_equal(&read, &position));
            MoveList moves;
            legal_moves(&position, &moves);
            Move move = moves.moves[random_below(&random, (uint32_t)moves.count)];
            Move again = hub_move_read(&position, hub_move_write(rules, move).text);
            assert_true(move_same_effect(move, again));
            position = position_after(&position, move);
        }
    }
}

static void scores_are_in_men(void **state) {
    (void)state;
    assert_float_equal(hub_score(-35), -0.35, 1e-6);
    assert_float_equal(hub_score(SCORE_WIN - 3), 99.97, 1e-4);
    assert_float_equal(hub_score(-SCORE_TABLE_WIN), -80, 1e-6);
}

static HubLimits clock_limits(double seconds, double increment, int moves) {
    char text[100];
    snprintf(text, sizeof text, "level time=%f inc=%f moves=%d", seconds, increment, moves);
    HubLine line;
    HubLimits limits = {0};
    assert_true(hub_line_parse(text, &line));
    assert_null(hub_limits_read(&line, &limits));
    return limits;
}

static void an_average_pace_spends_what_was_saved(void **state) {
    (void)state;
    HubLimits fixed = {.time_ms = 1000};
    HubLimits even = hub_limits_averaged(fixed, 0);
    assert_true(even.soft_time_ms < fixed.time_ms && fixed.time_ms < even.time_ms);
    assert_true(hub_limits_averaged(fixed, 10000).soft_time_ms > even.soft_time_ms);
    assert_in_range(hub_limits_averaged(fixed, -1000000).soft_time_ms, 1, even.soft_time_ms - 1);
}

static void the_clock_is_used_but_never_runs_out(void **state) {
    (void)state;
    for (int tenths = 0; tenths <= 20; tenths += 5) {
        double left = 60;
        double increment = tenths / 10.0;
        assert_in_range(clock_limits(left, increment, 0).soft_time_ms, 1000, 4000);
        for (int move = 0; move < 60; move++) {
            HubLimits limits = clock_limits(left, increment, 0);
            assert_in_range(limits.soft_time_ms, 1, limits.time_ms);
            left += increment - (double)limits.time_ms / 1000;
            assert_true(left > 0);
        }
    }
    assert_in_range(clock_limits(10, 0, 1).time_ms, 8000, 9900);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_hold_values_quotes_and_flags),
        cmocka_unit_test(the_first_mover_is_white_at_the_bottom),
        cmocka_unit_test(impossible_positions_are_rejected),
        cmocka_unit_test(captures_list_their_victims),
        cmocka_unit_test(random_games_read_back),
        cmocka_unit_test(scores_are_in_men),
        cmocka_unit_test(an_average_pace_spends_what_was_saved),
        cmocka_unit_test(the_clock_is_used_but_never_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
