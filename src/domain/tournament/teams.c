#include "domain/tournament/teams.h"

#include <stdlib.h>
#include <string.h>

enum { GAME_POINTS_COLUMN = 1, MINOR_COLUMN = 3 };

int get_game_points(const Tournament *t, const TeamMatch *match, int which) {
    int points = 0;
    for (int i = match->first; i < match->first + match->count; i++) {
        const Pairing *pairing = &t->pairings[i];
        for (int side = 0; side < 2 - is_bye(pairing); side++)
            if (t->entrants[pairing->players[side]].team_index == match->teams[which])
                points += get_pairing_points(t, pairing, side);
    }
    return points;
}

// A finished match becomes one game, won on game points.
static Pairing project_match(const Tournament *t, const TeamMatch *match) {
    Pairing projected = {{match->teams[0], match->teams[1]}, match->round, .chosen = NOBODY};
    bool forfeit = true;
    for (int i = match->first; i < match->first + match->count; i++) {
        if (!pairing_is_over(t, &t->pairings[i]))
            return projected;
        forfeit = forfeit && (is_bye(&t->pairings[i]) || pairing_is_forfeited(&t->pairings[i]));
    }
    if (is_bye(&projected))
        return projected;
    int first = get_game_points(t, match, 0);
    int second = get_game_points(t, match, 1);
    GameResult level = forfeit && !first ? LOST_BY_BOTH : DRAWN;
    GameResult result = first == second ? level : (GameResult)(second > first);
    projected.games[projected.count++] = (PairingGame){result, forfeit && result != DRAWN};
    return projected;
}

static void project_entrants(const Tournament *t, Entrant *teams) {
    for (int i = 0; i < t->team_count; i++)
        teams[i] = (Entrant){"", "", .group = NOBODY, .withdrawn = true, .removed = true};
    bool has_player[TOURNAMENT_MAX_PLAYERS] = {0};
    for (const Entrant *member = t->entrants; member < t->entrants + t->entrant_count; member++) {
        if (member->removed)
            continue;
        Entrant *team = &teams[member->team_index];
        has_player[member->team_index] |= !member->withdrawn && !member->skipping;
        team->removed = false;
        team->withdrawn &= member->withdrawn;
        team->skipping = !team->withdrawn && !has_player[member->team_index];
        team->is_starter |= member->is_starter;
        team->division = member->division;
        team->group = member->group == NOBODY ? team->group : member->group;
    }
}

bool project_teams(const Tournament *t, Tournament *teams) {
    *teams = (Tournament){
        .version = TOURNAMENT_VERSION,
        .settings = {.system = t->settings.system,
                     .games = 1,
                     .win = 2 * POINT,
                     .draw = POINT,
                     .bye = BYE_AS_WIN,
                     .tie_breaks = {TIE_HEAD_TO_HEAD, TIE_GIVEN, TIE_SONNEBORN_BERGER, TIE_GIVEN},
                     .tie_break_count = TEAM_TIE_BREAK_COUNT,
                     .rounds = t->settings.rounds,
                     .division_count = t->settings.division_count},
        .entrants = calloc(t->team_count + 1, sizeof(Entrant)),
        .entrant_count = t->team_count,
        .pairings = calloc(t->match_count + 1, sizeof(Pairing)),
        .pairing_count = t->match_count,
        .round_count = t->round_count};
    if (!teams->entrants || !teams->pairings)
        return false;
    project_entrants(t, teams->entrants);
    for (int i = 0; i < t->match_count; i++) {
        Round *round = &teams->rounds[t->matches[i].round];
        if (!round->count++)
            round->first = i;
        teams->pairings[i] = project_match(t, &t->matches[i]);
    }
    return true;
}

static int compare_line_up_order(const Entrant *first, const Entrant *second) {
    return first->line_up_order != second->line_up_order
               ? first->line_up_order - second->line_up_order
               : first->board_order - second->board_order;
}

static int compare_board_order(const Entrant *first, const Entrant *second) {
    return first->board_order - second->board_order;
}

