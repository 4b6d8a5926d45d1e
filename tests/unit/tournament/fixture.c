#include "fixture.h"

static json_t *parse(Text *text) {
    for (char *quote = text->bytes; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(text->bytes, 0, NULL);
    assert_non_null(value);
    text_free(text);
    return value;
}

const char *fixture_command(TournamentFixture *fixture, const TournamentCommand *command) {
    CommandResult command_result = {0};
    Decision decision = tournament_decide(&fixture->t, command, &fixture->now, &command_result);
    if (decision == DECISION_APPEND)
        assert_true(tournament_apply(&fixture->t, command_result.event.bytes));
    text_free(&command_result.event);
    fixture->error = command_result.error;
    return decision == DECISION_REJECTED  ? fixture->error.code
           : decision == DECISION_EXPIRED ? "expired"
                                          : "";
}

void fixture_open(TournamentFixture *fixture, int players, int teams, const char *settings) {
    *fixture = (TournamentFixture){.now = {1800000000000, 1000}, .bearer = ORGANISER};
    Text text = {0};
    text_format(&text, "{%s%s'players':[", settings, *settings ? "," : "");
    for (int i = 0; i < players; i++)
        text_format(&text, "%s{'name':'P%d','team':'%.0d'}", i ? "," : "", i + 1,
                    teams ? i % teams + 1 : 0);
    text_append(&text, "]}");
    TournamentCommand command = {parse(&text), ORGANISER, .creates = true, .secret = {players}};
    assert_string_equal(fixture_command(fixture, &command), "");
    json_decref(command.body);
}

const char *fixture_send(TournamentFixture *fixture, const char *format, ...) {
    Text text = {0};
    va_list values;
    va_start(values, format);
    text_format_list(&text, format, values);
    va_end(values);
    TournamentCommand command = {parse(&text), fixture->bearer, fixture->key};
    const char *code = fixture_command(fixture, &command);
    json_decref(command.body);
    return code;
}

void fixture_enter(TournamentFixture *fixture, const Pairing *pairing, GameResult result) {
    Text list = {0};
    for (int game = 0; game <= pairing->count; game++) {
        GameResult each = game < pairing->count ? pairing->games[game].result : result;
        text_format(&list, "%s'%s'", game ? "," : "",
                    each < DRAWN    ? format_entrant_id(pairing->players[each]).text
                    : each == DRAWN ? "draw"
                                    : "none");
    }
    ACCEPTED(fixture, "{'type':'result','round':%d,'board':%d,'results':[%s]}", pairing->round + 1,
             get_board_number(&fixture->t, pairing), list.bytes);
    text_free(&list);
}

void fixture_play(TournamentFixture *fixture, Random *random) {
    for (const Pairing *open = NULL; (open = find_open_pairing(&fixture->t));)
        fixture_enter(fixture, open,
                      random ? random_below(random, 3) : open->players[1] < open->players[0]);
}

static Text shown;

const char *fixture_boards(const TournamentFixture *fixture) {
    const Round *round = get_latest_round(&fixture->t);
    text_clear(&shown);
    for (int i = 0; i < round->count; i++) {
        const int *players = fixture->t.pairings[round->first + i].players;
        text_format(&shown, "%s%d%.0d", i ? " " : "", players[0] + 1, -players[1] - 1);
    }
    return text_string(&shown);
}

const char *fixture_standings(const TournamentFixture *fixture) {
    StandingRow *rows = compute_standings(&fixture->t);
    text_clear(&shown);
    for (int i = 0; i < fixture->t.entrant_count; i++)
        text_format(&shown, "%s%d:p%d=%g", i ? " " : "", rows[i].rank, rows[i].entrant + 1,
                    (double)rows[i].points / POINT);
    free(rows);
    return text_string(&shown);
}
