// POST /api/v1/classes/ID/attempts: load the item, check the moves on a worker, record the result.
#pragma once

#include "domain/class/attempt.h"
#include "server/api/classes/classes.h"

typedef struct {
    PlayerId pupil;
    Rules rules;
    Attempt attempt;
    Text items; // the assignment's, as JSON
    int band;
    int puzzle_rating; // 0 unless the item is a puzzle
    AttemptResult result;
} AttemptRequest;

void load_attempted_item(Database *database, Request *request);
void check_attempt(Request *request);
void record_attempt(Database *database, Request *request);
void free_attempt_request(void *data);
