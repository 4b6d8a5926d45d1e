// The state is written as text, with no JSON tree in between, because a large event has tens of
// thousands of values.
#include "domain/tournament/view.h"

#include "domain/tournament/decide.h"
#include "domain/tournament/results.h"

#include <stdlib.h>

static void write_number_or_null(JsonWriter *json, const char *key, int64_t number) {
    if (number)
        json_write_number(json, key, number);
    else
        json_write_null(json, key);
}

static void write_entrant(JsonWriter *json, const char *key, int entrant) {
    json_write_string(json, key, entrant == NOBODY ? NULL : format_entrant_id(entrant).text);
}

void write_score(JsonWriter *json, const char *key, int64_t hundredths) {
    json_write_number(json, key, hundredths / POINT);
    int part = (int)(hundredths % POINT); // only a game difference can be negative, and it is whole
    if (part)
        text_format(json->text, part % 10 ? ".%02d" : ".%d", part % 10 ? part : part / 10);
}

static void write_division(JsonWriter *json, const Tournament *t, int division) {
    if (t->settings.division_count)
        json_write_string(json, "division", t->settings.divisions[division]);
}

// `next_board` is the entrant's board in the team's next line-up, from 1, or 0.
static void write_player(JsonWriter *json, const Tournament *t, int index, int next_board) {
    const Entrant *entrant = &t->entrants[index];
    json_open_object(json, NULL);
    write_entrant(json, "id", index);
    json_write_string(json, "name", entrant->name);
    json_write_string(json, "team", entrant->team);
    json_write_string(json, "account", entrant->player);
    write_number_or_null(json, "group",
                         t->settings.system == SYSTEM_GROUPS ? entrant->group + 1 : 0);
    json_write_bool(json, "withdrawn", entrant->withdrawn);
    json_write_bool(json, "skipping", entrant->skipping);
    if (entrant->skipping && entrant->skip_points)
        write_score(json, "skipPoints", entrant->skip_points);
    write_division(json, t, entrant->division);
    if (t->settings.team_boards) {
        json_write_number(json, "boardOrder", entrant->board_order);
        write_number_or_null(json, "nextBoard", next_board);
    }
    json_close_object(json);
}

static void write_players(JsonWriter *json, const Tournament *t) {
    int next_boards[TOURNAMENT_MAX_PLAYERS] = {0};
    for (int team = 0; team < t->team_count; team++) {
        int line_up[TOURNAMENT_MAX_TEAM_BOARDS];
        for (int board = select_line_up(t, team, line_up); board > 0; board--)
            next_boards[line_up[board - 1]] = board;
    }
    json_open_array(json, "players");
    for (int i = 0; i < t->entrant_count; i++)
        if (!t->entrants[i].removed)
            write_player(json, t, i, next_boards[i]);
    json_close_array(json);
}

static void write_next_play_off(JsonWriter *json, const Tournament *t, const Pairing *pairing) {
    PlayOffGame game = get_play_off_game(t, pairing, pairing->count);
    if (!game.number || pairing_is_over(t, pairing))
        return;
    json_open_object(json, "playOff");
    json_write_number(json, "game", game.number);
    write_entrant(json, "drawLoser",
                  game.draw_loser == NOBODY ? NOBODY : pairing->players[game.draw_loser]);
    json_write_number(json, "seconds", game.clock.seconds);
    json_write_number(json, "increment", game.clock.increment);
    json_close_object(json);
}

static void write_games(JsonWriter *json, const Pairing *pairing) {
    const char *last_room = NULL;
    bool forfeit = false;
    bool has_scoresheet = false;
    json_open_array(json, "results");
    for (int game = 0; game < pairing->count; game++) {
        const json_t *played = pairing->games[game].played;
        json_write_string(json, NULL, format_result(pairing, game).text);
        forfeit |= pairing->games[game].forfeit;
        has_scoresheet |= has_type(played, "scoresheet");
        last_room = get_text(played, "room") ? get_text(played, "room") : last_room;
    }
    json_close_array(json);
    json_write_string(json, "room", *pairing->room.text ? pairing->room.text : last_room);
    json_write_bool(json, "forfeit", forfeit);
    if (!has_scoresheet)
        return;
    json_open_array(json, "scoresheets");
    for (int game = 0; game < pairing->count; game++)
        if (has_type(pairing->games[game].played, "scoresheet"))
            json_write_number(json, NULL, game + 1);
    json_close_array(json);
}

