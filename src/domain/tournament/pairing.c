#include "domain/tournament/pairing.h"

#include "domain/tournament/bracket.h"
#include "domain/tournament/round_robin.h"
#include "domain/tournament/swiss.h"
#include "domain/tournament/teams.h"

#include <stdlib.h>

// A forfeit counts as a meeting, but not for color.
static void read_pairing_history(Field *field, const Pairing *pairing) {
    const int *players = pairing->players;
    bool was_played = !is_bye(pairing) && !pairing_is_forfeited(pairing);
    for (int which = 0; which < 2 - is_bye(pairing); which++) {
        Contender *seat = &field->all[players[which]];
        int color = !was_played ? 0 : which ? -1 : 1;
        field->met[players[which]][players[is_bye(pairing) ? 0 : !which]]++;
        seat->points += get_pairing_points(field->t, pairing, which);
        seat->played_rounds += was_played;
        seat->has_unplayed_win |= !was_played && count_results(pairing, (GameResult)which);
        seat->color_balance += color;
        seat->color_streak = seat->color_streak * color < 0 ? color : seat->color_streak + color;
    }
}

static void read_history(Field *field) {
    const Tournament *t = field->t;
    for (int i = 0; i < t->entrant_count; i++)
        field->all[i].entrant = i;
    for (int i = 0; i < t->pairing_count; i++)
        read_pairing_history(field, &t->pairings[i]);
    for (int i = 0; i < t->skip_count; i++) {
        Contender *seat = &field->all[t->skips[i].entrant];
        seat->points += t->skips[i].points;
        seat->has_unplayed_win |=
            t->skips[i].points >= scale_to_pairing(&t->settings, t->settings.win);
    }
}

static bool draw_entrants(const Tournament *t, Draw *draw, DomainError *error) {
    Field *field = calloc(1, sizeof *field);
    if (!field)
        return reject_no_memory(error);
    field->t = t;
    read_history(field);
    System system = t->settings.system;
    const Round *round = get_latest_round(t);
    bool has_qualified = round && has_qualification(&t->settings) &&
                         (round->knockout || t->round_count >= count_preliminary_rounds(t));
    *draw = (Draw){.knockout = system == SYSTEM_KNOCKOUT || has_qualified};
    for (int i = 0; i < t->entrant_count; i++)
        draw->groups[i] = t->entrants[i].group;
    bool drawn = false;
    if (round && round->knockout)
        drawn = draw_winners(field, round, draw, error);
    else if (draw->knockout)
        drawn = draw_bracket(field, draw, error);
    else if (system == SYSTEM_SWISS)
        drawn = draw_swiss(field, draw, error);
    else
        drawn = draw_groups(field, draw, error);
    free(field);
    return drawn;
}

// The first team has Black on the odd boards.
static void add_team_match(const Tournament *t, const int teams[2], Draw *draw) {
    int line_ups[2][TOURNAMENT_MAX_TEAM_BOARDS];
    int counts[2] = {0};
    bool is_rest = teams[1] == NOBODY && t->settings.system != SYSTEM_SWISS;
    for (int which = 0; which < 2 && teams[which] != NOBODY && !is_rest; which++)
        counts[which] = select_line_up(t, teams[which], line_ups[which]);
    int longer = counts[1] > counts[0];
    for (int board = 0; board < counts[longer]; board++) {
        draw->slots[draw->count] = board;
        if (board < counts[!longer])
            add_board(draw, line_ups[board % 2][board], line_ups[!(board % 2)][board]);
        else
            add_board(draw, line_ups[longer][board], NOBODY);
    }
    int *match = draw->matches[draw->match_count++];
    match[0] = teams[0];
    match[1] = teams[1];
    match[2] = counts[longer];
}

static bool draw_teams(const Tournament *t, Draw *draw, DomainError *error) {
    Tournament teams;
    Draw team_draw;
    bool drawn = (project_teams(t, &teams) || reject_no_memory(error)) &&
                 draw_entrants(&teams, &team_draw, error);
    tournament_free(&teams);
    if (!drawn)
        return false;
    *draw = (Draw){.repeats = team_draw.repeats};
    for (int i = 0; i < t->entrant_count; i++)
        draw->groups[i] =
            t->entrants[i].removed ? NOBODY : team_draw.groups[t->entrants[i].team_index];
    for (int i = 0; i < team_draw.count; i++)
        add_team_match(t, team_draw.boards[i], draw);
    return true;
}

bool draw_round(const Tournament *t, Draw *draw, DomainError *error) {
    return (t->settings.team_boards ? draw_teams : draw_entrants)(t, draw, error);
}
