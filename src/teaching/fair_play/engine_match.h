// How often a player chose the engine's move, and whether that is plausible at their rating.
// docs/developers/players.md has the method and its measured error rates.
#pragma once

#include "engine/search/engine.h"

enum {
    ENGINE_MATCH_HASH_BYTES = 1 << 20,
    ENGINE_MATCH_MIN_PLIES = 40,  // a shorter game has too few decisions to be worth a search
    ENGINE_MATCH_MAX_PLIES = 120, // later moves are not searched, which bounds the work
};

typedef struct {
    int decision_count; // real choices: past the opening, with the game still undecided
    int match_count;    // those in which a move as good as the engine's was played
} EngineMatch;

// Searches each decision of `game`, and fills `matches` by side. Deterministic.
void engine_match_count(Engine *engine, const EngineData *engine_data, const Game *game,
                        EngineMatch matches[2]);

// One game has about 14 decisions a side, too few to judge by. This adds `game` to a player's
// running `total`, in which older games weigh less.
void engine_match_accumulate(EngineMatch *total, EngineMatch game);

// Whether a player of `rating` would reach `match` too rarely to be believed.
bool engine_match_is_suspicious(EngineMatch match, double rating);
