// The transposition table, shared by all threads. An entry is one 64-bit word, so it needs no lock.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

enum { NO_MOVE_INDEX = 255, MAX_DEPTH = 100, CLUSTER_SIZE = 4 };

typedef struct {
    int score;
    int depth;
    int move_index; // in the order of generation
    Bound bound;    // BOUND_NONE if the position was not found
} TtEntry;

typedef struct {
    uint64_t *words;
    size_t capacity; // in clusters, a power of two
    size_t used;     // clusters in use; 0 when cleared
    unsigned generation;
} TranspositionTable;

bool tt_init(TranspositionTable *table, size_t bytes);
void tt_free(TranspositionTable *table);
void tt_clear(TranspositionTable *table);

// Starts a search of about `nodes` nodes. The table keeps its entries unless it must grow.
void tt_new_search(TranspositionTable *table, uint64_t nodes);

// From the low bits: score 16, move 8, depth 7, bound 2, generation 3, then 28 of the key.
enum { MOVE_SHIFT = 16, DEPTH_SHIFT = 24, BOUND_SHIFT = 31, GENERATION_SHIFT = 33, KEY_SHIFT = 36 };

static inline uint64_t *tt_get_cluster(const TranspositionTable *table, uint64_t key) {
    return &table->words[(key & (table->used - 1)) * CLUSTER_SIZE];
}

static inline TtEntry tt_probe(const TranspositionTable *table, uint64_t key) {
    const uint64_t *cluster = tt_get_cluster(table, key);
    uint64_t found = (uint64_t)NO_MOVE_INDEX << MOVE_SHIFT;
    for (int slot = 0; slot < CLUSTER_SIZE; slot++) {
        uint64_t word = __atomic_load_n(&cluster[slot], __ATOMIC_RELAXED);
        found = (word ^ key) >> KEY_SHIFT == 0 ? word : found;
    }
    return (TtEntry){.score = (int16_t)(found & 0xffff),
                     .depth = (int)(found >> DEPTH_SHIFT & 127),
                     .move_index = (int)(found >> MOVE_SHIFT & 255),
                     .bound = (Bound)(found >> BOUND_SHIFT & 3)};
}

// Replaces the position's own entry, or else the shallowest and oldest.
static inline void tt_store(const TranspositionTable *table, uint64_t key, TtEntry entry) {
    uint64_t *cluster = tt_get_cluster(table, key);
    int min = INT32_MAX;
    for (int slot = 0; slot < CLUSTER_SIZE; slot++) {
        uint64_t word = __atomic_load_n(&cluster[slot], __ATOMIC_RELAXED);
        int age = (int)((table->generation - (word >> GENERATION_SHIFT)) & 7);
        int priority = 64 + (int)(word >> DEPTH_SHIFT & 127) - 4 * age;
        priority = word == 0 ? 1 : priority;
        priority = (word ^ key) >> KEY_SHIFT == 0 ? 0 : priority;
        int ranked = priority * CLUSTER_SIZE + slot;
        min = ranked < min ? ranked : min;
    }
    uint64_t word = (uint16_t)entry.score | (uint64_t)entry.move_index << MOVE_SHIFT |
                    (uint64_t)entry.depth << DEPTH_SHIFT | (uint64_t)entry.bound << BOUND_SHIFT |
                    (uint64_t)(table->generation & 7) << GENERATION_SHIFT |
                    key >> KEY_SHIFT << KEY_SHIFT;
    __atomic_store_n(&cluster[min % CLUSTER_SIZE], word, __ATOMIC_RELAXED);
}
