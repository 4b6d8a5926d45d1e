// Finds how a won ending makes progress, where the tables hold verdicts but no distances.
#pragma once

#include "engine/endgame/tables.h"

typedef struct {
    const Position *root; // won or lost by the tables
    const Move *moves;    // the root moves to consider; all must have the same verdict
    int move_count;
    uint32_t max_positions; // each takes about a microsecond and 100 bytes
} ConversionRequest;

// Writes the line up to the next capture or man move, or to the end of the game, in which the
// winner minimizes the distance and the loser maximizes it. Returns its length, at most
// `max_plies`, or 0 if no such line is proved within `max_positions`.
int tables_find_conversion(const Tables *tables, const ConversionRequest *request, Move *line,
                           int max_plies);
