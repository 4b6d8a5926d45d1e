// The season table, and the pairing of the pupils who are present.
#pragma once

#include "game/rules/game.h"

enum { NO_PUPIL = -1 };

// The players are indexes into the roster. Either is NO_PUPIL for one who has left the class.
typedef struct {
    int black;
    int red;
    bool is_bye;   // of `black`
    Result result; // RESULT_NONE while it is unplayed
} SeasonGame;

typedef struct {
    int wins; // a bye counts as a win
    int draws;
    int losses;
    int bye_count;
    int color_balance; // games as Black minus games as Red
    int rank;          // from 1; equal points share a rank
} SeasonRecord;

static inline int get_half_points(const SeasonRecord *record) {
    return 2 * record->wins + record->draws;
}

// Adds `games` to `records`, which may already hold the results of tournaments, and sets the ranks.
void season_tally(SeasonRecord *records, int pupil_count, const SeasonGame *games, int game_count);

typedef struct {
    const SeasonRecord *records; // after season_tally
    int pupil_count;
    const SeasonGame *games; // the earlier ones
    int game_count;
} Season;

// Pairs the `present_count` distinct pupils of `present`: neighbours in the table, with few
// rematches and balanced colors. An odd pupil out gets a bye, which is last, and goes to one with
// the fewest. Fills (present_count + 1) / 2 of `pairings`. Returns false if memory runs out.
bool season_pair(const Season *season, const int *present, int present_count, uint64_t seed,
                 SeasonGame *pairings);
