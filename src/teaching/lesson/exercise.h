// Judges an attempt at one exercise of a lesson. The learner is Black and moves first.
#pragma once

#include "engine/endgame/tables.h"
#include "game/rules/game.h"

typedef enum {
    EXERCISE_FREE,      // one move, which must not be in `moves`
    EXERCISE_LINE,      // exactly `moves`, for both sides
    EXERCISE_WIN,       // keep the table win until the game ends
    EXERCISE_WIN_PIECE, // keep it until Black has captured, leads, and no capture is due
    EXERCISE_HOLD,      // keep the table draw for EXERCISE_HOLD_MOVES, or until the game ends
} ExerciseKind;

enum { EXERCISE_MAX_MOVES = 16, EXERCISE_HOLD_MOVES = 8 };

typedef struct {
    ExerciseKind kind;
    Position start;
    int move_count;
    Move moves[EXERCISE_MAX_MOVES];
} Exercise;

// The text fields of an exercise in data/RULES/lessons.json. An absent field is "".
typedef struct {
    const char *kind;  // "free", "line" or "ending"
    const char *until; // of an ending: "end", "capture" or "draw"
    const char *fen;
    const char *moves; // `line`, or `avoid`, separated by spaces
} ExerciseFields;

// Returns false if a field is invalid.
bool exercise_parse(Rules rules, ExerciseFields fields, Exercise *exercise);

typedef enum {
    ATTEMPT_OPEN, // every move is accepted, and the goal is not reached yet
    ATTEMPT_SOLVED,
    ATTEMPT_WRONG,
    ATTEMPT_REPETITION,  // a win was required, and the game is drawn by repetition
    ATTEMPT_NO_PROGRESS, // ... or the no-progress rule draws it before the win
    ATTEMPT_UNKNOWN,     // `tables` lacks a position
} AttemptVerdict;

// Whether `game`, whose moves were all accepted, has reached the goal.
bool exercise_is_complete(const Exercise *exercise, const Game *game);

// Judges every move of `game`, which starts at exercise->start. `tables` may be NULL for a free or
// line exercise. In an ending any legal reply by Red is accepted.
AttemptVerdict exercise_judge(const Exercise *exercise, const Tables *tables, const Game *game);
