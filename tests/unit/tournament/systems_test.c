#include "fixture.h"

static void play_out(TournamentFixture *fixture, Random *random) {
    while (tournament_get_status(&fixture->t) != TOURNAMENT_FINISHED) {
        PAIR(fixture);
        fixture_play(fixture, random);
    }
}

static void assert_all_met_once(const Tournament *t, int max_imbalance) {
    int met[20][20] = {0};
    int balance[20] = {0};
    for (const Pairing *each = t->pairings; each < t->pairings + t->pairing_count; each++)
        for (int which = 0; which < 2 && !is_bye(each); which++) {
            met[each->players[which]][each->players[!which]]++;
            balance[each->players[which]] += which ? -1 : 1;
        }
    for (int i = 0; i < t->entrant_count; i++) {
        assert_true(abs(balance[i]) <= max_imbalance);
        for (int other = 0; other < t->entrant_count; other++)
            assert_int_equal(met[i][other], i != other);
    }
}

static void a_round_robin_is_as_short_and_even_as_can_be(void **state) {
    (void)state;
    for (int players = 2; players <= 17; players++) {
        TournamentFixture fixture;
        fixture_open(&fixture, players, 0, "'system':'round-robin'");
        assert_int_equal(count_planned_rounds(&fixture.t), players - 1 + players % 2);
        play_out(&fixture, NULL);
        assert_int_equal(fixture.t.round_count, players - 1 + players % 2);
        assert_all_met_once(&fixture.t, 1);
        tournament_free(&fixture.t);
    }
}

static void a_round_robin_makes_up_for_skips_and_latecomers(void **state) {
    (void)state;
    for (int players = 3; players <= 10; players++) {
        TournamentFixture fixture;
        fixture_open(&fixture, players, 0, "'system':'round-robin'");
        PAIR(&fixture);
        fixture_play(&fixture, NULL);
        ACCEPTED(&fixture, "{'type':'skip','player':'p2'}");
        ACCEPTED(&fixture, "{'type':'add','name':'Late'}");
        play_out(&fixture, NULL);
        assert_all_met_once(&fixture.t, 4);
        assert_true(fixture.t.round_count <= players + 4);
        tournament_free(&fixture.t);
    }
}

static void a_knockout_gives_byes_to_the_top_seeds(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 6, 0, "'system':'knockout','thirdPlace':true");
    PAIR(&fixture);
    assert_string_equal(fixture_boards(&fixture), "1 5-4 2 6-3");
    fixture_play(&fixture, NULL);
    play_out(&fixture, NULL);
    assert_int_equal(fixture.t.round_count, 3);
    assert_string_equal(fixture_standings(&fixture), "1:p1=2 2:p2=1 3:p3=2 4:p4=1 5:p5=0 5:p6=0");
    REJECTED(&fixture, "later-round", "{'type':'result','round':1,'board':2,'results':['p5']}");
    tournament_free(&fixture.t);
}

static void the_best_seeds_meet_last(void **state) {
    (void)state;
    for (int players = 2; players <= 33; players++) {
        TournamentFixture fixture;
        fixture_open(&fixture, players, 0, "'system':'knockout'");
        play_out(&fixture, NULL);
        StandingRow *rows = compute_standings(&fixture.t);
        for (int i = 0; i < players; i++)
            assert_int_equal(rows[i].entrant, i);
        free(rows);
        tournament_free(&fixture.t);
    }
}

static void a_level_knockout_match_is_settled(void **state) {
    (void)state;
    TournamentFixture fixture;
    const char *level = "{'type':'result','round':1,'board':1,'results':['p2','p1']}";
    fixture_open(&fixture, 2, 0, "'system':'knockout','games':2");
    PAIR(&fixture);
    REJECTED(&fixture, "not-level", "{'type':'advance','round':1,'board':1,'player':'p2'}");
    ACCEPTED(&fixture, "%s", level);
    assert_int_equal(tournament_get_status(&fixture.t), TOURNAMENT_PLAYING);
    ACCEPTED(&fixture, "{'type':'result','round':1,'board':1,'results':['p2','p1','draw','p2']}");
    assert_int_equal(get_pairing_winner(&fixture.t, fixture.t.pairings), 1);
    ACCEPTED(&fixture, "%s", level);
    ACCEPTED(&fixture, "{'type':'advance','round':1,'board':1,'player':'p2'}");
    assert_string_equal(fixture_standings(&fixture), "1:p2=1 2:p1=1");
    tournament_free(&fixture.t);

    fixture_open(&fixture, 2, 0, "'system':'knockout','games':2,'tie':'seed'");
    PAIR(&fixture);
    ACCEPTED(&fixture, "%s", level);
    assert_string_equal(fixture_standings(&fixture), "1:p1=1 2:p2=1");
    tournament_free(&fixture.t);
}

