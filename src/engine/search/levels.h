// The twelve levels. They are limited by nodes, so each is equally strong on every device.
#pragma once

#include "engine/search/engine.h"

enum { LEVEL_COUNT = 12 };

// The hash table that makes a level's moves agree on every machine.
#define LEVEL_HASH_BYTES ((size_t)16 << 20)

typedef struct {
    int depth;
    uint64_t nodes;
    int score_noise;
    // The data that the level uses. A caller need not load the rest.
    bool network;
    int book_plies;
    int table_pieces;
} Level;

// The number is 1 to LEVEL_COUNT.
const Level *level_get(Rules rules, int number);

// The same seed and history give the same move. NO_MOVE if there is none. Clears the engine.
Move level_move(Engine *engine, const EngineData *engine_data, History history, int number,
                uint64_t seed, const Host *host);

// The same for settings that are not in the table, to calibrate them.
Move level_play(Engine *engine, const EngineData *engine_data, History history, const Level *level,
                uint64_t seed, const Host *host);

// Whether the computer, playing this side, takes a draw: when the game is dead or it stands worse.
bool level_accepts_draw(Engine *engine, const EngineData *engine_data, History history, Side side);
