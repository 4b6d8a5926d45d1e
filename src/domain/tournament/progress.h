// How many rounds an event has, and whether it is over.
#pragma once

#include "domain/tournament/scoring.h"

typedef enum { TOURNAMENT_WAITING, TOURNAMENT_PLAYING, TOURNAMENT_FINISHED } TournamentStatus;

TournamentStatus tournament_get_status(const Tournament *t);
const char *tournament_get_status_name(const Tournament *t);

// Counts those who have entered and not withdrawn; after round 1, those who started.
int count_players(const Tournament *t);

// Counts the players in the largest division, or in a team event its teams, as count_players does.
int count_largest_division(const Tournament *t);

// Returns the number of rounds before any knockout, as far as it is known.
int count_preliminary_rounds(const Tournament *t);

// Returns the total number of rounds, as far as it is known.
int count_planned_rounds(const Tournament *t);

// Returns the most pairings that anyone has left in their group. A round robin has one group for
// each division.
int count_group_games_left(const Tournament *t);

// Returns the number of groups that there are, or will be.
int count_groups(const Tournament *t);

// Whether a knockout follows the preliminary rounds.
static inline bool has_qualification(const TournamentSettings *settings) {
    return settings->system == SYSTEM_GROUPS ||
           (settings->system != SYSTEM_KNOCKOUT && settings->qualifiers);
}
