// A search's request and result.
#pragma once

#include "base/host.h"
#include "engine/endgame/tables.h"
#include "engine/search/score.h"
#include "game/rules/game.h"

typedef struct Network Network;
typedef struct Book Book;
typedef struct SearchParameters SearchParameters;

// The engine's data for one rule set. Any member may be NULL; with no network the engine uses the
// classical evaluation.
typedef struct {
    const Network *network;
    const Tables *tables;
    const Book *book;
} EngineData;

enum { MAX_LINES = 32, MAX_LINE_PLIES = 48, MAX_THREADS = 64 };

typedef struct {
    int score;
    int length;
    Move moves[MAX_LINE_PLIES]; // legal in order; may stop before the position is quiet
} Line;

typedef struct {
    int line_count; // best first; 0 only if there is no move to search
    Line lines[MAX_LINES];
    int depth;
    uint64_t nodes;
    int64_t ms;
} SearchResult;

// Zero means no limit, or the default.
typedef struct {
    History history;
    EngineData engine_data;
    Host host;
    int depth;
    uint64_t nodes;
    uint64_t soft_nodes;  // no new depth starts after about this
    int64_t time_ms;      // never exceeded
    int64_t soft_time_ms; // no new depth starts after about this
    int lines;            // MultiPV: the number of moves to score exactly
    int threads;
    int table_pieces; // probe only up to this many pieces; negative for none
    const Move *only; // search just these moves...
    int only_count;   // ...if there are any
    int score_noise;  // for weak levels: the standard deviation of noise at the root
    uint64_t seed;    // of that noise
    const SearchParameters *parameters; // for tuning
    void (*on_depth)(void *context, const SearchResult *result);
    void *on_depth_context;
} SearchRequest;
