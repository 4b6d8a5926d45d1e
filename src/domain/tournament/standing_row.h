// One row of the standings.
#pragma once

#include "domain/tournament/progress.h"

#define COMPARE(first, second) (((first) > (second)) - ((first) < (second)))

typedef struct {
    int entrant; // in a team's row, its first member
    int rank;    // within the division; shared by those whom nothing separates
    int division;
    int group;
    int place;      // in the group, from 1; seeding separates those whom nothing else does
    int progress;   // how far they got in a knockout; 0 if not in it
    int exclusion;  // sorts them last: 1 if expelled, 2 if removed
    int is_no_show; // they neither played nor won a game, though they were expected to
    int points;
    int wins, draws, losses;        // in games
    int bye_wins, bye_draws;        // byes, as the games that they stand for
    int member_count;               // in a team's row: the players who count
    int is_tied;                    // with the previous row
    int64_t tie_breaks[TIE_BREAKS]; // in the event's order, in hundredths
} StandingRow;

// Whether `pairing` earns points in the standings. A knockout after a qualification does not.
static inline bool counts_for_points(const Tournament *t, const Pairing *pairing) {
    return t->settings.system == SYSTEM_KNOCKOUT || !t->rounds[pairing->round].knockout;
}

// Orders by points and then by tie-breaks, best first. A column that is not computed yet is 0.
static inline int compare_scores(const StandingRow *first, const StandingRow *second) {
    int order = COMPARE(second->points, first->points);
    for (int i = 0; i < TIE_BREAKS && !order; i++)
        order = COMPARE(second->tie_breaks[i], first->tie_breaks[i]);
    return order;
}

// 3 for a game won and 1 for a game drawn, in hundredths.
static inline int64_t get_minor_score(const StandingRow *row) {
    return (int64_t)POINT * (3 * (row->wins + row->bye_wins) + row->draws + row->bye_draws);
}
