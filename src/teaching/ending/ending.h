// Endings to win or to hold against the tables. The learner is Black, and moves first.
#pragma once

#include "engine/endgame/tables.h"
#include "game/rules/game.h"

typedef enum { GOAL_WIN, GOAL_HOLD } Goal;

enum { ENDING_STAGES = 7, MOVES_TO_HOLD = 10 };

// A position of three or four pieces in which a careless first move misses the goal. A later stage,
// from 0, takes longer to win. The same seed gives the same position. False if the tables have
// none.
bool ending_draw(const Tables *tables, Rules rules, Goal goal, int stage, uint64_t seed,
                 Position *ending);

typedef enum { ENDING_OPEN, ENDING_REACHED, ENDING_MISSED, ENDING_UNKNOWN } EndingState;

typedef struct {
    EndingState state;
    // The rest is for an open ending. The best move of the side to move:
    Move move;
    // The learner's: to the win if both sides go on with that move, or still to be held.
    int moves_left;
} EndingStatus;

EndingStatus ending_get_status(const Tables *tables, History history, Goal goal);
