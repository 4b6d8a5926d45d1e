// Says of each legal move whether it wins, holds or loses, for the opening explorer.
#pragma once

#include "teaching/coach/coach.h"

enum { EXPLORE_NODES = 300000 };

typedef enum { PROSPECT_LOSES, PROSPECT_RISKY, PROSPECT_HOLDS, PROSPECT_WINS } Prospect;

typedef struct {
    Move move;
    Prospect prospect;
    bool is_proved; // by the tables or a forced line; otherwise it is an estimate
    bool is_only;   // of several moves, the only one that wins, or else the only one that does not
                    // lose
} ExploredMove;

// Uses the tables where they know the result, then the book, then a search. Returns the count.
int explore_moves(const Coach *coach, History history, ExploredMove moves[MAX_LINES]);

// "loses", "risky", "holds" or "wins".
const char *prospect_name(Prospect prospect);
