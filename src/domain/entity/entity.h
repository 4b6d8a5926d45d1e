// The types that every entity shares. An entity is a log of events and two pure functions: `decide`
// turns a command into an event or an error, and `apply` adds an event to the state.
#pragma once

#include "domain/entity/error.h"

#include <stdio.h>

enum { NO_SEAT = -1 };

// Who has a stream open. This is not logged.
typedef struct {
    bool present[2];
    int64_t seen[2]; // the clock when each seat last left
    int spectators;
} Presence;

// All that an entity needs to know of the world.
typedef struct {
    int64_t at;    // Unix time in milliseconds
    int64_t clock; // the service clock, which stands still while no server can take a move
    Presence presence;
} CommandContext;

typedef enum {
    DECISION_DONE,     // nothing is left to do: the command is a repeat, or there was none
    DECISION_REJECTED, // see CommandResult.error
    DECISION_APPEND,   // store the event and apply it, and the command is done
    DECISION_TIMEOUT,  // a deadline came first: store the event, apply it, and decide again
    DECISION_EXPIRED,  // delete the entity and decide again
} Decision;

// What comes with a decision. It starts as {0}.
typedef struct {
    Text event;
    DomainError error;
    // A routine event changes no derived row and no other entity, and gives the deadline that
    // follows it. So it can be stored without reading the log.
    bool routine;
    int64_t deadline;
} CommandResult;
