// One-move puzzles for beginners. Each states a goal that the rules alone can verify, and every
// move that reaches the goal is accepted.
#pragma once

#include "teaching/puzzle/theme.h"

// Whether the legal `move` reaches the goal of the one-move `theme`.
bool one_move_reaches_goal(Theme theme, const Position *position, Move move);

// Builds the puzzle of `theme` at `position`, with every accepted move. Returns false if no move,
// or more moves than a puzzle can store, reach the goal.
bool one_move_build(Theme theme, const Position *position, Puzzle *puzzle);
