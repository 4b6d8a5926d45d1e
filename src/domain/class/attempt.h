// Checks a pupil's attempt by replaying its moves. The page's own verdict is never sent.
#pragma once

#include "domain/class/items.h"
#include "domain/class/progress.h"

enum { ATTEMPT_MAX_ID_LENGTH = 64 };

// The pointers are borrowed from the request's body.
typedef struct {
    const char *id; // chosen by the client; a repeated id is counted once
    const char *assignment;
    int item_index;
    int items_version;   // of the assignment as the client has it; 0 if it is not given
    const json_t *moves; // of both sides
    const json_t *lines; // for a lesson: the moves of each exercise
    const json_t *seeds; // for a level: the computer's seed at each ply
    bool shown;          // the pupil asked for the solution
    int hint_count;
} Attempt;

typedef struct {
    AttemptOutcome outcome;
    FenText start; // empty for a lesson
    Text moves;    // in standard notation, separated by spaces; the caller frees it
    // The pupil's first wrong move and the position before it, or the answer to a live question.
    // Both are empty if there is none.
    FenText choice_fen;
    MoveText choice;
} AttemptResult;

bool attempt_read(json_t *body, Attempt *attempt, DomainError *error);

// `item` is the result of items_get. A wrong move is an outcome; an illegal one is an error.
bool attempt_check(const ClassResources *resources, const json_t *item, const Attempt *attempt,
                   AttemptResult *result, DomainError *error);