// Inserts `entrant` after `count` sorted ones.
static void insert_sorted(const Tournament *t, int *players, int count, int entrant,
                          int (*compare)(const Entrant *, const Entrant *)) {
    for (; count && compare(&t->entrants[entrant], &t->entrants[players[count - 1]]) < 0; count--)
        players[count] = players[count - 1];
    players[count] = entrant;
}

int select_line_up(const Tournament *t, int team_index, int *players) {
    int selected[TOURNAMENT_MAX_TEAM_BOARDS + 1];
    int count = 0;
    for (int i = 0; i < t->entrant_count; i++) {
        const Entrant *member = &t->entrants[i];
        if (member->team_index != team_index || member->withdrawn || member->skipping)
            continue;
        insert_sorted(t, selected, count, i, compare_line_up_order);
        count += count < t->settings.team_boards;
    }
    for (int i = 0; i < count; i++)
        insert_sorted(t, players, i, selected[i],
                      t->settings.free_line_up ? compare_line_up_order : compare_board_order);
    return count;
}

static StandingRow *rank_team_event(const Tournament *t, const StandingRow *standings, int *count) {
    Tournament teams;
    StandingRow *totals = calloc(t->team_count + 1, sizeof *totals);
    bool allocated = project_teams(t, &teams) && totals;
    for (int i = 0; allocated && i < t->entrant_count && standings[i].exclusion < 2; i++) {
        const StandingRow *row = &standings[i];
        StandingRow *total = &totals[t->entrants[row->entrant].team_index];
        if (!total->member_count++ || row->entrant < total->entrant)
            total->entrant = row->entrant;
        total->tie_breaks[GAME_POINTS_COLUMN] += row->points;
        total->tie_breaks[MINOR_COLUMN] += get_minor_score(row);
    }
    StandingRow *rows = allocated ? compute_standings_with(&teams, totals) : NULL;
    for (*count = 0; rows && *count < t->team_count && !rows[*count].exclusion; ++*count) {
        const StandingRow *total = &totals[rows[*count].entrant];
        rows[*count].entrant = total->entrant;
        rows[*count].member_count = total->member_count;
    }
    tournament_free(&teams);
    free(totals);
    return rows;
}

static int compare_points_then_place(const void *first, const void *second) {
    const StandingRow *one = first;
    const StandingRow *other = second;
    return one->points != other->points ? other->points - one->points : one->place - other->place;
}

// `players` is in the order in which a team's players count. Returns the number of teams.
static int sum_best_players(const Tournament *t, const StandingRow *players, StandingRow *teams) {
    int count = 0;
    for (int i = 0; i < t->entrant_count; i++) {
        const char *name = t->entrants[players[i].entrant].team;
        if (!*name)
            continue;
        StandingRow *team = teams;
        while (team < teams + count && strcmp(t->entrants[team->entrant].team, name) != 0)
            team++;
        if (team == teams + count)
            teams[count++] = (StandingRow){players[i].entrant, .place = i};
        if (players[i].entrant < team->entrant)
            team->entrant = players[i].entrant;
        if (team->member_count < t->settings.teams) {
            team->member_count++;
            team->points += players[i].points;
        }
    }
    return count;
}

StandingRow *compute_team_standings(const Tournament *t, const StandingRow *standings, int *count) {
    if (t->settings.team_boards)
        return rank_team_event(t, standings, count);
    *count = 0;
    // The second half is scratch space for the players.
    StandingRow *teams = calloc(t->settings.teams ? 2 * t->entrant_count + 1 : 1, sizeof *teams);
    if (!teams || !t->settings.teams)
        return teams;
    StandingRow *players =
        memcpy(teams + t->entrant_count, standings, t->entrant_count * sizeof *teams);
    if (t->settings.division_count)
        qsort(players, t->entrant_count, sizeof *players, compare_points_then_place);
    *count = sum_best_players(t, players, teams);
    // Tied teams are listed in roster order, or in version 1 by their best player.
    for (int i = 0; i < *count && t->version >= 2; i++)
        teams[i].place = teams[i].entrant;
    qsort(teams, *count, sizeof *teams, compare_points_then_place);
    for (int i = 0; i < *count; i++) {
        teams[i].is_tied = i && teams[i].points == teams[i - 1].points;
        teams[i].rank = teams[i].is_tied ? teams[i - 1].rank : i + 1;
    }
    return teams;
}