static void a_thai_open_keeps_groups_and_teams_apart(void **state) {
    (void)state;
    TournamentFixture fixture;
    Random random = {1};
    fixture_open(
        &fixture, 16, 4,
        "'system':'groups','games':4,'knockoutGames':6,'scoring':'matches','points':{'win':3,"
        "'draw':1},'apart':true");
    assert_int_equal(count_planned_rounds(&fixture.t), 6);
    play_out(&fixture, &random);
    assert_int_equal(fixture.t.round_count, 6);
    StandingRow *rows = compute_standings(&fixture.t);
    const Entrant *entrants = fixture.t.entrants;
    for (int i = 0; i < 16; i++) {
        assert_int_equal(rows[i].wins + rows[i].draws + rows[i].losses, 12);
        assert_true(rows[i].points <= 9 * POINT);
        assert_int_equal(rows[i].progress > 0, rows[i].place <= 2);
    }
    for (const Pairing *each = fixture.t.pairings; each->round < 4; each++) {
        const Entrant *pair[] = {&entrants[each->players[0]], &entrants[each->players[1]]};
        assert_int_equal(pair[0]->group == pair[1]->group, each->round < 3);
        assert_string_not_equal(pair[0]->team, pair[1]->team);
    }
    free(rows);
    tournament_free(&fixture.t);
}

// 1 beats 2, 2 beats 3 and 4, 3 beats 1, and 4 draws with 1 and 3.
static void play_four(TournamentFixture *fixture, const char *settings) {
    const int winners[4][4] = {{0, 1, 3, 0}, {1, 0, 2, 2}, {3, 2, 0, 0}, {0, 2, 0, 0}};
    fixture_open(fixture, 4, 2, settings);
    while (tournament_get_status(&fixture->t) != TOURNAMENT_FINISHED) {
        PAIR(fixture);
        for (const Pairing *open = NULL; (open = find_open_pairing(&fixture->t));) {
            int winner = winners[open->players[0]][open->players[1]] - 1;
            fixture_enter(fixture, open, winner == NOBODY ? DRAWN : winner == open->players[1]);
        }
    }
}

static void tie_breaks_are_as_worked_by_hand(void **state) {
    (void)state;
    TournamentFixture fixture;
    play_four(&fixture,
              "'system':'round-robin','teams':2,'tieBreaks':['opponents','opponents-cut','"
              "head-to-head','beaten','wins','difference']");
    assert_string_equal(fixture_standings(&fixture), "1:p2=2 2:p3=1.5 3:p1=1.5 4:p4=1");
    const int64_t expected[4][TIE_BREAKS] = {{400, 300, 0, 250, 200, 100},
                                             {450, 350, 100, 200, 100, 0},
                                             {450, 350, 0, 250, 100, 0},
                                             {500, 350, 0, 150, 0, -100}};
    StandingRow *rows = compute_standings(&fixture.t);
    for (int i = 0; i < 4; i++)
        assert_memory_equal(rows[i].tie_breaks, expected[i], sizeof *expected);
    int team_count = 0;
    StandingRow *teams = compute_team_standings(&fixture.t, rows, &team_count);
    assert_int_equal(team_count, 2);
    assert_true(teams[0].points == 300 && teams[1].points == 300 && teams[1].rank == 1);
    free(teams);
    free(rows);
    ACCEPTED(&fixture, "{'type':'settings','settings':{'tieBreaks':['beaten']}}");
    assert_string_equal(fixture_standings(&fixture), "1:p2=2 2:p1=1.5 3:p3=1.5 4:p4=1");
    ACCEPTED(&fixture, "{'type':'settings','settings':{'tieBreaks':[]}}");
    assert_string_equal(fixture_standings(&fixture), "1:p2=2 2:p1=1.5 2:p3=1.5 4:p4=1");
    tournament_free(&fixture.t);
}

static void each_round_has_its_own_ballot(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 2, 0, "'ballots':true,'games':2,'rounds':64");
    bool drawn[200] = {false};
    for (int round = 0; round < 64; round++) {
        ACCEPTED(&fixture, "{'type':'pair','repeats':true}");
        int ballot = get_latest_round(&fixture.t)->ballot;
        assert_true(ballot > 0 && !drawn[ballot]);
        drawn[ballot] = true;
        ACCEPTED(&fixture, "{'type':'undo'}");
        ACCEPTED(&fixture, "{'type':'pair','repeats':true}");
        assert_int_equal(get_latest_round(&fixture.t)->ballot, ballot);
        fixture_play(&fixture, NULL);
    }
    tournament_free(&fixture.t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_robin_is_as_short_and_even_as_can_be),
        cmocka_unit_test(a_round_robin_makes_up_for_skips_and_latecomers),
        cmocka_unit_test(a_knockout_gives_byes_to_the_top_seeds),
        cmocka_unit_test(the_best_seeds_meet_last),
        cmocka_unit_test(a_level_knockout_match_is_settled),
        cmocka_unit_test(a_thai_open_keeps_groups_and_teams_apart),
        cmocka_unit_test(tie_breaks_are_as_worked_by_hand),
        cmocka_unit_test(each_round_has_its_own_ballot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
