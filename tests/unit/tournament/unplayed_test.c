// Byes, forfeits, no-shows and latecomers.
#include "fixture.h"

#include <stdio.h>

static StandingRow get_row(const TournamentFixture *fixture, int number) {
    StandingRow *rows = compute_standings(&fixture->t);
    const StandingRow *row = rows;
    while (row->entrant != number - 1)
        row++;
    StandingRow found = *row;
    free(rows);
    return found;
}

static int find_bye(const Tournament *t) {
    const Pairing *last = &t->pairings[t->pairing_count - 1];
    return is_bye(last) ? last->players[0] : NOBODY;
}

static void apply_json(TournamentFixture *fixture, json_t *event) {
    char *text = json_dumps(event, 0);
    assert_true(tournament_apply(&fixture->t, text));
    free(text);
    json_decref(event);
}

enum { FIDE_PLAYERS = 16, FIDE_ROUNDS = 5 };

static void replay_fide_round(TournamentFixture *fixture, char cells[FIDE_PLAYERS][8]) {
    json_t *boards = json_array();
    for (int i = 0; i < FIDE_PLAYERS; i++) {
        const char *cell = cells[i];
        if (!strcmp(cell, "--") || !strcmp(cell, "=BYE"))
            ACCEPTED(fixture, "{'type':'skip','player':'p%d','points':%s}", i + 1,
                     *cell == '=' ? "0.5" : "0");
        else if (!strcmp(cell, "+BYE") || cell[1] == 'W' || !strncmp(cell, "+F", 2))
            json_array_append_new(boards,
                                  json_pack("[ii]", i, (int)strtol(cell + 2, NULL, 10) - 1));
    }
    apply_json(fixture, json_pack("{ss so}", "type", "pair", "boards", boards));
    for (const Pairing *open = NULL; (open = find_open_pairing(&fixture->t));) {
        const char *cell = cells[open->players[0]];
        if (cell[1] == 'F')
            ACCEPTED(fixture, "{'type':'forfeit','round':%d,'board':%d,'absent':['p%d']}",
                     open->round + 1, get_board_number(&fixture->t, open), open->players[1] + 1);
        else
            fixture_enter(fixture, open, *cell == '=' ? DRAWN : *cell == '-');
    }
}

static void matches_fides_worked_swiss(void **state) {
    (void)state;
    FILE *file = fopen("../shared/data/fide-swiss.tsv", "r");
    if (!file)
        skip();
    char cells[FIDE_ROUNDS][FIDE_PLAYERS][8];
    char expected[FIDE_PLAYERS][3][8];
    assert_int_equal(fscanf(file, "%*[^\n]"), 0);
    for (int i = 0; i < FIDE_PLAYERS; i++)
        assert_int_equal(fscanf(file, "%*s %7s %7s %7s %7s %7s %7s %7s %7s", cells[0][i],
                                cells[1][i], cells[2][i], cells[3][i], cells[4][i], expected[i][0],
                                expected[i][1], expected[i][2]),
                         8);
    (void)fclose(file);
    TournamentFixture fixture;
    fixture_open(&fixture, FIDE_PLAYERS, 0, "'tieBreaks':['opponents','beaten']");
    for (int round = 0; round < FIDE_ROUNDS; round++)
        replay_fide_round(&fixture, cells[round]);
    for (int i = 0; i < FIDE_PLAYERS; i++) {
        StandingRow row = get_row(&fixture, i + 1);
        const int64_t actual[] = {row.points, row.tie_breaks[0], row.tie_breaks[1]};
        for (int column = 0; column < 3; column++)
            assert_int_equal(actual[column], (int64_t)(strtod(expected[i][column], NULL) * POINT));
    }
    tournament_free(&fixture.t);
}

