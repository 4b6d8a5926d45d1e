#include "domain/tournament/standings.h"

#include "domain/tournament/tie_breaks.h"

#include <stdlib.h>

static void add_bye(const Tournament *t, int points, StandingRow *row) {
    row->points += points;
    if (t->version < 2 || !points)
        return;
    if (points >= scale_to_pairing(&t->settings, t->settings.win))
        row->bye_wins += t->settings.games;
    else
        row->bye_draws += t->settings.games;
}

static void add_points(const Tournament *t, const Pairing *pairing, int which, StandingRow *row) {
    int points = get_pairing_points(t, pairing, which);
    if (is_bye(pairing)) {
        add_bye(t, points, row);
        return;
    }
    row->points += points;
    row->wins += count_results(pairing, (GameResult)which);
    row->draws += count_results(pairing, DRAWN);
    row->losses +=
        count_results(pairing, (GameResult)!which) + count_results(pairing, LOST_BY_BOTH);
}

// Four steps a round leave room for the third-place match between the last two rounds, and for
// those who both missed a match below those who lost one.
static int get_progress(const Tournament *t, const Pairing *pairing, int entrant) {
    const Round *round = &t->rounds[pairing->round];
    bool is_third_place = round->last && pairing->slot == 1;
    int winner = get_pairing_winner(t, pairing);
    bool both_absent = winner == NOBODY && pairing_is_over(t, pairing);
    return 4 * (pairing->round + 1) - 2 * is_third_place + (winner == entrant) - both_absent;
}

static void mark_no_shows(const Tournament *t, StandingRow *rows) {
    enum { MISSED = 1, ATTENDED = 2 };
    uint8_t flags[TOURNAMENT_MAX_PLAYERS] = {0};
    for (int i = 0; i < t->pairing_count; i++) {
        const Pairing *pairing = &t->pairings[i];
        for (int which = 0; which < 2 - is_bye(pairing); which++) {
            uint8_t *own = &flags[pairing->players[which]];
            for (const PairingGame *game = pairing->games; game < pairing->games + pairing->count;
                 game++)
                *own |= game->forfeit && game->result != which ? MISSED : ATTENDED;
        }
    }
    for (int i = 0; i < t->entrant_count; i++)
        rows[i].is_no_show =
            !(flags[i] & ATTENDED) && ((flags[i] & MISSED) || t->entrants[i].withdrawn);
}

static void add_results(const Tournament *t, StandingRow *rows) {
    for (int i = 0; i < t->pairing_count; i++) {
        const Pairing *pairing = &t->pairings[i];
        for (int which = 0; which < 2 - is_bye(pairing); which++) {
            StandingRow *row = &rows[pairing->players[which]];
            if (counts_for_points(t, pairing))
                add_points(t, pairing, which, row);
            if (t->rounds[pairing->round].knockout)
                row->progress = get_progress(t, pairing, row->entrant);
        }
    }
    for (int i = 0; i < t->skip_count; i++)
        add_bye(t, t->skips[i].points, &rows[t->skips[i].entrant]);
    mark_no_shows(t, rows);
    // A bye or a walkover must not lift a no-show above anyone who played in the knockout.
    for (int i = 0; i < t->entrant_count && t->version >= 2; i++)
        if (rows[i].is_no_show && rows[i].progress)
            rows[i].progress = 1;
}

static int compare_ranks(const StandingRow *first, const StandingRow *second) {
    if (first->exclusion != second->exclusion)
        return first->exclusion - second->exclusion;
    if (first->division != second->division)
        return first->division - second->division;
    if (first->progress || second->progress)
        return COMPARE(second->progress, first->progress);
    int order = COMPARE(first->place, second->place);
    return order ? order : compare_scores(first, second);
}

static int compare_ranks_then_seeds(const void *first, const void *second) {
    int order = compare_ranks(first, second);
    return order ? order
                 : ((const StandingRow *)first)->entrant - ((const StandingRow *)second)->entrant;
}

static void assign_group_places(const Tournament *t, StandingRow *rows) {
    for (int i = 0; i < t->entrant_count; i++) {
        int group = rows[i].group;
        rows[i].place = group == NOBODY ? TOURNAMENT_MAX_PLAYERS : 1;
        for (int other = 0; other < t->entrant_count && group != NOBODY; other++) {
            if (rows[other].group != group)
                continue;
            int order = compare_scores(&rows[other], &rows[i]);
            rows[i].place += order < 0 || (order == 0 && other < i);
        }
    }
}

StandingRow *compute_standings_with(const Tournament *t, const StandingRow *given) {
    int count = t->entrant_count;
    StandingRow *rows = calloc(count + 1, sizeof *rows);
    if (!rows)
        return NULL;
    for (int i = 0; i < count; i++) {
        const Entrant *entrant = &t->entrants[i];
        rows[i] = (StandingRow){i, .division = entrant->division, .group = entrant->group,
                                .exclusion = entrant->removed ? 2 : entrant->expelled};
    }
    add_results(t, rows);
    for (int column = 0; column < t->settings.tie_break_count; column++)
        compute_tie_break(t, column, given, rows);
    if (t->settings.system == SYSTEM_GROUPS)
        assign_group_places(t, rows);
    qsort(rows, count, sizeof *rows, compare_ranks_then_seeds);
    for (int i = 0, division_start = 0; i < count; i++) {
        if (i && rows[i].division != rows[i - 1].division)
            division_start = i;
        rows[i].is_tied = i && !compare_ranks(&rows[i - 1], &rows[i]);
        rows[i].rank = rows[i].is_tied ? rows[i - 1].rank : i - division_start + 1;
    }
    return rows;
}

StandingRow *compute_standings(const Tournament *t) {
    return compute_standings_with(t, NULL);
}
