#include "fixture.h"

static void nobody_overwrites_what_they_have_not_seen(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 4, 0, "");
    PAIR(&fixture);
    ACCEPTED(&fixture, "{'type':'result','round':1,'board':1,'results':['p1'],'seq':2}");
    ACCEPTED(&fixture, "{'type':'result','round':1,'board':2,'results':['p2'],'seq':2}");
    ACCEPTED(&fixture, "{'type':'result','round':1,'board':1,'results':['p1'],'seq':2}");
    assert_int_equal(fixture.t.seq, 4);
    REJECTED(&fixture, "changed", "{'type':'result','round':1,'board':1,'results':['p3'],'seq':2}");
    REJECTED(&fixture, "changed", "{'type':'forfeit','round':1,'board':1,'absent':['p1'],'seq':2}");
    ACCEPTED(&fixture, "{'type':'result','round':1,'board':1,'results':['p3'],'seq':3}");
    ACCEPTED(&fixture, "{'type':'rename','player':'p1','name':'Ann','seq':2}");
    REJECTED(&fixture, "changed", "{'type':'rename','player':'p1','name':'Anne','seq':2}");
    tournament_free(&fixture.t);
}

static void a_retry_changes_nothing(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 4, 0, "");
    fixture.key = "first";
    ACCEPTED(&fixture, "{'type':'add','name':'Ann'}");
    ACCEPTED(&fixture, "{'type':'add','name':'Ann','seq':2}");
    REJECTED(&fixture, "key-reused", "{'type':'add','name':'Ben'}");
    fixture.key = "second";
    PAIR(&fixture);
    fixture.key = NULL;
    fixture_play(&fixture, NULL);
    fixture.key = "second";
    PAIR(&fixture);
    assert_true(fixture.t.entrant_count == 5 && fixture.t.round_count == 1);
    tournament_free(&fixture.t);
}

static void each_token_does_only_its_own_part(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 4, 0, "");
    const char *labels[] = {"join", "p2", "helper"};
    const char *actions[] = {"{'type':'join','name':'Ann'}", "{'type':'withdraw','player':'p2'}",
                             "{'type':'result','round':1,'board':1,'results':['draw']}"};
    for (int i = 0; i < 3; i++) {
        Token token = tournament_derive_token(&fixture.t, labels[i]);
        fixture.bearer = ORGANISER;
        if (i == 2)
            PAIR(&fixture);
        fixture.bearer = token.text;
        ACCEPTED(&fixture, "%s", actions[i]);
        REJECTED(&fixture, "not-allowed", "%s", actions[i == 1 ? 2 : 1]);
        REJECTED(&fixture, "not-allowed", "{'type':'withdraw','player':'p1'}");
        REJECTED(&fixture, "not-allowed", "{'type':'pair'}");
        token.text[strlen(token.text) - 1] = '\0';
        REJECTED(&fixture, "bad-token", "%s", actions[i]);
    }
    fixture.bearer = ORGANISER;
    REJECTED(&fixture, "bad-request", "{'type':'played','round':1,'board':2}");
    REJECTED(&fixture, "bad-request", "{'type':'pair','boards':[]}");
    tournament_free(&fixture.t);
}

static void handles_latecomers_swaps_and_withdrawals(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 5, 0, "'points':{'win':3,'draw':2,'loss':1}");
    PAIR(&fixture);
    assert_string_equal(fixture_boards(&fixture), "1-3 4-2 5");
    ACCEPTED(&fixture, "{'type':'add','name':'Late'}");
    ACCEPTED(&fixture, "{'type':'swap','players':['p5','p6']}");
    ACCEPTED(&fixture, "{'type':'swap','players':['p3','p2']}");
    assert_string_equal(fixture_boards(&fixture), "1-2 4-3 5-6");
    ACCEPTED(&fixture, "{'type':'forfeit','round':1,'board':1,'absent':['p1']}");
    REJECTED(&fixture, "has-results", "{'type':'undo'}");
    REJECTED(&fixture, "results-missing", "{'type':'pair'}");
    REJECTED(&fixture, "not-on-board", "{'type':'result','round':1,'board':2,'results':['p1']}");
    REJECTED(&fixture, "too-many-results",
             "{'type':'result','round':1,'board':2,'results':['p3','p3']}");
    fixture_play(&fixture, NULL);
    assert_string_equal(fixture_standings(&fixture), "1:p2=3 2:p3=3 2:p5=3 4:p4=1 4:p6=1 6:p1=0");
    ACCEPTED(&fixture, "{'type':'withdraw','player':'p1'}");
    ACCEPTED(&fixture, "{'type':'skip','player':'p2'}");
    for (int attempt = 0; attempt < 2; attempt++) {
        PAIR(&fixture);
        assert_string_equal(fixture_boards(&fixture), "3-5 6-4");
        if (!attempt)
            ACCEPTED(&fixture, "{'type':'undo','round':2}");
    }
    REJECTED(&fixture, "met-before", "{'type':'swap','players':['p5','p4']}");
    ACCEPTED(&fixture, "{'type':'result','round':1,'board':2,'results':['draw']}");
    assert_string_equal(fixture_standings(&fixture), "1:p2=3 2:p5=3 3:p3=2 3:p4=2 5:p6=1 6:p1=0");
    tournament_free(&fixture.t);
}

