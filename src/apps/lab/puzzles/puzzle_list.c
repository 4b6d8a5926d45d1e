#include "apps/lab/puzzles/puzzle_list.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

typedef struct {
    uint64_t key;
    int number;
} MapEntry;

void *require_allocation(void *memory) {
    if (!memory) {
        fputs("makhos-lab puzzles: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void list_add(PuzzleList *list, const Puzzle *puzzle) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? 2 * list->capacity : FIRST_CAPACITY;
        list->items =
            require_allocation(realloc(list->items, (size_t)list->capacity * sizeof *puzzle));
    }
    list->items[list->count++] = *puzzle;
}

void list_free(PuzzleList *list) {
    free(list->items);
    *list = (PuzzleList){0};
}

int *shuffle_indexes(int count, uint64_t seed) {
    int *indexes = require_allocation(calloc((size_t)count + 1, sizeof *indexes));
    Random random = {seed};
    for (int index = 0; index < count; index++) {
        uint32_t other_index = random_below(&random, (uint32_t)index + 1);
        indexes[index] = indexes[other_index];
        indexes[other_index] = index;
    }
    return indexes;
}

static int compare_keys(const void *first, const void *second) {
    const MapEntry *left = first;
    const MapEntry *right = second;
    return (left->key > right->key) - (left->key < right->key);
}

static MapEntry *map_find(const PositionMap *map, const Position *position) {
    MapEntry **found =
        (MapEntry **)tfind(&(MapEntry){puzzle_position_key(position)}, &map->tree, compare_keys);
    return found ? *found : NULL;
}

int map_get(const PositionMap *map, const Position *position) {
    const MapEntry *entry = map_find(map, position);
    return entry ? entry->number : 0;
}

void map_set(PositionMap *map, const Position *position, int number) {
    MapEntry *entry = map_find(map, position);
    if (!entry) {
        entry = require_allocation(malloc(sizeof *entry));
        entry->key = puzzle_position_key(position);
        require_allocation(tsearch(entry, &map->tree, compare_keys));
    }
    entry->number = number;
}

void map_free(PositionMap *map) {
    tdestroy(map->tree, free);
    map->tree = NULL;
}