void write_pairing(JsonWriter *json, const Tournament *t, const Pairing *pairing) {
    bool knockout = t->rounds[pairing->round].knockout;
    int winner = get_pairing_winner(t, pairing);
    json_open_object(json, NULL);
    json_write_number(json, "board", get_board_number(t, pairing));
    write_entrant(json, "black", pairing->players[0]);
    write_entrant(json, "red", pairing->players[1]);
    write_games(json, pairing);
    json_write_bool(json, "online", pairing->online);
    json_write_bool(json, "over", pairing_is_over(t, pairing));
    write_entrant(json, "winner", knockout ? winner : NOBODY);
    write_entrant(json, "wonBy", winner);
    if (knockout || t->settings.team_boards)
        json_write_number(json, "slot", pairing->slot + 1);
    json_open_array(json, "score");
    for (int which = 0; which < 2; which++)
        write_score(json, NULL,
                    POINT * count_results(pairing, (GameResult)which) +
                        POINT / 2 * count_results(pairing, DRAWN));
    json_close_array(json);
    json_open_array(json, "points");
    write_score(json, NULL, get_pairing_points(t, pairing, 0));
    write_score(json, NULL, is_bye(pairing) ? 0 : get_pairing_points(t, pairing, 1));
    json_close_array(json);
    write_next_play_off(json, t, pairing);
    json_close_object(json);
}

static const Entrant *find_team_member(const Tournament *t, int team_index) {
    for (int i = 0; i < t->entrant_count; i++)
        if (!t->entrants[i].removed && t->entrants[i].team_index == team_index)
            return &t->entrants[i];
    return NULL;
}

void write_team_match(JsonWriter *json, const Tournament *t, const TeamMatch *match) {
    int number = 1;
    while (match - number >= t->matches && (match - number)->round == match->round)
        number++;
    json_open_object(json, NULL);
    json_write_number(json, "number", number);
    json_open_array(json, "teams");
    for (int which = 0; which < 2; which++) {
        const Entrant *member = find_team_member(t, match->teams[which]);
        json_write_string(json, NULL, member ? member->team : NULL);
    }
    json_close_array(json);
    json_write_number(json, "firstBoard", match->first - t->rounds[match->round].first + 1);
    json_write_number(json, "boardCount", match->count);
    json_open_array(json, "gamePoints");
    for (int which = 0; which < 2; which++)
        write_score(json, NULL, get_game_points(t, match, which));
    json_close_array(json);
    json_close_object(json);
}

static void write_round(JsonWriter *json, const Tournament *t, int index) {
    const Round *round = &t->rounds[index];
    json_open_object(json, NULL);
    json_write_number(json, "games", get_round_game_count(t, round));
    json_write_bool(json, "knockout", round->knockout);
    json_write_bool(json, "final", round->last);
    json_write_number(json, "slotCount", round->slot_count);
    if (round->opening) {
        json_open_object(json, "ballot");
        json_write_number(json, "number", round->ballot);
        json_write_string(json, "moves", round->opening);
        json_close_object(json);
    } else {
        json_write_null(json, "ballot");
    }
    json_write_number(json, "startedAt", round->started_at);
    write_number_or_null(json, "endsAt", round->ends_at);
    json_open_array(json, "pairings");
    for (int i = 0; i < round->count; i++)
        write_pairing(json, t, &t->pairings[round->first + i]);
    json_close_array(json);
    json_open_array(json, "matches");
    for (int i = 0; i < t->match_count; i++)
        if (t->matches[i].round == index)
            write_team_match(json, t, &t->matches[i]);
    json_close_array(json);
    json_open_object(json, "skips");
    for (int i = 0; i < t->skip_count; i++)
        if (t->skips[i].round == index && t->skips[i].points)
            write_score(json, format_entrant_id(t->skips[i].entrant).text, t->skips[i].points);
    json_close_object(json);
    json_close_object(json);
}

