// Finding and checking the proof that a position has one answer. One thread and node limits make
// every verdict the same on every machine.
#pragma once

#include "engine/search/engine.h"
#include "teaching/puzzle/puzzle.h"

// Scores are the engine's, for the solver.
typedef struct {
    uint64_t nodes;   // a choice
    int winning;      // the answer scores at least this,
    int not_winning;  // every other move at most this,
    int margin;       // and they are at least this far apart
    int defence_loss; // in a check, how much better another defence may score
} ProofStandard;

// The margins narrow from each to the next, so that a puzzle let into the bank still passes its
// check after the network is retrained. The last two search ten times as much as mining does.
extern const ProofStandard PROOF_SCREENING;
extern const ProofStandard PROOF_MINING;
extern const ProofStandard PROOF_ADMISSION;
extern const ProofStandard PROOF_CHECK;

// The hash table for the tenfold searches.
#define PROOF_HASH_BYTES ((size_t)4 << 20)

typedef struct {
    Engine *engine;
    EngineData engine_data;
    uint64_t nodes; // searched so far
} Prover;

typedef enum {
    PROOF_HOLDS,
    PROOF_REFUTED,         // the answer does not win
    PROOF_SECOND_SOLUTION, // another move wins too, or comes too close
    PROOF_BETTER_DEFENCE,
    PROOF_NO_GAIN, // no lasting gain is on the board in time
} ProofVerdict;

typedef struct {
    ProofVerdict verdict;
    int ply;   // where it failed
    Move move; // the second solution or the better defence
    int score; // of the solution's move there
    int rival_score;
} Proof;

const char *proof_verdict_text(ProofVerdict verdict);

// Builds the solution of a position where a puzzle may start, with its themes.
Proof puzzle_solve(Prover *prover, const Position *start, const ProofStandard *standard,
                   Puzzle *puzzle);

// Searches every choice of both sides in a puzzle that passes puzzle_validate.
Proof puzzle_check(Prover *prover, const Puzzle *puzzle, const ProofStandard *standard);

// Adds each other winning move, at each of the solver's choices, as an alternative. Returns false
// if there are more than PUZZLE_MAX_ALTERNATIVES.
bool puzzle_find_alternatives(Prover *prover, Puzzle *puzzle);

// What goes wrong after a move that is not the answer, as a short line to play out on the board.
// Pieces are counted from the puzzle's start.
typedef enum {
    SETBACK_LOSES_GAME,
    SETBACK_LOSES_PIECES,
    SETBACK_EVEN_TRADE,
    SETBACK_NO_GAIN,    // nothing is taken, and the chance is gone
    SETBACK_NOT_ENOUGH, // it gains pieces, but not the game
} Setback;

enum { REFUTATION_MAX_PLIES = 16 };

typedef struct {
    Setback setback;
    int plies;
    Move line[REFUTATION_MAX_PLIES]; // starts with the defender's reply
} Refutation;

// "loses-pieces" and so on.
const char *setback_name(Setback setback);

// From the puzzle's start, and the position after the wrong move.
Refutation puzzle_refute(Prover *prover, const Position *start, const Position *after_wrong);
