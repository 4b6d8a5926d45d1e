// A puzzle: a position, the one line that wins it, and what was measured about it.
#pragma once

#include "game/rules/game.h"

enum { PUZZLE_MAX_PLIES = 13, PUZZLE_MAX_ALTERNATIVES = 12 };

typedef enum { TIER_EASY, TIER_MEDIUM, TIER_HARD, TIER_COUNT } Tier;

typedef uint32_t ThemeSet; // one bit a Theme

// A solver's move that is accepted besides the solution's. Playing it solves the puzzle.
typedef struct {
    int ply;
    Move move;
} Alternative;

typedef struct {
    Position start;
    int plies; // odd: the solver moves first and last
    Move solution[PUZZLE_MAX_PLIES];
    ThemeSet themes;
    int level; // the lowest that finds the answer; 0 before it is measured
    Tier tier;
    int alternative_count;
    Alternative alternatives[PUZZLE_MAX_ALTERNATIVES];
} Puzzle;

// The positions along a solution. The one at index i comes before move i.
typedef struct {
    Position at[PUZZLE_MAX_PLIES + 1];
} PuzzlePath;

const char *tier_name(Tier tier);
bool tier_from_name(const char *name, Tier *tier);

PuzzlePath puzzle_path(const Puzzle *puzzle);

static inline History path_history(const PuzzlePath *path, int ply) {
    return (History){path->at, ply + 1};
}

static inline int piece_lead(const Position *position, Side side) {
    return count_squares(position->pieces[side]) - count_squares(position->pieces[opponent(side)]);
}

// The moves open to the side to move, counting routes with the same effect once.
int count_choices(const Position *position);

// How many of the solver's turns offer more than one move.
int puzzle_choices(const Puzzle *puzzle);

// Whether a puzzle may start here: there is a choice, and no capture is due.
bool puzzle_may_start(const Position *position);

// After a move of the solver's: whether the game is won, or the solver is ahead, by more than at
// the start, with no recapture pending.
bool puzzle_goal_reached(const Position *start, const Position *position);

// The solver's lead in pieces at the end of the line.
int puzzle_final_lead(const Puzzle *puzzle);

// Whether the line ends with the game won.
bool puzzle_wins_game(const Puzzle *puzzle);

typedef enum { ANSWER_WRONG, ANSWER_RIGHT, ANSWER_SOLVED } Answer;

// Judges the solver's move at this ply of a solution. Two routes that take the same pieces to the
// same square are one answer.
Answer puzzle_judge_move(const Puzzle *puzzle, int ply, Move move);

// Whether `moves`, both sides' from the start, end by solving the puzzle with no wrong move.
bool puzzle_is_solved_by(const Puzzle *puzzle, const Move *moves, int move_count);

bool puzzle_has_alternative(const Puzzle *puzzle, int ply, Move move);

// Returns false if the puzzle already has PUZZLE_MAX_ALTERNATIVES.
bool puzzle_add_alternative(Puzzle *puzzle, int ply, Move move);

// Checks a legal line of several moves, without a search. Returns an error message or NULL.
const char *puzzle_validate(const Puzzle *puzzle);

// The same for a position and for its twin with the colors swapped.
uint64_t puzzle_position_key(const Position *position);