static void ask_at_random(TournamentFixture *fixture, Random *random) {
    const Tournament *t = &fixture->t;
    int first = 1 + (int)random_below(random, t->entrant_count);
    int second = 1 + (int)random_below(random, t->entrant_count);
    const Pairing *pairing =
        t->pairing_count
            ? &t->pairings[t->pairing_count - 1 -
                           random_below(random, t->pairing_count < 9 ? t->pairing_count : 9)]
            : NULL;
    int kind = (int)random_below(random, pairing ? 16 : 6);
    const char *const simple[] = {"withdraw", "rejoin", "skip"};
    if (kind < 3) {
        fixture_send(fixture, "{'type':'%s','player':'p%d'}", simple[kind], first);
    } else if (kind == 3) {
        fixture_send(fixture, "{'type':'add','name':'Late','team':'%d'}", first % 4);
    } else if (kind < 6) {
        fixture_send(fixture, "{'type':'pair','repeats':true}");
    } else if (kind < 9) {
        fixture_send(fixture, "{'type':'swap','players':['p%d','p%d']}", first, second);
    } else if (kind == 9) {
        fixture_send(fixture, "{'type':'undo'}");
    } else if (kind < 14) {
        const char *const forms[][3] = {{"forfeit", "absent':['", "']"},
                                        {"advance", "player':'", "'"},
                                        {"result", "results':['", "']"},
                                        {"result", "results':['none','", "']"}};
        const char *const *form = forms[kind - 10];
        fixture_send(fixture, "{'type':'%s','round':%d,'board':%d,'%sp%d%s}", form[0],
                     pairing->round + 1, get_board_number(t, pairing), form[1],
                     pairing->players[first % 2] + 1, form[2]);
    } else {
        fixture_play(fixture, random);
    }
}

static void assert_invariants(const Tournament *t) {
    for (const Round *round = t->rounds; round < t->rounds + t->round_count; round++)
        for (const Pairing *each = &t->pairings[round->first];
             each < &t->pairings[round->first + round->count]; each++) {
            assert_int_not_equal(each->players[0], each->players[1]);
            for (int which = 0; which < 2 - is_bye(each); which++)
                assert_ptr_equal(find_pairing(t, round, each->players[which]), each);
            bool in_play =
                each->online && round == get_latest_round(t) && !pairing_is_over(t, each);
            assert_int_equal(*each->room.text != 0, in_play);
        }
}

static void assert_view_adds_up(const Tournament *t) {
    Text text = {0};
    text_append(&text, "{");
    view_tournament(&text, t, "id");
    text_append(&text, "}");
    json_t *view = json_loads(text.bytes, 0, NULL);
    StandingRow *rows = compute_standings(t);
    for (int i = 0; i < t->entrant_count; i++) {
        const json_t *row = json_array_get(json_object_get(view, "standings"), i);
        assert_non_null(row);
        assert_true(json_number_value(json_object_get(row, "points")) ==
                    (double)rows[i].points / POINT);
    }
    free(rows);
    json_decref(view);
    text_free(&text);
}

// Whatever was done to it, an event can be shown, and can be played to its end.
static void no_sequence_of_actions_blocks_an_event(void **state) {
    (void)state;
    const char *const formats[] = {"'rounds':4,'points':{'draw':0.35}",
                                   "'system':'round-robin'",
                                   "'system':'groups','groups':2,'thirdPlace':true",
                                   "'system':'knockout','games':2,'thirdPlace':true",
                                   "'rounds':2,'qualifiers':4,'tie':'play-off'",
                                   "'teamBoards':2,'rounds':3",
                                   "'teamBoards':2,'system':'round-robin'"};
    for (uint64_t seed = 0; seed < 175; seed++) {
        Random random = {seed};
        TournamentFixture fixture;
        fixture_open(&fixture, 4 + (int)random_below(&random, 6), 3, formats[seed % 7]);
        if (seed % 3 == 0)
            ACCEPTED(&fixture, "{'type':'settings','settings':{'venue':'online'}}");
        for (int step = 0; step < 40; step++) {
            ask_at_random(&fixture, &random);
            assert_invariants(&fixture.t);
        }
        assert_view_adds_up(&fixture.t);
        for (int i = 0; i < fixture.t.entrant_count; i++)
            fixture_send(&fixture, "{'type':'rejoin','player':'p%d'}", i + 1);
        for (fixture_play(&fixture, &random);
             tournament_get_status(&fixture.t) != TOURNAMENT_FINISHED;
             fixture_play(&fixture, &random))
            ACCEPTED(&fixture, "{'type':'pair','repeats':true}");
        assert_invariants(&fixture.t);
        tournament_free(&fixture.t);
    }
}

