#include "apps/wasm/engine_data.h"

#include "engine/book/book.h"
#include "engine/nnue/network.h"
#include "engine/search/levels.h"

#include <stdlib.h>
#include <string.h>

static EngineData engine_data[RULES_COUNT];
static Tables *tables[RULES_COUNT];
static Engine *engine;

const EngineData *loaded_engine_data(Rules rules) {
    return &engine_data[rules];
}

Engine *call_engine(Call *call) {
    if (!engine)
        engine = engine_create(LEVEL_HASH_BYTES);
    if (!engine)
        call_fail(call, "out of memory");
    return engine;
}

Tables *loaded_tables(Rules rules) {
    if (!tables[rules])
        tables[rules] = tables_create(rules);
    engine_data[rules].tables = tables[rules];
    return tables[rules];
}

// rules, name, bytes
WASM_EXPORT(load_data) {
    Rules rules;
    if (!call_rules(call, &rules))
        return false;
    const char *name = call_text(call);
    Argument file = call_take(call);
    const char *error = NULL;
    if (strcmp(name, "network") == 0) {
        engine_data[rules].network = network_load(rules, file.bytes, file.size, &error);
    } else if (strcmp(name, "book") == 0) {
        engine_data[rules].book = book_load(rules, file.bytes, file.size, &error);
    } else {
        error = loaded_tables(rules) ? tables_add(tables[rules], file.bytes, file.size)
                                     : "out of memory";
        // The tables read from these bytes from now on.
        if (!error)
            return true;
    }
    free(file.bytes);
    return !error || call_fail(call, error);
}
