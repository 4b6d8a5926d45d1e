#include "table.h"

#include <stdio.h>

#define ACT(seat, type, answer) assert_string_equal(table_act(&table, seat, type), answer)
#define MOVE(move) assert_string_equal(table_move(&table, move), "stored")

static void assert_clocks(const Table *table, int first, int second) {
    assert_int_equal(room_time_left(&table->room, 0, table->now.clock), first);
    assert_int_equal(room_time_left(&table->room, 1, table->now.clock), second);
}

static void clocks_start_after_the_first_moves_and_run_out_exactly(void **state) {
    (void)state;
    Table table = table_start("{\"clock\":{\"seconds\":60,\"increment\":2}}");
    table_wait(&table, 100000);
    MOVE("11-15");
    table_wait(&table, 100000);
    MOVE("22-18");
    table_wait(&table, 59999);
    assert_clocks(&table, 1, 60000);
    MOVE("15x22");
    assert_clocks(&table, 2001, 60000);
    table.now.clock += 60000;
    assert_string_equal(table_move(&table, "25x18"), "game-over");
    assert_int_equal(table.room.result, RESULT_BLACK);
    assert_int_equal(table.room.ending, ENDING_TIME);
    table_wait(&table, 5000);
    assert_clocks(&table, 2001, 0);
    table_free(&table);
}

static void a_clock_that_goes_back_gives_no_time(void **state) {
    (void)state;
    Table table = table_start("{\"clock\":{\"seconds\":60}}");
    MOVE("11-15");
    MOVE("22-18");
    table_wait(&table, -2000);
    MOVE("15x22");
    table_wait(&table, 2000);
    assert_clocks(&table, 60000, 60000);
    table_free(&table);
}

static void offers_lapse_and_cannot_be_used_to_nag(void **state) {
    (void)state;
    Table table = table_start("");
    ACT(0, "offer-takeback", "nothing-to-take-back");
    ACT(0, "offer-rematch", "game-not-over");
    ACT(0, "offer-draw", "stored");
    ACT(0, "offer-draw", "repeat");
    ACT(0, "accept-draw", "no-offer");
    ACT(1, "decline-draw", "stored");
    ACT(1, "decline-draw", "repeat");
    ACT(0, "offer-draw", "already-offered");
    ACT(1, "offer-draw", "stored");
    MOVE("11-15");
    ACT(0, "accept-draw", "no-offer");
    ACT(0, "offer-takeback", "stored");
    ACT(1, "offer-takeback", "offer-pending");
    ACT(1, "offer-draw", "stored");
    MOVE("22-18");
    ACT(1, "accept-takeback", "no-offer");
    assert_string_equal(
        table_ask(&table, 0, REQUEST_ACTION, "{\"type\":\"accept-draw\",\"seq\":6}"), "stale-seq");
    ACT(0, "offer-draw", "stored");
    assert_int_equal(table.room.ending, ENDING_AGREEMENT);
    ACT(0, "offer-draw", "repeat");
    ACT(1, "resign", "game-over");
    ACT(2, "offer-rematch", "bad-token");
    table_free(&table);
}

static const char *act_after(Table *table, int seat, const char *type, int seq) {
    char body[64];
    snprintf(body, sizeof body, "{\"type\":\"%s\",\"seq\":%d}", type, seq);
    return table_ask(table, seat, REQUEST_ACTION, body);
}

#define ACT_AFTER(seq, seat, type, answer)                                                         \
    assert_string_equal(act_after(&table, seat, type, seq), answer)

static void a_late_action_does_nothing_in_a_later_situation(void **state) {
    (void)state;
    Table table = table_start("");
    ACT_AFTER(2, 0, "offer-draw", "stored");
    ACT_AFTER(3, 1, "decline-draw", "stored");
    ACT_AFTER(4, 1, "offer-draw", "stored");
    ACT_AFTER(2, 0, "offer-draw", "stale-seq");
    ACT_AFTER(3, 1, "decline-draw", "stale-seq");
    MOVE("11-15");
    int seen = table.room.seq;
    MOVE("22-18");
    ACT_AFTER(seen, 0, "offer-draw", "stale-seq");
    ACT_AFTER(seen, 0, "offer-takeback", "stale-seq");
    ACT(0, "offer-takeback", "stored");
    seen = table.room.seq;
    ACT_AFTER(seen, 0, "offer-takeback", "repeat");
    MOVE("15x22");
    ACT_AFTER(seen, 0, "offer-takeback", "stale-seq");
    table_wait(&table, ROOM_CLAIM_UNTIMED_MS);
    ACT_AFTER(2, 0, "claim", "stale-seq");
    ACT_AFTER(seen, 0, "claim", "stored");
    seen = table.room.seq;
    ACT_AFTER(seen, 0, "offer-rematch", "stored");
    ACT(1, "decline-rematch", "stored");
    ACT_AFTER(seen, 0, "offer-rematch", "stale-seq");
    ACT(1, "offer-rematch", "stored");
    ACT_AFTER(seen, 0, "offer-rematch", "stale-seq");
    table_free(&table);
}

