// Protects ratings from farming. New players cost nothing to create, so only a player who has
// played full games on several days, against several opponents, is trusted. Only a full game
// against a trusted player can raise a rating above UNTRUSTED_RATING_CAP, and only trusted players
// are on the leaderboard.
#pragma once

#include "domain/player/rating.h"
#include "domain/room/event.h"

enum {
    FULL_GAME_PLIES = 16,
    TRUST_DAY_COUNT = 3,
    TRUST_OPPONENT_COUNT = 3,
    UNTRUSTED_RATING_CAP = 1800,
};

// A player's full games so far. Start from {0}.
typedef struct {
    int day_count;
    int64_t last_day;
    char opponents[TRUST_OPPONENT_COUNT * PLAYER_ID_LENGTH + 1]; // the first distinct ids, joined
} TrustProgress;

// Records a game of `plies` that ended at `at_ms`, if it is a full one.
void trust_add_game(TrustProgress *progress, const char *opponent_id, int plies, int64_t at_ms);

bool trust_is_earned(const TrustProgress *progress);

// Limits the gain from `before` to `after`. A loss of rating is never limited.
Rating rating_cap_gain(Rating before, Rating after, bool is_opponent_trusted, int plies);
