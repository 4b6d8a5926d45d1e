#include "game/notation/notation.h"
#include "platform/assets/assets.h"
#include "support/positions.h"
#include "teaching/review/explore.h"

#include <string.h>

// The move must be legal.
static ExploredMove explore_move(const char *fen, const char *move) {
    Position position = position_of_fen(RULES_AMERICAN, fen);
    Coach coach = {engine_create(1 << 20), *embedded_engine_data(RULES_AMERICAN), 20000};
    ExploredMove moves[MAX_LINES];
    int count = explore_moves(&coach, history_of(&position), moves);
    engine_destroy(coach.engine);
    while (count > 1 && strcmp(move_write(RULES_AMERICAN, moves[count - 1].move).text, move) != 0) {
        count--;
    }
    assert_string_equal(move_write(RULES_AMERICAN, moves[count - 1].move).text, move);
    return moves[count - 1];
}

static void the_only_move_that_holds_is_marked(void **state) {
    (void)state;
    // 5-9 walks into a capture.
    static const char FEN[] = "B:WK14:BK5";
    ExploredMove holding = explore_move(FEN, "5-1");
    assert_true(holding.prospect == PROSPECT_HOLDS && holding.is_proved && holding.is_only);
    ExploredMove losing = explore_move(FEN, "5-9");
    assert_true(losing.prospect == PROSPECT_LOSES && losing.is_proved && !losing.is_only);
}

static void outside_the_tables_a_prospect_is_an_estimate(void **state) {
    (void)state;
    ExploredMove gift = explore_move("B:W21,22,23,29,30,31:B1,2,3,4,12,14", "14-18");
    assert_true(gift.prospect <= PROSPECT_RISKY && !gift.is_proved);
    ExploredMove opening = explore_move("B:W21-32:B1-12", "11-15");
    assert_true(opening.prospect == PROSPECT_HOLDS && !opening.is_proved && !opening.is_only);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_only_move_that_holds_is_marked),
        cmocka_unit_test(outside_the_tables_a_prospect_is_an_estimate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
