#include "domain/matchmaking/challenge.h"
#include "domain/matchmaking/pairing.h"
#include "domain/matchmaking/strikes.h"
#include "support/positions.h"

static const GameOptions LIVE = {RULES_AMERICAN, {.seconds = 300}};
static const GameOptions CORRESPONDENCE = {RULES_AMERICAN, {DAY_SECONDS, .per_move = true}};

static bool is_not_blocked(void *context, int first, int second) {
    return first + second != *(int *)context;
}

static void pairing_takes_the_nearest_and_widens_with_waiting(void **state) {
    (void)state;
    Seeker seekers[] = {{{1500, 60}}, {{1600, 60}}, {{1520, 60}}, {{2100, 60}}};
    pair_seekers(seekers, 4, is_not_blocked, &(int){-1});
    assert_int_equal(seekers[0].partner, 2);
    assert_int_equal(seekers[2].partner, 0);
    assert_int_equal(seekers[1].partner, UNPAIRED);
    seekers[1].waited_ms = 30000;
    pair_seekers(seekers, 4, is_not_blocked, &(int){-1});
    assert_int_equal(seekers[1].partner, 3);
    pair_seekers(seekers, 4, is_not_blocked, &(int){2});
    assert_int_equal(seekers[0].partner, 1);
    assert_int_equal(seekers[2].partner, UNPAIRED);
}

static void the_wait_doubles_with_each_game_left(void **state) {
    (void)state;
    static const int64_t expected_minutes[] = {0, 1, 2, 4, 8, 16, 32, 64, 64};
    GameEnd left = {RESULT_RED, ENDING_ABANDONED, 1, 9, .leaver = 0, .canceller = NO_SEAT};
    Strikes strikes = {0};
    for (size_t i = 0; i < sizeof expected_minutes / sizeof *expected_minutes; i++) {
        strikes = strikes_after_game(strikes, &left, 0, 1000);
        assert_int_equal(strikes.wait_until, 1000 + 60000 * expected_minutes[i]);
    }
    assert_int_equal(strikes_after_game(strikes, &left, 1, 0).count, strikes.count - 1);
}

static void calling_off_is_a_strike_and_an_unstarted_rematch_is_not(void **state) {
    (void)state;
    GameEnd called_off = {
        .ending = ENDING_CALLED_OFF, .game = 1, .leaver = NO_SEAT, .canceller = 1};
    GameEnd rematch = {.ending = ENDING_CALLED_OFF, .game = 2, .leaver = 1, .canceller = NO_SEAT};
    assert_int_equal(strikes_after_game((Strikes){1}, &called_off, 1, 0).count, 2);
    assert_int_equal(strikes_after_game((Strikes){1}, &called_off, 0, 0).count, 1);
    assert_int_equal(strikes_after_game((Strikes){1}, &rematch, 1, 0).count, 1);
}

static void a_seek_respects_the_game_limits_and_the_penalty(void **state) {
    (void)state;
    DomainError error = {0};
    Participant playing = {{"A"}, .live_game_count = 1};
    assert_int_equal(seek_decide(&playing, LIVE, 0, &error), DECISION_DONE);
    assert_int_equal(seek_decide(&playing, CORRESPONDENCE, 0, &error), DECISION_APPEND);
    playing.bot = true;
    assert_int_equal(seek_decide(&playing, LIVE, 0, &error), DECISION_APPEND);
    playing.correspondence_game_count = MAX_CORRESPONDENCE_GAMES;
    assert_int_equal(seek_decide(&playing, CORRESPONDENCE, 0, &error), DECISION_REJECTED);
    assert_string_equal(error.key, "too-many.slow-games");
    Participant leaver = {{"A"}, .wait_until = 1500};
    assert_int_equal(seek_decide(&leaver, LIVE, 0, &error), DECISION_REJECTED);
    assert_int_equal(get_penalty_seconds(&leaver, 0), 2);
    assert_int_equal(seek_decide(&leaver, LIVE, 1500, &error), DECISION_APPEND);
}

static void an_accepted_challenge_cannot_be_withdrawn_or_taken(void **state) {
    (void)state;
    DomainError error = {0};
    CommandContext now = {0};
    Challenge challenge = {{"A"}, .game_options = LIVE};
    Opponents first = {{{"B"}}, {{"A"}}};
    Opponents second = {{{"C"}}, {{"A"}}, .are_separated = true};
    assert_int_equal(challenge_decide_accept(&challenge, &second, &now, &error), DECISION_REJECTED);
    assert_string_equal(error.key, "not-available");
    assert_int_equal(challenge_decide_accept(&challenge, &first, &now, &error), DECISION_APPEND);
    assert_int_equal(challenge_decide_accept(&challenge, &first, &now, &error), DECISION_DONE);
    assert_int_equal(challenge_decide_delete(&challenge, &challenge.sender, &now, &error),
                     DECISION_REJECTED);
    assert_string_equal(error.key, "challenge-taken");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairing_takes_the_nearest_and_widens_with_waiting),
        cmocka_unit_test(the_wait_doubles_with_each_game_left),
        cmocka_unit_test(calling_off_is_a_strike_and_an_unstarted_rematch_is_not),
        cmocka_unit_test(a_seek_respects_the_game_limits_and_the_penalty),
        cmocka_unit_test(an_accepted_challenge_cannot_be_withdrawn_or_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
