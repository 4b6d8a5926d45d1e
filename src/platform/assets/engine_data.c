#include "engine/book/book.h"
#include "engine/nnue/network.h"
#include "platform/assets/assets.h"
#include "platform/assets/embedded.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    bool loaded;
    EngineData engine_data;
} Slot;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Slot embedded[RULES_COUNT];

void warn_unused_file(const char *file, const char *error) {
    if (error)
        (void)fprintf(stderr, "makhos: not using %s: %s\n", file, error);
}

Tables *load_embedded_tables(Rules rules) {
    Tables *tables = tables_create(rules);
    for (int i = 0; tables && embedded_name(rules, i); i++) {
        const char *name = embedded_name(rules, i);
        Bytes file = embedded_file(rules, name);
        if (strncmp(name, "endgames", strlen("endgames")) == 0)
            warn_unused_file(name, tables_add(tables, file.data, file.size));
    }
    return tables;
}

static EngineData load_embedded(Rules rules) {
    EngineData engine_data = {.tables = load_embedded_tables(rules)};
    const char *error = NULL;
    Bytes network = embedded_file(rules, "network.bin");
    if (network.data) {
        engine_data.network = network_load(rules, network.data, network.size, &error);
        warn_unused_file("network.bin", engine_data.network ? NULL : error);
    }
    Bytes book = embedded_file(rules, "book.bin");
    if (book.data) {
        engine_data.book = book_load(rules, book.data, book.size, &error);
        warn_unused_file("book.bin", engine_data.book ? NULL : error);
    }
    return engine_data;
}

const EngineData *embedded_engine_data(Rules rules) {
    pthread_mutex_lock(&lock);
    if (!embedded[rules].loaded)
        embedded[rules] = (Slot){true, load_embedded(rules)};
    pthread_mutex_unlock(&lock);
    return &embedded[rules].engine_data;
}
