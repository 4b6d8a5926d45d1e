// Turns the items that a teacher requests into the items that are stored.
//
// A stored item is self-contained: a puzzle carries its position and solution, so it can be solved
// offline, and a later change to the puzzle bank does not change an assignment.
#pragma once

#include "base/bytes.h"
#include "domain/class/fields.h"
#include "engine/search/engine.h"
#include "teaching/lesson/exercise.h"

enum {
    // The server replays the computer's side of a game, which is cheap up to this level.
    ITEM_MAX_LEVEL = 9,
    ITEM_MAX_EXERCISES = 8,
    ITEM_MAX_PLIES = 99, // in the solution of a teacher's problem
};

// The read-only data from which items are made, and against which attempts are checked.
typedef struct {
    Rules rules;
    Bytes (*read_file)(Rules rules, const char *path); // a file of data/RULES/
    const EngineData *(*get_engine_data)(Rules rules);
    // Returns the lesson's exercise count, or 0 if the course has no lesson `id`.
    int (*find_lesson)(Rules rules, const char *id, Exercise exercises[ITEM_MAX_EXERCISES]);
} ClassResources;

// Returns a new array of stored items, or NULL after an error. Equal seeds choose equal puzzles.
json_t *items_resolve(const ClassResources *resources, const json_t *requested, uint64_t seed,
                      DomainError *error);

// The item of a live question, from the "fen" and optional "answer" of `body`.
json_t *question_resolve(Rules rules, const json_t *body, DomainError *error);

// Returns the item at `index` as a pupil in `band` gets it, or NULL if there is none.
const json_t *items_get(const json_t *items, int index, int band);

bool items_are_adaptive(const json_t *items);

// Appends each item's theme, or nothing, followed by a comma. If the items are adaptive there is
// one such list for each band, with semicolons between the lists.
void items_write_themes(const json_t *items, Text *text);
