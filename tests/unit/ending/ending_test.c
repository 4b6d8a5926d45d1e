#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "support/positions.h"
#include "teaching/ending/ending.h"

#include <setjmp.h>

#include <cmocka.h>

static EndingStatus get_standing(const Game *game, Goal goal) {
    const Tables *tables = embedded_engine_data((Rules)game_position(game)->rules)->tables;
    return ending_get_status(tables, game_history(game), goal);
}

static int first_moves_that_miss(Game *game, Goal goal, const MoveList *list) {
    int missed = 0;
    for (int index = 0; index < list->count; index++) {
        assert_true(game_play(game, list->moves[index]));
        missed += get_standing(game, goal).state == ENDING_MISSED;
        game_rewind(game, 0);
    }
    return missed;
}

static void check_ending(Rules rules, Goal goal, int stage, uint64_t seed) {
    Position start;
    assert_true(ending_draw(embedded_engine_data(rules)->tables, rules, goal, stage, seed, &start));
    assert_true(position_is_valid(&start));
    Game game;
    assert_true(game_init(&game, &start));
    MoveList list;
    distinct_moves(&start, &list);
    assert_in_range(first_moves_that_miss(&game, goal, &list), (list.count + 1) / 2,
                    list.count - 1);

    EndingStatus status = get_standing(&game, goal);
    int promised = status.moves_left;
    if (goal == GOAL_WIN)
        assert_in_range(promised, 3 + 2 * stage, 6 + 2 * stage);
    else
        assert_int_equal(promised, MOVES_TO_HOLD);
    for (; status.state == ENDING_OPEN; status = get_standing(&game, goal)) {
        assert_int_equal(status.moves_left, promised - (game.plies + 1) / 2);
        assert_true(game_play(&game, status.move));
    }
    assert_int_equal(status.state, ENDING_REACHED);
    if (goal == GOAL_WIN) {
        assert_int_equal(game_outcome(&game).result, RESULT_BLACK);
        assert_int_equal((game.plies + 1) / 2, promised);
    }
    game_free(&game);
}

static void every_stage_can_be_missed_and_reached_as_counted(void **state) {
    (void)state;
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        for (int run = 0; run < 3 * ENDING_STAGES; run++) {
            check_ending((Rules)rules, GOAL_WIN, run % ENDING_STAGES, (uint64_t)run);
            check_ending((Rules)rules, GOAL_HOLD, 0, (uint64_t)run);
        }
    }
}

static void a_repetition_misses_a_win_and_holds_a_draw(void **state) {
    (void)state;
    Game game =
        game_of_text(RULES_AMERICAN, "B:WK32:BK1,K2", "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32");
    assert_int_equal(get_standing(&game, GOAL_WIN).state, ENDING_MISSED);
    assert_int_equal(get_standing(&game, GOAL_HOLD).state, ENDING_REACHED);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_stage_can_be_missed_and_reached_as_counted),
        cmocka_unit_test(a_repetition_misses_a_win_and_holds_a_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
