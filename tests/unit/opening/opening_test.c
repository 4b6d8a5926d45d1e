#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "support/positions.h"
#include "teaching/opening/index.h"
#include "teaching/opening/opening.h"

#include <setjmp.h>

#include <cmocka.h>

static void assert_opening(const char *fen, const char *moves, const char *name, int ballot) {
    Game game = game_of_text(RULES_AMERICAN, fen, moves);
    Opening opening = opening_of(game_history(&game));
    assert_string_equal(opening.name ? opening.name : "", name);
    assert_int_equal(opening.ballot, ballot);
    game_free(&game);
}

static void an_opening_is_named_whatever_the_order(void **state) {
    (void)state;
    assert_opening(NULL, "", "", 0);
    assert_opening(NULL, "10-14 22-18", "Denny", 0);
    assert_opening(NULL, "10-14 22-18 9-13", "Edinburgh", 6);
    assert_opening(NULL, "12-16 22-18 10-14", "White Doctor", 68);
    assert_opening(NULL, "9-14 23-19 11-15 27-23 8-11 22-18", "Defiance", 128);
    assert_opening(NULL, "11-15 22-17 8-11 23-19 4-8 17-13", "Old Fourteenth", 116);
    assert_opening(NULL, "11-15 23-19", "", 0);
    assert_opening("W:W17,21,23-32:B1-10,12,19", "24x15", "Dyke", 119);
    Game thai = game_of_text(RULES_THAI, NULL, "26-22 7-11");
    assert_null(opening_of(game_history(&thai)).name);
    game_free(&thai);
}

static void each_ballot_is_legal_and_its_own(void **state) {
    (void)state;
    int accepted = 0;
    for (int number = 1; number <= BALLOT_COUNT; number++) {
        Ballot ballot = ballot_numbered(number);
        Game game = game_of_text(RULES_AMERICAN, NULL, ballot.moves);
        assert_int_equal(game.plies, BALLOT_PLIES);
        assert_int_equal(opening_of(game_history(&game)).ballot, number);
        assert_true(ballot_drawn((uint64_t)number).accepted);
        accepted += ballot.accepted;
        game_free(&game);
    }
    assert_int_equal(accepted, 156);
    assert_false(ballot_numbered(3).accepted);
    assert_string_equal(ballot_numbered(3).moves, "9-13 21-17 10-14");
    assert_string_equal(ballot_numbered(174).moves, "12-16 24-20 10-15");
}

static void the_index_finds_each_position_in_either_colors(void **state) {
    (void)state;
    Random random = {5};
    Text index = {0};
    for (int number = 1; number <= 40; number++) {
        Rules rules = (Rules)(number % RULES_COUNT);
        Position start = number % 3 ? position_start(rules) : scattered_position(rules, &random);
        Game game;
        game_init(&game, &start);
        while (game_outcome(&game).result == RESULT_NONE) {
            MoveList list;
            legal_moves(game_position(&game), &list);
            game_play(&game, list.moves[random_below(&random, (uint32_t)list.count)]);
        }
        index_add(&index, number, &game);
        for (int ply = 0; ply <= game.plies; ply++) {
            Position target =
                ply % 2 ? position_swapped(&game.positions[ply]) : game.positions[ply];
            IndexHit hit = {0};
            IndexSearch search;
            for (index_search_start(&search, index.bytes, &target); hit.game != number;)
                assert_true(index_find(&search, &hit));
            assert_in_range(hit.ply, 0, ply);
            Position found = game.positions[hit.ply];
            found = hit.is_reversed ? position_swapped(&found) : found;
            assert_true(position_equal(&found, &target));
            assert_int_equal(hit.next == NO_MOVE, hit.ply == game.plies);
            if (hit.next != NO_MOVE) {
                Position next = position_after(&target, hit.next);
                next = hit.is_reversed ? position_swapped(&next) : next;
                assert_true(position_equal(&next, &game.positions[hit.ply + 1]));
            }
        }
        game_free(&game);
    }
    Position absent = position_of_fen(RULES_AMERICAN, "B:WK1,K2,K3:BK30,K31,K32");
    IndexSearch search;
    index_search_start(&search, index.bytes, &absent);
    assert_false(index_find(&search, &(IndexHit){0}));
    text_free(&index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_opening_is_named_whatever_the_order),
        cmocka_unit_test(each_ballot_is_legal_and_its_own),
        cmocka_unit_test(the_index_finds_each_position_in_either_colors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
