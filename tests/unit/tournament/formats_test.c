// Qualification, play-offs, divisions, team events and scoresheets.
#include "domain/tournament/export.h"
#include "fixture.h"

static void play_to_end(TournamentFixture *fixture, Random *random) {
    while (tournament_get_status(&fixture->t) != TOURNAMENT_FINISHED) {
        PAIR(fixture);
        fixture_play(fixture, random);
    }
}

static void a_correction_cannot_change_who_qualified(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 4, 0, "'system':'groups','groups':2,'advance':1");
    PAIR(&fixture);
    fixture_play(&fixture, NULL);
    PAIR(&fixture);
    const char *correction = "{'type':'result','round':1,'board':1,'results':['p4']}";
    REJECTED(&fixture, "later-round", "%s", correction);
    ACCEPTED(&fixture, "{'type':'result','round':1,'board':1,'results':['draw']}");
    ACCEPTED(&fixture, "{'type':'undo'}");
    ACCEPTED(&fixture, "%s", correction);
    PAIR(&fixture);
    assert_non_null(find_pairing(&fixture.t, get_latest_round(&fixture.t), 3));
    tournament_free(&fixture.t);
}

static void the_top_four_of_a_swiss_play_a_knockout(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 12, 0, "'rounds':4,'qualifiers':4,'thirdPlace':true");
    assert_int_equal(count_planned_rounds(&fixture.t), 6);
    for (int round = 0; round < 4; round++) {
        PAIR(&fixture);
        fixture_play(&fixture, NULL);
    }
    StandingRow *swiss = compute_standings(&fixture.t);
    PAIR(&fixture);
    const Pairing *top = find_pairing(&fixture.t, get_latest_round(&fixture.t), swiss[0].entrant);
    int first = top->players[1] == swiss[0].entrant;
    assert_int_equal(top->players[!first], swiss[3].entrant);
    fixture_enter(&fixture, top, !first);
    fixture_play(&fixture, NULL);
    play_to_end(&fixture, NULL);
    StandingRow *rows = compute_standings(&fixture.t);
    assert_true(rows[2].entrant == swiss[0].entrant && rows[2].points == swiss[0].points);
    for (int i = 4; i < 12; i++)
        assert_int_equal(rows[i].entrant, swiss[i].entrant);
    free(rows);
    free(swiss);
    tournament_free(&fixture.t);
}

static void a_drawn_play_off_game_loses_for_one_side(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 2, 0, "'system':'knockout','games':2,'tie':'play-off','venue':'online'");
    PAIR(&fixture);
    for (int game = 0; game < 14; game++) {
        const Pairing *match = fixture.t.pairings;
        int seconds =
            tournament_build_room(&fixture.t, "id", match, &fixture.now).settings.clock.seconds;
        assert_int_equal(seconds, game < 2 ? 0 : game < 6 ? 720 : game < 10 ? 300 : 180);
        assert_false(pairing_is_over(&fixture.t, match));
        fixture_enter(&fixture, match, DRAWN);
    }
    assert_string_equal(fixture.t.pairings->room.text, "");
    fixture_enter(&fixture, fixture.t.pairings, WON_BY_SECOND);
    assert_int_equal(get_pairing_winner(&fixture.t, fixture.t.pairings), 1);
    // p1 has Black in the odd games. In the first pair a draw loses for Black, and then for Red.
    const struct {
        const char *results;
        int winner;
    } cases[] = {{"'p1'", NOBODY},
                 {"'p1','draw'", 0},
                 {"'draw','p2'", 1},
                 {"'p1','p2','draw','p1'", 0},
                 {"'p1','p2','p2','draw'", 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ACCEPTED(&fixture, "{'type':'result','round':1,'board':1,'results':['p1','p2',%s]}",
                 cases[i].results);
        assert_int_equal(get_pairing_winner(&fixture.t, fixture.t.pairings), cases[i].winner);
    }
    tournament_free(&fixture.t);
}

static void a_play_off_separates_tied_players(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 2, 0, "'tieBreaks':['minor','play-off']");
    PAIR(&fixture);
    fixture_enter(&fixture, fixture.t.pairings, DRAWN);
    ACCEPTED(&fixture, "{'type':'play-off','players':['p2','p1']}");
    assert_string_equal(fixture_standings(&fixture), "1:p2=0.5 2:p1=0.5");
    tournament_free(&fixture.t);
}

