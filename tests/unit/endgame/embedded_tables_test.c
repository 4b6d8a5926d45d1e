#include "checks.h"
#include "engine/endgame/tables.h"
#include "platform/os/files.h"

#include <stdlib.h>
#include <string.h>

static void agrees_with_a_separate_solver(void **state) {
    (void)state;
    static const char *const NAMES[] = {"unknown", "loss", "draw", "win"};
    Text file = {0};
    assert_true(file_read("tests/data/endings.tsv", &file));
    int count = 0;
    char *rest = file.bytes;
    strsep(&rest, "\n");
    for (char *line; (line = strsep(&rest, "\n")) && *line; count++) {
        Position position = position_from(RULES_AMERICAN, strsep(&line, "\t"));
        Probe probe = tables_probe(embedded(RULES_AMERICAN), &position);
        assert_string_equal(NAMES[probe.verdict], strsep(&line, "\t"));
        // Progress comes no later than the end of the game.
        assert_true(probe.distance <= strtol(line, NULL, 10));
    }
    assert_int_equal(count, 2000);
    text_free(&file);
}

static void each_value_follows_from_its_moves(void **state) {
    (void)state;
    Random random = {1};
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        int limit = rule_set(rules)->no_progress_plies;
        for (int i = 0; i < 100000; i++) {
            Position position = random_ending(&random, rules);
            assert_consistent(embedded(rules), &position);
            position.quiet_plies = (uint16_t)(limit + 1 - (int)random_below(&random, 32));
            assert_consistent(embedded(rules), &position);
        }
    }
}

static void three_kings_against_two_follow_from_their_moves(void **state) {
    (void)state;
    Random random = {2};
    for (int i = 0; i < 30000; i++) {
        Position position = random_position(&random, RULES_AMERICAN, 3, 2, true);
        assert_consistent(embedded(RULES_AMERICAN), &position);
    }
}

static void a_win_that_comes_too_late_is_a_draw(void **state) {
    (void)state;
    const Tables *tables = embedded(RULES_AMERICAN);
    Position position = position_from(RULES_AMERICAN, "B:WK19:BK9,K22");
    Probe fresh = tables_probe(tables, &position);
    position.quiet_plies = (uint16_t)(80 - fresh.distance);
    assert_int_equal(tables_probe(tables, &position).verdict, VERDICT_WIN);
    position.quiet_plies++;
    assert_int_equal(tables_probe(tables, &position).verdict, VERDICT_DRAW);
}

static void what_is_not_held_is_unknown(void **state) {
    (void)state;
    const Tables *tables = embedded(RULES_AMERICAN);
    Position positions[] = {position_start(RULES_AMERICAN),
                            position_from(RULES_AMERICAN, "B:WK29,K30:B1,K2,K3"),
                            position_from(RULES_THAI, "B:WK19:BK9,K22")};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(tables_probe(tables, &positions[i]).verdict, VERDICT_UNKNOWN);
    }
}

static void the_best_ranked_moves_play_out_the_verdict(void **state) {
    (void)state;
    Random random = {3};
    for (int i = 0; i < 2000; i++) {
        Rules rules = (Rules)(i % RULES_COUNT);
        Position start = random_ending(&random, rules);
        Verdict verdict = tables_probe(embedded(rules), &start).verdict;
        Game game;
        assert_true(game_init(&game, &start));
        while (game_outcome(&game).result == RESULT_NONE) {
            Ranking ranking;
            assert_true(tables_rank_moves(embedded(rules), game_position(&game), &ranking));
            Probe probe = tables_probe(embedded(rules), game_position(&game));
            assert_int_equal(ranking.moves[0].probe.verdict, probe.verdict);
            assert_int_equal(ranking.moves[0].probe.distance, probe.distance);
            assert_true(game_play(&game, ranking.moves[0].move));
        }
        Side winner = verdict == VERDICT_WIN ? start.turn : opponent(start.turn);
        assert_int_equal(game_outcome(&game).result,
                         verdict == VERDICT_DRAW ? RESULT_DRAW : win_for(winner));
        game_free(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_a_separate_solver),
        cmocka_unit_test(each_value_follows_from_its_moves),
        cmocka_unit_test(three_kings_against_two_follow_from_their_moves),
        cmocka_unit_test(a_win_that_comes_too_late_is_a_draw),
        cmocka_unit_test(what_is_not_held_is_unknown),
        cmocka_unit_test(the_best_ranked_moves_play_out_the_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
