// Teams. In a team event (`settings.team_boards`), teams are paired and ranked by projecting the
// event onto a tournament whose entrants are the teams and whose pairings are the team matches. In
// any other event, `settings.teams` adds up each team's best players.
#pragma once

#include "domain/tournament/standings.h"

// Head to head, game points, Sonneborn-Berger and minor score.
enum { TEAM_TIE_BREAK_COUNT = 4 };

// Returns false if memory runs out. Free `teams` with tournament_free either way.
bool project_teams(const Tournament *t, Tournament *teams);

// Fills `players` with at most `settings.team_boards` entrants for the next round, from board 1.
// Returns their count.
int select_line_up(const Tournament *t, int team_index, int *players);

// Returns the points that `match->teams[which]` has earned on the match's boards.
int get_game_points(const Tournament *t, const TeamMatch *match, int which);

// Returns a row for each team, best first, and sets `count`. `standings` is compute_standings(t).
// The caller frees the rows. Returns NULL if memory runs out.
StandingRow *compute_team_standings(const Tournament *t, const StandingRow *standings, int *count);
