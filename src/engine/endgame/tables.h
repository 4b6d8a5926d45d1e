// Endgame tables for one rule set. Probing is safe from many threads at once.
#pragma once

#include "base/bytes.h"
#include "engine/endgame/value.h"
#include "game/rules/movegen.h"
#include "game/rules/position.h"

#include <stddef.h>

typedef struct Tables Tables;

// Returns NULL if memory runs out.
Tables *tables_create(Rules rules);
void tables_destroy(Tables *tables);

// Adds one table file, whose `bytes` must outlive `tables`. Returns NULL, or an error message with
// `tables` unchanged. Not safe while another thread probes.
const char *tables_add(Tables *tables, const void *bytes, size_t size);

// The same for a file that is only partly downloaded: see chunked.h.
struct Chunk;
const char *tables_add_chunked(Tables *tables, size_t size, struct Chunk *chunks);

// Returns the maximum piece count of any table. Some positions with that count may be unknown.
int tables_max_pieces(const Tables *tables);

// Any valid position may be probed, with a capture pending or not.
Probe tables_probe(const Tables *tables, const Position *position);

// The legal moves of a position, judged by the tables.

typedef struct {
    Move move;
    // For the side that plays it. The distance counts this move, so a capture or man move has 1.
    Probe probe;
} RankedMove;

typedef struct {
    int count;
    RankedMove moves[MAX_MOVES];
} Ranking;

// Returns the verdict of a legal `move`, for the side that plays it.
Probe tables_judge_move(const Tables *tables, const Position *position, Move move);

// Ranks the distinct moves, best first: wins by fastest progress, unknowns, draws, then losses by
// longest defence. Among wins at once, captures and crownings come first. Playing the first move
// each time converts a win that has a distance. Returns whether there is a move and each has a
// verdict. Repetitions are not seen.
bool tables_rank_moves(const Tables *tables, const Position *position, Ranking *ranking);