static void write_tie_breaks(JsonWriter *json, const StandingRow *row, int count) {
    json_open_array(json, "tieBreaks");
    for (int i = 0; i < count; i++)
        write_score(json, NULL, row->tie_breaks[i]);
    json_close_array(json);
}

void write_place(JsonWriter *json, const char *key, const StandingRow *row) {
    write_number_or_null(json, key, row->group == NOBODY ? 0 : row->place);
}

static void write_standing(JsonWriter *json, const Tournament *t, const StandingRow *row) {
    json_open_object(json, NULL);
    write_entrant(json, "player", row->entrant);
    json_write_number(json, "rank", row->rank);
    write_score(json, "points", row->points);
    write_tie_breaks(json, row, t->settings.tie_break_count);
    write_place(json, "place", row);
    json_write_number(json, "wins", row->wins);
    json_write_number(json, "draws", row->draws);
    json_write_number(json, "losses", row->losses);
    if (row->is_no_show)
        json_write_bool(json, "noShow", true);
    json_close_object(json);
}

void write_team_standing(JsonWriter *json, const Tournament *t, const StandingRow *row) {
    json_open_object(json, NULL);
    json_write_string(json, "team", t->entrants[row->entrant].team);
    json_write_number(json, "rank", row->rank);
    write_score(json, "points", row->points);
    json_write_number(json, "players", row->member_count);
    if (t->settings.team_boards) {
        write_division(json, t, row->division);
        write_tie_breaks(json, row, TEAM_TIE_BREAK_COUNT);
    }
    json_close_object(json);
}

static void write_standings(JsonWriter *json, const Tournament *t) {
    int team_count = 0;
    StandingRow *rows = compute_standings(t);
    StandingRow *teams = rows ? compute_team_standings(t, rows, &team_count) : NULL;
    json->text->failed |= !teams;
    json_open_array(json, "standings");
    for (int i = 0; rows && i < t->entrant_count; i++)
        if (!t->entrants[rows[i].entrant].removed)
            write_standing(json, t, &rows[i]);
    json_close_array(json);
    json_open_array(json, "teamStandings");
    for (int i = 0; teams && i < team_count; i++)
        write_team_standing(json, t, &teams[i]);
    json_close_array(json);
    free(rows);
    free(teams);
}

void write_progress(JsonWriter *json, const Tournament *t) {
    int64_t deadline = tournament_get_deadline(t);
    json_write_number(json, "seq", t->seq);
    json_write_string(json, "status", tournament_get_status_name(t));
    json_write_number(json, "plannedRounds", count_planned_rounds(t));
    write_number_or_null(json, "nextRoundAt",
                         deadline ? t->played_at + deadline - 1 - t->played_clock : 0);
}

void view_tournament(Text *text, const Tournament *t, const char *id) {
    JsonWriter *json = &(JsonWriter){text};
    json_write_string(json, "id", id);
    write_progress(json, t);
    json_write_bool(json, "endedEarly", t->ended);
    write_players(json, t);
    json_open_array(json, "rounds");
    for (int i = 0; i < t->round_count; i++)
        write_round(json, t, i);
    json_close_array(json);
    write_standings(json, t);
}

json_t *view_sender(const Tournament *t, Sender sender) {
    json_t *tokens = sender.role == ROLE_ORGANISER
                         ? json_pack("{ss ss}", "helper", tournament_derive_token(t, "helper").text,
                                     "join", tournament_derive_token(t, "join").text)
                         : NULL;
    for (int i = 0; tokens && i < t->entrant_count; i++) {
        EntrantId id = format_entrant_id(i);
        if (!t->entrants[i].removed)
            json_object_set_new(tokens, id.text,
                                json_string(tournament_derive_token(t, id.text).text));
    }
    return json_pack("{ss so so?}", "role", get_role_name(sender.role), "player",
                     entrant_to_json(sender.entrant), "tokens", tokens);
}
