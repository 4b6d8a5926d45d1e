// The positions that a match's pairs of games start from. Each follows from the seed and the
// pair's number alone, so a resumed match meets the same ones.
#pragma once

#include "base/text.h"
#include "engine/search/engine.h"

typedef struct {
    Rules rules;
    uint64_t seed;
    int plies; // of a generated opening
    Position *listed;
    int count; // 0 to generate them
} Openings;

// Reads a FEN a line, or a table with a header, tabs, a column "fen" and perhaps a column
// "status", of which only "accepted" rows count. Cuts up the text, and shuffles by the seed.
bool openings_read(Openings *openings, char *text, Text *error);
void openings_free(Openings *openings);

// A list starts again after its last. A generated opening is random moves that end in a quiet
// position which a short search finds about level.
Position opening_for_pair(const Openings *openings, int pair, Engine *engine);
