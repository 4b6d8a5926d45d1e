// The search. With one thread and no time limit, a cleared engine gives the same answer on every
// platform.
#pragma once

#include "engine/search/request.h"

typedef struct Engine Engine;

// Returns NULL if memory runs out. A small search uses and clears only part of the TT.
Engine *engine_create(size_t hash_bytes);
void engine_destroy(Engine *engine);

// Clears the TT and the histories.
void engine_clear(Engine *engine);

// Always completes depth 1, so that there is a move to play.
void engine_search(Engine *engine, const SearchRequest *request, SearchResult *result);

// Returns the plies of `line` up to and including the first capture or man move or the end of the
// game, or its length plus one if it has none.
int count_plies_to_progress(const Position *root, const Line *line);

// A fixed set of searches, whose node count is the same on every build. It uses
// the network and the tables of up to 4 pieces. Returns the node count, or 0 if memory runs out.
uint64_t engine_bench(Rules rules, const EngineData *engine_data);
