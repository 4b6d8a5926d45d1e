// The captures of one placement against a whole group of enemies, 64 of them to a word.
#pragma once

#include "engine/endgame/generator/solution.h"

// Three scratch rows for each jump of the longest capture, and three to detect its end.
enum { CAPTURE_SCRATCH_ROWS = 3 * (MAX_SIDE_PIECES + 1) };

typedef struct {
    const Solution *solution;
    const Group *enemy;
    Matrix rows; // CAPTURE_SCRATCH_ROWS to work in, with a column for each enemy
} CaptureContext;

// Of the valid columns, marks those where there is a capture.
void find_captures(const CaptureContext *context, Placement own, const Word *valid, Word *captures);

// Of the columns with a capture, adds those that are won and those that are lost.
void resolve_captures(const CaptureContext *context, Placement own, const Word *captures, Word *won,
                      Word *lost);