static void offers_may_cross_or_follow_a_move_that_is_on_its_way(void **state) {
    (void)state;
    Table table = table_start("");
    MOVE("11-15");
    ACT_AFTER(2, 0, "offer-takeback", "stored");
    ACT_AFTER(2, 0, "offer-draw", "stored");
    ACT_AFTER(3, 1, "offer-draw", "stored");
    assert_int_equal(table.room.ending, ENDING_AGREEMENT);
    ACT_AFTER(6, 0, "offer-rematch", "stored");
    ACT_AFTER(6, 1, "offer-rematch", "stored");
    assert_int_equal(table.room.game_number, 2);
    table_free(&table);
}

static void a_claim_counts_only_time_away_on_the_turn(void **state) {
    (void)state;
    Table table = table_start("{\"clock\":{\"seconds\":3600}}");
    Presence *presence = &table.now.presence;
    table_wait(&table, 500000);
    MOVE("11-15");
    table_wait(&table, ROOM_CLAIM_TIMED_MS - 1);
    ACT(0, "claim", "cannot-claim");
    presence->present[1] = true;
    table_wait(&table, 500000);
    ACT(0, "claim", "cannot-claim");
    *presence = (Presence){.seen[1] = table.now.clock};
    table_wait(&table, ROOM_CLAIM_TIMED_MS - 1);
    ACT(0, "claim", "cannot-claim");
    table_wait(&table, 1);
    ACT(1, "claim", "cannot-claim");
    ACT(0, "claim", "stored");
    ACT(0, "claim", "repeat");
    assert_int_equal(table.room.result, RESULT_BLACK);
    table_free(&table);
}

static void the_rules_end_a_game_from_a_set_position(void **state) {
    (void)state;
    Table table = table_start("{\"fen\":\"W:WK29:BK4\"}");
    assert_int_equal(room_seat_to_move(&table.room), 1);
    for (int ply = 0; ply < 8; ply++)
        MOVE(((const char *[]){"29-25", "4-8", "25-29", "8-4"}[ply % 4]));
    assert_int_equal(table.room.ending, REASON_REPETITION);
    assert_int_equal(table.room.seats[0].half_points, 1);
    table_free(&table);
}

static void only_a_waiting_room_expires(void **state) {
    (void)state;
    Table table = {.now.clock = 5};
    table_ask(&table, 0, REQUEST_CREATE, "");
    assert_string_equal(table_ask(&table, 1, REQUEST_CREATE, ""), CODE_TAKEN);
    assert_string_equal(table_wait(&table, ROOM_EXPIRY_MS - 1), "repeat");
    assert_string_equal(table_wait(&table, 1), "expired");
    assert_string_equal(table_ask(&table, 1, REQUEST_JOIN, ""), "expired");
    table_free(&table);
}

static void phrases_are_limited(void **state) {
    (void)state;
    Table table = table_start("");
    const char *hello = "{\"type\":\"say\",\"phrase\":\"hello\"}";
    for (int count = 0; count < ROOM_MAX_PHRASES; count++) {
        assert_string_equal(table_ask(&table, 0, REQUEST_ACTION, hello), "stored");
        assert_string_equal(table_ask(&table, 0, REQUEST_ACTION, hello), "repeat");
        table_wait(&table, 5000);
    }
    assert_string_equal(table_ask(&table, 0, REQUEST_ACTION, hello), "too-many-phrases");
    assert_string_equal(table_ask(&table, 1, REQUEST_ACTION, hello), "stored");
    table_free(&table);
}

static void a_full_log_still_lets_the_game_end(void **state) {
    (void)state;
    Table table = table_start("");
    while (table.room.seq < ROOM_MAX_EVENTS) {
        MOVE("11-15");
        ACT(0, "offer-takeback", "stored");
        ACT(1, "accept-takeback", "stored");
    }
    assert_string_equal(table_move(&table, "11-15"), "too-many-events");
    ACT(0, "resign", "stored");
    ACT(0, "offer-rematch", "too-many-events");
    table_free(&table);
}

#define ASK(seat, kind, body, answer)                                                              \
    assert_string_equal(table_ask(&table, seat, kind, body), answer)