static void divisions_are_paired_and_ranked_apart(void **state) {
    (void)state;
    const char *const formats[] = {"'system':'swiss'", "'system':'round-robin'",
                                   "'system':'knockout'", "'qualifiers':4"};
    for (int format = 0; format < 4; format++) {
        TournamentFixture fixture;
        fixture_open(&fixture, 0, 0, formats[format]);
        ACCEPTED(&fixture, "{'type':'settings','settings':{'divisions':['U10','U14']}}");
        REJECTED(&fixture, "no-division", "{'type':'add','name':'Ann'}");
        for (int i = 0; i < 14; i++)
            ACCEPTED(&fixture, "{'type':'add','name':'Ann','division':'%s'}",
                     i % 5 ? "U14" : "U10");
        play_to_end(&fixture, NULL);
        const Tournament *t = &fixture.t;
        for (const Pairing *each = t->pairings; each < t->pairings + t->pairing_count; each++)
            assert_true(is_bye(each) || (each->players[0] % 5 == 0) == (each->players[1] % 5 == 0));
        StandingRow *rows = compute_standings(t);
        assert_true(rows[0].entrant == 0 && rows[0].rank == 1 && rows[2].rank == 3);
        assert_true(rows[3].entrant == 1 && rows[3].rank == 1);
        free(rows);
        tournament_free(&fixture.t);
    }
}

// The fixture deals players to teams in turn: team 1 is p1, p3, p5 and p7.
static void a_line_up_closes_up_in_board_order(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 8, 2, "'teamBoards':3,'rounds':3");
    ACCEPTED(&fixture, "{'type':'line-up','players':['p4','p2']}");
    ACCEPTED(&fixture, "{'type':'skip','player':'p3'}");
    PAIR(&fixture);
    assert_string_equal(fixture_boards(&fixture), "1-4 2-5 7-6");
    fixture_play(&fixture, NULL);
    REJECTED(&fixture, "bad-line-up", "{'type':'line-up','players':['p2','p4','p8']}");
    REJECTED(&fixture, "bad-line-up", "{'type':'line-up','players':['p1','p2']}");
    ACCEPTED(&fixture, "{'type':'line-up','players':['p4','p6','p8']}");
    ACCEPTED(&fixture, "{'type':'pair','repeats':true}");
    assert_string_equal(fixture_boards(&fixture), "4-1 3-6 8-5");
    fixture_play(&fixture, NULL);
    ACCEPTED(&fixture, "{'type':'settings','settings':{'lineUp':'free'}}");
    ACCEPTED(&fixture, "{'type':'line-up','players':['p8','p2','p4']}");
    ACCEPTED(&fixture, "{'type':'pair','repeats':true}");
    assert_string_equal(fixture_boards(&fixture), "1-8 2-3 5-4");
    tournament_free(&fixture.t);
}

// The higher seed wins every game, and team 3 has no second board.
static void teams_earn_match_points_and_game_points(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 5, 3, "'teamBoards':2,'system':'round-robin'");
    play_to_end(&fixture, NULL);
    assert_int_equal(fixture.t.round_count, 3);
    int count = 0;
    StandingRow *rows = compute_standings(&fixture.t);
    StandingRow *teams = compute_team_standings(&fixture.t, rows, &count);
    assert_int_equal(count, 3);
    for (int i = 0; i < 3; i++) {
        assert_true(teams[i].entrant == i && teams[i].rank == i + 1);
        assert_int_equal(teams[i].points, 400 - 200 * i);
        assert_int_equal(teams[i].tie_breaks[1], 400 - 200 * i);
        assert_int_equal(teams[i].tie_breaks[2], i ? 0 : 200);
        assert_int_equal(teams[i].tie_breaks[3], 1200 - 600 * i);
    }
    free(rows);
    free(teams);
    tournament_free(&fixture.t);
}

static void a_scoresheet_becomes_the_games_moves(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 2, 0, "'rules':'thai'");
    PAIR(&fixture);
    const char *sheet = "{'type':'scoresheet','round':1,'board':1,'moves':'25-21  8-12'}";
    REJECTED(&fixture, "no-result", "%s", sheet);
    fixture_play(&fixture, NULL);
    REJECTED(&fixture, "illegal-move", "{'type':'scoresheet','round':1,'board':1,'moves':'8-12'}");
    ACCEPTED(&fixture, "%s", sheet);
    Text text = {0};
    export_games_pdn(&text, &fixture.t);
    assert_non_null(strstr(text.bytes, "1. 25-21 8-12"));
    text_free(&text);
    tournament_free(&fixture.t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_correction_cannot_change_who_qualified),
        cmocka_unit_test(the_top_four_of_a_swiss_play_a_knockout),
        cmocka_unit_test(a_drawn_play_off_game_loses_for_one_side),
        cmocka_unit_test(a_play_off_separates_tied_players),
        cmocka_unit_test(divisions_are_paired_and_ranked_apart),
        cmocka_unit_test(a_line_up_closes_up_in_board_order),
        cmocka_unit_test(teams_earn_match_points_and_game_points),
        cmocka_unit_test(a_scoresheet_becomes_the_games_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