// Round 1: 1 beats 3, 2 beats 4, and 5 has the bye. 4 withdraws and 2 takes a half-point bye.
// Round 2: 1 beats 5, and 3 has the bye.
static void an_unplayed_round_counts_as_a_dummy_opponent(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 5, 0, "'tieBreaks':['opponents','opponents-cut','beaten','minor']");
    PAIR(&fixture);
    fixture_play(&fixture, NULL);
    ACCEPTED(&fixture, "{'type':'withdraw','player':'p4'}");
    REJECTED(&fixture, "bad-points", "{'type':'skip','player':'p2','points':2}");
    ACCEPTED(&fixture, "{'type':'skip','player':'p2','points':0.5}");
    PAIR(&fixture);
    ACCEPTED(&fixture, "{'type':'undo'}");
    assert_int_equal(get_row(&fixture, 2).points, 100);
    PAIR(&fixture);
    assert_string_equal(fixture_boards(&fixture), "5-1 3");
    fixture_play(&fixture, NULL);
    const int64_t expected[5][4] = {{200, 100, 200, 600},
                                    {200, 50, 125, 400},
                                    {300, 200, 100, 300},
                                    {150, 150, 0, 0},
                                    {300, 200, 100, 300}};
    for (int i = 0; i < 5; i++) {
        StandingRow row = get_row(&fixture, i + 1);
        assert_memory_equal(row.tie_breaks, expected[i], sizeof *expected);
    }
    assert_int_equal(get_row(&fixture, 2).points, 150);
    tournament_free(&fixture.t);
}

static void the_bye_has_its_own_value(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 3, 0, "'points':{'bye':0.5}");
    PAIR(&fixture);
    assert_int_equal(get_row(&fixture, 3).points, 50);
    tournament_free(&fixture.t);
}

static void the_bye_avoids_forfeit_winners_and_latecomers(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        TournamentFixture fixture;
        fixture_open(&fixture, 12, 0, "'rounds':5");
        PAIR(&fixture);
        assert_int_equal(fixture.t.pairings[5].players[0], 11);
        ACCEPTED(&fixture, "{'type':'forfeit','round':1,'board':6,'absent':['p6']}");
        ACCEPTED(&fixture, "{'type':'add','name':'Late'}");
        for (int round = 2; round <= 5; round++) {
            fixture_play(&fixture, &random);
            PAIR(&fixture);
            assert_in_range(find_bye(&fixture.t), 0, 10);
        }
        tournament_free(&fixture.t);
    }
}

// p1 and p2 have had opposite colors only if the forfeit is ignored.
static void a_forfeit_does_not_count_for_color(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 4, 0, "");
    PAIR(&fixture);
    assert_string_equal(fixture_boards(&fixture), "1-3 4-2");
    ACCEPTED(&fixture, "{'type':'forfeit','round':1,'board':1,'absent':['p3']}");
    ACCEPTED(&fixture, "{'type':'result','round':1,'board':2,'results':['p4']}");
    PAIR(&fixture);
    assert_string_equal(fixture_boards(&fixture), "1-4 2-3");
    tournament_free(&fixture.t);
}

static void nobody_advances_from_a_match_that_both_miss(void **state) {
    (void)state;
    for (int withdraws = 0; withdraws < 2; withdraws++) {
        TournamentFixture fixture;
        fixture_open(&fixture, 8, 0, "'system':'knockout','thirdPlace':true");
        PAIR(&fixture);
        fixture_play(&fixture, NULL);
        for (int i = 0; i < 2 * withdraws; i++)
            ACCEPTED(&fixture, "{'type':'withdraw','player':'p%d'}", i ? 4 : 1);
        PAIR(&fixture);
        if (!withdraws)
            ACCEPTED(&fixture, "{'type':'forfeit','round':2,'board':1,'absent':['p1','p4']}");
        fixture_play(&fixture, NULL);
        PAIR(&fixture);
        assert_string_equal(fixture_boards(&fixture), "2");
        assert_int_equal(tournament_get_status(&fixture.t), TOURNAMENT_FINISHED);
        assert_string_equal(fixture_standings(&fixture),
                            "1:p2=2 2:p3=1 3:p1=1 3:p4=1 5:p5=0 5:p6=0 5:p7=0 5:p8=0");
        tournament_free(&fixture.t);
    }
}

static void a_no_show_is_marked(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 4, 0, "");
    PAIR(&fixture);
    ACCEPTED(&fixture, "{'type':'forfeit','round':1,'board':1,'absent':['p3']}");
    fixture_play(&fixture, NULL);
    for (int number = 1; number <= 4; number++)
        assert_int_equal(get_row(&fixture, number).is_no_show, number == 3);
    tournament_free(&fixture.t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_fides_worked_swiss),
        cmocka_unit_test(an_unplayed_round_counts_as_a_dummy_opponent),
        cmocka_unit_test(the_bye_has_its_own_value),
        cmocka_unit_test(the_bye_avoids_forfeit_winners_and_latecomers),
        cmocka_unit_test(a_forfeit_does_not_count_for_color),
        cmocka_unit_test(nobody_advances_from_a_match_that_both_miss),
        cmocka_unit_test(a_no_show_is_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