#define FREE_RED "{\"type\":\"free-seat\",\"side\":\"red\"}"

static void lag_is_forgiven_up_to_a_limit(void **state) {
    (void)state;
    Table table = table_start("{\"clock\":{\"seconds\":10}}");
    MOVE("11-15");
    MOVE("22-18");
    table_wait(&table, 1300);
    ASK(0, REQUEST_MOVE, "{\"ply\":3,\"move\":\"15x22\",\"spent\":1000}", "stored");
    table_wait(&table, 3000);
    ASK(1, REQUEST_MOVE, "{\"ply\":4,\"move\":\"25x18\",\"spent\":0}", "stored");
    assert_clocks(&table, 9000, 7500);
    assert_string_equal(table_wait(&table, 9200), "repeat");
    ASK(0, REQUEST_MOVE, "{\"ply\":5,\"move\":\"8-11\",\"spent\":8900}", "stored");
    table_wait(&table, 7700);
    ASK(1, REQUEST_MOVE, "{\"ply\":6,\"move\":\"29-25\",\"spent\":7600}", "game-over");
    assert_clocks(&table, 100, 0);
    assert_int_equal(table.room.ending, ENDING_TIME);
    table_free(&table);
}

static void a_time_for_each_move_does_not_carry_over(void **state) {
    (void)state;
    const char *clocks[] = {"{\"clock\":{\"seconds\":120,\"perMove\":true}}",
                            "{\"clock\":{\"days\":14}}"};
    for (int slow = 0; slow < 2; slow++) {
        int each = slow ? 14 * DAY_SECONDS * 1000 : 120000;
        Table table = table_start(clocks[slow]);
        MOVE("11-15");
        MOVE("22-18");
        table_wait(&table, each - 1);
        MOVE("15x22");
        assert_clocks(&table, each, each);
        assert_int_equal(!room_claim_time(&table.room, &table.now.presence), slow);
        table_wait(&table, each);
        assert_int_equal(table.room.ending, ENDING_TIME);
        table_free(&table);
    }
}

static void assert_end(const Table *table, Result result, Ending ending, bool rated, int leaver) {
    GameEnd end;
    assert_true(room_game_end(&table->room, &end));
    assert_int_equal(end.result, result);
    assert_int_equal(end.ending, ending);
    assert_int_equal(end.rated, rated);
    assert_int_equal(end.leaver, leaver);
}

static const RoomSettings MATCH = {
    .clock = {300}, .kind = ROOM_MATCH, .rated = true, .wait_seconds = 30};

static void a_match_that_nobody_starts_is_called_off(void **state) {
    (void)state;
    Table table = table_open(MATCH);
    table_wait(&table, 29999);
    MOVE("11-15");
    table_wait(&table, 30000);
    assert_end(&table, RESULT_NONE, ENDING_CALLED_OFF, false, 1);
    assert_string_equal(table_move(&table, "22-18"), "game-over");
    ACT(0, "offer-rematch", "stored");
    ACT(1, "accept-rematch", "stored");
    ACT(0, "call-off", "stored");
    assert_end(&table, RESULT_NONE, ENDING_CALLED_OFF, false, NO_SEAT);
    ACT(0, "offer-rematch", "stored");
    ACT(1, "accept-rematch", "stored");
    assert_int_equal(table.room.game_number, 1);
    MOVE("11-15");
    ACT(1, "resign", "stored");
    assert_end(&table, RESULT_BLACK, ENDING_RESIGNATION, false, NO_SEAT);
    table_free(&table);
}

static void a_room_can_forbid_draws_by_agreement(void **state) {
    (void)state;
    Table table = table_open((RoomSettings){.kind = ROOM_TOURNAMENT, .no_agreed_draws = true});
    ACT(0, "offer-draw", "no-draw-offers");
    table_free(&table);
}

static void leaving_a_rated_match_loses_it(void **state) {
    (void)state;
    Table table = table_open(MATCH);
    assert_int_equal(room_seat_of(&table.room, &(TokenHash){{1}}, &(PlayerId){"2345678923"}), 1);
    assert_int_equal(room_seat_of(&table.room, &(TokenHash){{1}}, &(PlayerId){""}), NO_SEAT);
    MOVE("11-15");
    MOVE("22-18");
    ACT(1, "offer-takeback", "no-takeback");
    ACT(1, "call-off", "cannot-call-off");
    table_wait(&table, 149999);
    assert_int_equal(room_status(&table.room), ROOM_PLAYING);
    table_wait(&table, 1);
    assert_end(&table, RESULT_RED, ENDING_ABANDONED, true, 0);
    table_free(&table);
}