static void a_removed_entrant_frees_a_slot_and_loses_the_token(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, TOURNAMENT_MAX_PLAYERS, 0, "");
    Token removed = tournament_derive_token(&fixture.t, "p7");
    REJECTED(&fixture, "too-many-entrants", "{'type':'add','name':'Ann'}");
    ACCEPTED(&fixture, "{'type':'remove','players':['p7','p8']}");
    ACCEPTED(&fixture, "{'type':'remove','player':'p7'}");
    ACCEPTED(&fixture, "{'type':'add','name':'Ann'}");
    assert_string_equal(fixture.t.entrants[6].name, "Ann");
    assert_int_equal(count_players(&fixture.t), TOURNAMENT_MAX_PLAYERS - 1);
    assert_int_equal(tournament_identify_sender(&fixture.t, removed.text, NULL).role, ROLE_VISITOR);
    tournament_free(&fixture.t);
}

// Each permitted field of each action is given a value of the wrong type, beside valid ones.
static void no_action_stores_an_unvalidated_field(void **state) {
    (void)state;
    const char *const actions[] = {"'type':'add','players':[{'name':'Ann'}]",
                                   "'type':'add','name':'Ann'",
                                   "'type':'rename','player':'p1'",
                                   "'type':'remove','player':'p5'",
                                   "'type':'remove','players':['p5']",
                                   "'type':'result','round':1,'board':1,'results':['draw']",
                                   "'type':'forfeit','round':1,'board':1,'absent':['p1']",
                                   "'type':'swap','players':['p1','p2']",
                                   "'type':'undo'",
                                   "'type':'clock'",
                                   "'type':'skip','player':'p1'",
                                   "'type':'venue','round':1,'board':1,'venue':'online'",
                                   "'type':'replace-link','link':'join'",
                                   "'type':'play-off','players':['p1']",
                                   "'type':'finish'"};
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        char type[16];
        (void)snprintf(type, sizeof type, "%.*s", (int)strcspn(actions[i] + 8, "'"),
                       actions[i] + 8);
        // The last pass adds no field, and must be accepted.
        for (const char *const *field = find_action(type)->fields;; field++) {
            TournamentFixture fixture;
            fixture_open(&fixture, 4, 0, "");
            PAIR(&fixture);
            ACCEPTED(&fixture, "{'type':'add','name':'Late'}");
            if (*field)
                fixture_send(&fixture, "{%s,'%s':[{'junk':1}]}", actions[i], *field);
            else
                ACCEPTED(&fixture, "{%s}", actions[i]);
            char *log = json_dumps(fixture.t.log, 0);
            assert_null(strstr(log, "junk"));
            free(log);
            tournament_free(&fixture.t);
            if (!*field)
                break;
        }
    }
}

static void rounds_return_to_automatic_and_an_open_event_can_finish(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 16, 0, "'rounds':2,'venue':'online'");
    PAIR(&fixture);
    ACCEPTED(&fixture, "{'type':'settings','settings':{'rounds':null}}");
    assert_int_equal(count_planned_rounds(&fixture.t), 5);
    ACCEPTED(&fixture, "{'type':'finish'}");
    assert_int_equal(tournament_get_status(&fixture.t), TOURNAMENT_FINISHED);
    assert_string_equal(fixture.t.pairings->room.text, "");
    ACCEPTED(&fixture, "{'type':'resume'}");
    assert_string_not_equal(fixture.t.pairings->room.text, "");
    tournament_free(&fixture.t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_overwrites_what_they_have_not_seen),
        cmocka_unit_test(a_retry_changes_nothing),
        cmocka_unit_test(each_token_does_only_its_own_part),
        cmocka_unit_test(handles_latecomers_swaps_and_withdrawals),
        cmocka_unit_test(a_removed_entrant_frees_a_slot_and_loses_the_token),
        cmocka_unit_test(no_action_stores_an_unvalidated_field),
        cmocka_unit_test(rounds_return_to_automatic_and_an_open_event_can_finish),
        cmocka_unit_test(no_sequence_of_actions_blocks_an_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
