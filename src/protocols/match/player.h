// One side of a match, for one thread. A call that fails appends the cause to `error`.
#pragma once

#include "engine/search/engine.h"
#include "protocols/match/process.h"
#include "protocols/match/settings.h"

typedef struct {
    Move move;
    bool scored;
    int score; // for the mover, in hundredths of a man
    uint64_t nodes;
} Choice;

// Set the first three and zero the rest. An engine is started by the first game that needs it.
typedef struct {
    const PlayerSettings *settings;
    Rules rules;
    int64_t timeout_ms; // how long an engine may be silent beyond its own time limit
    Random random;
    Engine *engine;
    Process process;
    int64_t cpu_us; // spent in this game
    int64_t process_cpu_before_us;
} Player;

bool player_begin_game(Player *player, uint64_t seed, Text *error);

// An engine that fails is ended, and the next game starts it again.
bool player_choose(Player *player, const Game *game, Choice *choice, Text *error);

void player_free(Player *player);

// The move that leaves the most material after the best reply, a king counting as a man and a
// half. Ties are broken at random.
Move material_move(const Position *position, Random *random);
