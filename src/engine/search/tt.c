#include "engine/search/tt.h"

#include "base/bytes.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum { CLUSTER_BYTES = CLUSTER_SIZE * sizeof(uint64_t), MIN_CLUSTERS = 256, CACHE_LINE = 64 };

// Most probes miss the TLB, so huge pages save about a tenth of the search time.
static void *allocate_table(size_t bytes) {
#ifdef MADV_HUGEPAGE
    enum { LARGE_PAGE = 2 << 20 };
    if (bytes >= LARGE_PAGE) {
        void *memory = aligned_alloc(LARGE_PAGE, bytes);
        if (memory) {
            (void)madvise(memory, bytes, MADV_HUGEPAGE);
        }
        return memory;
    }
#endif
    return aligned_alloc(CACHE_LINE, bytes);
}

bool tt_init(TranspositionTable *table, size_t bytes) {
    *table = (TranspositionTable){.capacity = MIN_CLUSTERS};
    while (table->capacity <= bytes / CLUSTER_BYTES / 2) {
        table->capacity *= 2;
    }
    table->words = allocate_table(table->capacity * CLUSTER_BYTES);
    return table->words != NULL;
}

void tt_free(TranspositionTable *table) {
    aligned_free(table->words);
}

void tt_clear(TranspositionTable *table) {
    table->used = 0;
    table->generation = 0;
}

void tt_new_search(TranspositionTable *table, uint64_t nodes) {
    size_t requested = MIN_CLUSTERS;
    while (requested < table->capacity && requested < nodes / CLUSTER_SIZE) {
        requested *= 2;
    }
    if (requested > table->used) {
        table->used = requested;
        memset(table->words, 0, requested * CLUSTER_BYTES);
    }
    table->generation++;
}
