// Growable collections of puzzles. Each starts from {0}, and ends the program if memory runs out.
#pragma once

#include "teaching/puzzle/puzzle.h"

typedef struct {
    Puzzle *items;
    int count;
    int capacity;
} PuzzleList;

// Returns the memory, which must not be NULL.
void *require_allocation(void *memory);

void list_add(PuzzleList *list, const Puzzle *puzzle);
void list_free(PuzzleList *list);

// The numbers 0 to count - 1 in an order that the seed decides. The caller frees them.
int *shuffle_indexes(int count, uint64_t seed);

// A number for each position, shared with its twin with the colors swapped.
typedef struct {
    void *tree;
} PositionMap;

// 0 until it is set.
int map_get(const PositionMap *map, const Position *position);

void map_set(PositionMap *map, const Position *position, int number);
void map_free(PositionMap *map);
