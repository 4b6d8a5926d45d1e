// Games of the engine against itself, from varied starts.
#pragma once

#include "apps/lab/training/files.h"
#include "engine/search/engine.h"
#include "engine/search/parameters.h"

enum { MAX_SELF_PLAY_PLIES = 300 };

// A few random moves from the start, sometimes with fewer men on each side.
Position random_opening(Rules rules, Random *random);

typedef struct {
    Engine *engine;
    const EngineData *engine_data;
    Rules rules;
    uint64_t nodes; // a move
} SelfPlay;

// Plays one game, and returns how many samples it left, at most MAX_SELF_PLAY_PLIES.
int self_play_game(const SelfPlay *play, uint64_t seed, Sample *samples);

// The same for a few moves, starting some random moves away from one of the sources. Most positions
// that a search judges are of this kind, and no good game reaches them.
int self_play_branch(const SelfPlay *play, const Sample *sources, size_t source_count,
                     uint64_t seed, Sample *samples);

// Quick games between two settings of our own engine, in one process.

typedef struct {
    Engine *engine;
    EngineData engine_data;
    SearchParameters parameters;
    uint64_t nodes; // a move
} Contestant;

// Plays a seeded opening from both sides. Returns the first contestant's wins less its losses.
int play_game_pair(const Contestant contestants[2], Rules rules, uint64_t seed);
