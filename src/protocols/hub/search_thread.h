// One search, which writes its "info" and "done" lines.
#pragma once

#include "engine/search/engine.h"
#include "protocols/hub/input_reader.h"
#include "protocols/hub/parameters.h"
#include "protocols/hub/protocol.h"

typedef enum { MODE_THINK, MODE_PONDER, MODE_ANALYZE } SearchMode;

typedef struct {
    FILE *output;
    const InputReader *reader;
    int number; // as the input reader counts
    Engine *engine;
    EngineData engine_data;
    History history; // with a legal move
    HubLimits limits;
    const int *parameters;
    SearchMode mode;
    int64_t *saved_ms; // at an average pace, over all moves so far
} SearchJob;

void think(const SearchJob *job);
