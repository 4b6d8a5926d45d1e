// What the worker's searches share: the data loaded so far, and one engine.
#pragma once

#include "apps/wasm/call.h"
#include "engine/search/engine.h"

// The files that calls have named in `needs`. Any part may be NULL.
const EngineData *loaded_engine_data(Rules rules);

// For adding to. NULL without memory.
Tables *loaded_tables(Rules rules);

// Made at first use, with the levels' hash table. Fails the call and returns NULL without memory.
Engine *call_engine(Call *call);
