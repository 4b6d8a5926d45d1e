// The penalty for leaving live games between strangers: a growing wait before the next seek.
#pragma once

#include "domain/room/room.h"

typedef struct {
    int count;
    int64_t wait_until; // Unix time in ms
} Strikes;

// The strikes of `seat` after a game. Leaving it, or calling off a rated game, adds one. Playing
// it out removes one.
Strikes strikes_after_game(Strikes before, const GameEnd *end, int seat, int64_t now_ms);
