// The coach: hints, and warnings after a move that loses something by force.
#pragma once

#include "teaching/coach/why.h"

// The size of one search. Nodes, not time, so that advice is the same on every device.
enum { COACH_NODES = 150000 };

typedef struct {
    Engine *engine; // cleared by each call
    EngineData engine_data;
    uint64_t nodes;
} Coach;

// The best move is the first of the reason's line. WHY_NONE if there is no move.
Why coach_hint(const Coach *coach, History history);

// The longest defence, in a position that the tables hold and that has a move.
Move coach_defence(const Coach *coach, History history);

// The best line and the line after one move, both searched from the same position.
typedef struct {
    Line best;
    Line played;
} Comparison;

// The move must be legal in the history's current position.
Comparison coach_compare(const Coach *coach, History history, Move move);

// How much the played move throws away, in hundredths of a man. Scores that decide the game all
// count alike, so nothing is thrown away in a game that stays won or was already lost.
int comparison_loss(const Comparison *comparison);

// Carries both lines on as far as a reason may reach.
void coach_lengthen(const Coach *coach, const Position *position, Comparison *comparison);

// What follows a wrong move in an exercise, as why_refuted tells it.
Why coach_refutation(const Coach *coach, History history, Move move);

// What to say about playing this move in the history's current position. WHY_NONE for a good or
// forced move, a small slip, or a game that was already lost.
Why coach_warning(const Coach *coach, History history, Move move);
