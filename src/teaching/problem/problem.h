// A composed problem is a position that the side to move is to win. Nothing stores its solution:
// the engine finds it, and defends against each try. Node limits make every result reproducible.
#pragma once

#include "base/json.h"
#include "engine/search/engine.h"

enum {
    PROBLEM_MAX_PLIES = 200,
    PROBLEM_ANALYSIS_NODES = 6000000,
    PROBLEM_DEFENCE_NODES = 400000,
    PROBLEM_JUDGE_NODES = 60000,
};

typedef struct {
    Engine *engine;
    EngineData engine_data;
} ProblemSearch;

typedef enum { PROBLEM_UNKNOWN, PROBLEM_WIN, PROBLEM_DRAW, PROBLEM_LOSS } ProblemVerdict;

typedef struct {
    ProblemVerdict verdict; // for the side to move
    bool proved;            // by the tables or to the game's end; otherwise it is estimated
    Game solution;          // best play by both sides; for a win, until problem_judge accepts it
    int alternative_count;
    Move alternatives[MAX_LINES]; // the other first moves that win
} ProblemAnalysis;

// `nodes` limits the search for the verdict; the alternatives take about as many again. Returns
// false if out of memory. Either way, release `analysis->solution` with game_free.
bool problem_analyze(const ProblemSearch *search, const Position *start, uint64_t nodes,
                     ProblemAnalysis *analysis);

// {"verdict", "proved", "solution", "alternatives"}
void problem_write_json(JsonWriter *json, const ProblemAnalysis *analysis);

typedef enum { ATTEMPT_OPEN, ATTEMPT_SOLVED, ATTEMPT_FAILED } AttemptStatus;

// An attempt is solved once the solver has won, or has gained material, leads in it and is winning
// in a quiet position. It has failed only when that is proved, so a deep sacrifice is never
// called wrong.
AttemptStatus problem_judge(const ProblemSearch *search, const Game *attempt);

// The best move in the attempt's last position, which must not end the game.
Move problem_find_defence(const ProblemSearch *search, const Game *attempt);
