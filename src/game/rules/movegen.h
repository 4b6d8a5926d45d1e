// Legal moves. These ignore the draw rules, which need a history: see game.h.
#pragma once

#include "game/rules/reach.h"

// The most steps are 104 (eight flying kings). Hill-climbing found at most 94 captures.
enum { MAX_MOVES = 256 };

typedef struct {
    int count;
    Move moves[MAX_MOVES];
} MoveList;

// Every legal move, each route apart.
void legal_moves(const Position *position, MoveList *list);

// The same, with one route for each effect: the player's real choices.
void distinct_moves(const Position *position, MoveList *list);

// The two halves of legal_moves. Each fills at most MAX_MOVES and returns the count. Steps are
// legal only where there is no capture.
int generate_captures(const Position *position, Move *moves);
int generate_steps(const Position *position, Move *moves);

// The number of move sequences of this length.
uint64_t perft(const Position *position, int depth);