static void a_tournament_no_show_forfeits(void **state) {
    (void)state;
    for (int came = 0; came < 2; came++) {
        Table table = table_open((RoomSettings){.kind = ROOM_TOURNAMENT, .wait_seconds = 300});
        table.now.presence.present[1] = came;
        ACT(0, "call-off", "cannot-call-off");
        table_wait(&table, 300000);
        assert_end(&table, came ? RESULT_RED : RESULT_NONE,
                   came ? ENDING_ABANDONED : ENDING_CALLED_OFF, false, 0);
        ACT(1, "offer-rematch", "no-rematch");
        table_free(&table);
    }
}

static void a_teacher_frees_a_seat_and_the_game_goes_on(void **state) {
    (void)state;
    Table table = {.now.clock = 1};
    ASK(2, REQUEST_CREATE, "{\"side\":\"none\",\"clock\":{\"seconds\":60}}", "stored");
    ASK(0, REQUEST_JOIN, "", "stored");
    ASK(1, REQUEST_JOIN, "", "stored");
    MOVE("11-15");
    MOVE("22-18");
    table_wait(&table, 5000);
    ASK(0, REQUEST_ACTION, FREE_RED, "bad-token");
    ACT(2, "resign", "bad-token");
    ASK(2, REQUEST_ACTION, FREE_RED, "stored");
    ASK(2, REQUEST_ACTION, FREE_RED, "repeat");
    ACT(1, "resign", "bad-token");
    assert_string_equal(table_wait(&table, 2LL * ROOM_EXPIRY_MS), "repeat");
    ASK(1, REQUEST_JOIN, "{\"name\":\"Dao\"}", "stored");
    ASK(2, REQUEST_ACTION, "{\"type\":\"free-seat\",\"side\":\"red\",\"seq\":5}", "stale-seq");
    assert_clocks(&table, 55000, 60000);
    MOVE("15x22");
    ACT(1, "resign", "stored");
    ASK(2, REQUEST_ACTION, FREE_RED, "cannot-free");
    table_free(&table);
}

static void a_player_frees_only_a_seat_that_has_not_moved(void **state) {
    (void)state;
    Table table = table_start("");
    MOVE("11-15");
    ASK(1, REQUEST_ACTION, "{\"type\":\"free-seat\",\"side\":\"black\"}", "bad-token");
    ASK(0, REQUEST_ACTION, FREE_RED, "stored");
    ASK(1, REQUEST_JOIN, "", "stored");
    MOVE("22-18");
    ASK(0, REQUEST_ACTION, FREE_RED, "cannot-free");
    table_free(&table);
}

static void a_fourth_rematch_request_is_told_why(void **state) {
    (void)state;
    Table table = table_start("");
    ACT(0, "offer-draw", "stored");
    ACT(0, "decline-draw", "stored");
    ACT(1, "accept-draw", "no-offer");
    ACT(0, "resign", "stored");
    for (int i = 0; i < 3; i++) {
        ACT(0, "offer-rematch", "stored");
        ACT(1, "decline-rematch", "stored");
    }
    ACT(0, "offer-rematch", "rematch-limit");
    ACT(1, "offer-rematch", "stored");
    table_free(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clocks_start_after_the_first_moves_and_run_out_exactly),
        cmocka_unit_test(a_clock_that_goes_back_gives_no_time),
        cmocka_unit_test(offers_lapse_and_cannot_be_used_to_nag),
        cmocka_unit_test(a_late_action_does_nothing_in_a_later_situation),
        cmocka_unit_test(offers_may_cross_or_follow_a_move_that_is_on_its_way),
        cmocka_unit_test(a_claim_counts_only_time_away_on_the_turn),
        cmocka_unit_test(the_rules_end_a_game_from_a_set_position),
        cmocka_unit_test(only_a_waiting_room_expires),
        cmocka_unit_test(phrases_are_limited),
        cmocka_unit_test(a_full_log_still_lets_the_game_end),
        cmocka_unit_test(lag_is_forgiven_up_to_a_limit),
        cmocka_unit_test(a_time_for_each_move_does_not_carry_over),
        cmocka_unit_test(a_match_that_nobody_starts_is_called_off),
        cmocka_unit_test(a_room_can_forbid_draws_by_agreement),
        cmocka_unit_test(leaving_a_rated_match_loses_it),
        cmocka_unit_test(a_tournament_no_show_forfeits),
        cmocka_unit_test(a_teacher_frees_a_seat_and_the_game_goes_on),
        cmocka_unit_test(a_player_frees_only_a_seat_that_has_not_moved),
        cmocka_unit_test(a_fourth_rematch_request_is_told_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
