// A game: its moves, the positions between them, and the result that the rules give.
#pragma once

#include "game/rules/position.h"

// A view of the positions so far, oldest first. The last is the current one.
typedef struct {
    const Position *positions;
    int count;
} History;

typedef enum { RESULT_NONE, RESULT_BLACK, RESULT_RED, RESULT_DRAW } Result;

typedef enum {
    REASON_NONE,
    REASON_NO_PIECES,
    REASON_NO_MOVES,
    REASON_REPETITION,
    REASON_NO_PROGRESS,
} Reason;

typedef struct {
    Result result;
    Reason reason;
} Outcome;

typedef struct {
    Position *positions; // plies + 1 of them
    Move *moves;
    int plies;
    int capacity;
} Game;

static inline History history_of(const Position *position) {
    return (History){position, 1};
}

static inline const Position *history_current(History history) {
    return &history.positions[history.count - 1];
}

static inline Result win_for(Side side) {
    return side == BLACK ? RESULT_BLACK : RESULT_RED;
}

Outcome history_outcome(History history);

// The names used in JSON; NULL for RESULT_NONE and REASON_NONE.
const char *side_name(Side side);
const char *result_name(Result result);
const char *reason_name(Reason reason);

// These two return false, changing nothing, when memory runs out. The move must be legal. A
// recorded game may go on past a draw, so live callers check game_outcome first.
bool game_init(Game *game, const Position *start);
bool game_play(Game *game, Move move);

void game_free(Game *game);

// Truncates the game to its first `plies`.
void game_rewind(Game *game, int plies);

// Valid until the next game_play.
static inline History game_history(const Game *game) {
    return (History){game->positions, game->plies + 1};
}

static inline const Position *game_position(const Game *game) {
    return &game->positions[game->plies];
}

static inline Outcome game_outcome(const Game *game) {
    return history_outcome(game_history(game));
}
