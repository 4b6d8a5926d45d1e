#include "domain/player/rating_trust.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void trust_add_game(TrustProgress *progress, const char *opponent_id, int plies, int64_t at_ms) {
    if (plies < FULL_GAME_PLIES)
        return;
    int64_t day = at_ms / RATING_DAY_MS;
    progress->day_count += day > progress->last_day;
    progress->last_day = day;
    size_t length = strlen(progress->opponents);
    if (!strstr(progress->opponents, opponent_id))
        (void)snprintf(progress->opponents + length, sizeof progress->opponents - length, "%s",
                       opponent_id);
}

bool trust_is_earned(const TrustProgress *progress) {
    return progress->day_count >= TRUST_DAY_COUNT &&
           strlen(progress->opponents) == sizeof progress->opponents - 1;
}

Rating rating_cap_gain(Rating before, Rating after, bool is_opponent_trusted, int plies) {
    if (!is_opponent_trusted || plies < FULL_GAME_PLIES)
        after.rating = fmin(after.rating, fmax(before.rating, UNTRUSTED_RATING_CAP));
    return after;
}
