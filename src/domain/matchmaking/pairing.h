// Pairs the players who seek a game with the same options.
#pragma once

#include "domain/player/rating.h"

enum { UNPAIRED = -1 };

typedef struct {
    Rating rating;
    int64_t waited_ms;
    int partner; // output: an index, or UNPAIRED
} Seeker;

typedef bool PairFilter(void *context, int first, int second);

// `seekers` is sorted by wait, longest first. Each in turn takes the nearest rating in range.
void pair_seekers(Seeker *seekers, int count, PairFilter *may_meet, void *context);
