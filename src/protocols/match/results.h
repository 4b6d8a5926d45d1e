// A match's results so far, and the file that keeps them. The file's first line holds its format
// version and the match's settings; each further line is one finished pair.
#pragma once

#include "protocols/match/referee.h"
#include "protocols/match/statistics.h"

#include <stdio.h>

typedef struct {
    int number;              // from 0
    int half_points[2];      // the first player's, as Black and then as Red
    ResourceUsage usages[2]; // the first player's and the second's
} PairResult;

typedef struct {
    PairCounts pairs;
    int games[3]; // by the first player's half points: losses, draws, wins
    ResourceUsage usages[2];
} Tally;

void effort_add(ResourceUsage *total, const ResourceUsage *more);
void tally_add(Tally *tally, const PairResult *pair);

// Opens the file for appending, or creates it. Adds its pairs below pair_count to the tally and
// marks them finished. Rejects a file with other settings, and leaves it unchanged.
FILE *results_open(const char *path, const char *settings, int pair_count, bool *finished,
                   Tally *tally, Text *error);

bool results_append(FILE *file, const PairResult *pair);
