// How hard a puzzle is, from the solver's real choices and the lowest level that gets them right.
#pragma once

#include "teaching/puzzle/proof.h"

// Whether a level, with this seed, plays the solution's move at each of the solver's choices.
bool level_solves(Prover *prover, const Puzzle *puzzle, int level, uint64_t seed);

// Sets the puzzle's level and tier. The level is LEVEL_COUNT + 1 if none finds the answer.
void puzzle_grade(Prover *prover, Puzzle *puzzle);

// The minimum difficulty of each tier.
extern const int TIER_FROM[TIER_COUNT];

enum { MIN_DIFFICULTY = -4 };

// The level, with more for a line that is long or subtle, and for each further choice. One-move
// puzzles range from MIN_DIFFICULTY, with a single legal move, to 0.
int puzzle_difficulty(const Puzzle *puzzle);
Tier tier_of_difficulty(int difficulty);

// A difficulty on the Elo scale, against which a solver's own rating can move. A step is worth
// about what `makhos-lab puzzles levels` finds that it does to a level's odds of solving.
enum { PUZZLE_RATING_BASE = 725, PUZZLE_RATING_STEP = 75 };

static inline int rating_of_difficulty(int difficulty) {
    return PUZZLE_RATING_BASE + PUZZLE_RATING_STEP * difficulty;
}

static inline int puzzle_rating(const Puzzle *puzzle) {
    return rating_of_difficulty(puzzle_difficulty(puzzle));
}
