// Glicko-2, with each game as a rating period of its own, so that a rating moves when the game
// ends.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { INITIAL_RATING = 1500, RATING_DAY_MS = 24 * 3600 * 1000, RATING_SETTLED_DEVIATION = 110 };

typedef struct {
    double rating;
    double deviation;
    double volatility;
} Rating;

static const Rating FIRST_RATING = {INITIAL_RATING, 350, 0.06};

typedef struct {
    Rating opponent;
    double score; // 1, 0.5 or 0
} RatedGame;

// After one rating period with these games, of which there is at least one.
Rating rating_after(Rating before, const RatedGame *games, int count);

// Each whole day away is a period with no game, in which the deviation grows.
Rating rating_aged(Rating rating, int64_t away_ms);

static inline bool rating_is_provisional(Rating rating) {
    return rating.deviation > RATING_SETTLED_DEVIATION;
}
