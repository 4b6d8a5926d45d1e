// Plays one game of a match, and ends it early once its result is no longer in doubt.
#pragma once

#include "protocols/match/player.h"

typedef struct {
    const Tables *tables; // NULL for no verdicts from them
    int draw_pieces;      // above four pieces, only a draw ends the game
    bool by_scores;
} Adjudication;

// For how many of its own latest moves each side has reported such a score. Start from {0}.
typedef struct {
    int winning[2];
    int losing[2];
    int level[2];
} ScoreStreaks;

enum {
    WIN_SCORE = 300,
    WIN_MOVES = 4,
    DRAW_SCORE = 10,
    DRAW_MOVES = 8,
    DRAW_FIRST_PLY = 50,
};

void streaks_note(ScoreStreaks *streaks, Side mover, const Choice *choice);

// These two give RESULT_NONE while the game should go on.
Result result_by_scores(const ScoreStreaks *streaks, int plies);
Result result_by_tables(Adjudication adjudication, const Position *position);

// Plays one game between two players.

// What one player spent.
typedef struct {
    int64_t moves; // that it was asked for: the referee plays forced ones itself
    int64_t cpu_us;
    int64_t nodes;
    int64_t forfeits;
} ResourceUsage;

typedef struct {
    Game game;
    Result result;
    const char *ending;      // a reason's name, "tables", "scores" or "forfeit"
    ResourceUsage usages[2]; // by Side
} PlayedGame;

// Plays on from played->game; the players are by Side. A player that fails in the game forfeits
// it, and the note says how. Returns false, with the note, if the game could not be played at all.
bool referee_play(Player *const players[2], Adjudication adjudication, uint64_t seed,
                  PlayedGame *played, Text *note);
