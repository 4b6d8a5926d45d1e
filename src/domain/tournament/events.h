// The events of a tournament. An event is an action's validated fields with its sender and time, so
// one function both checks an action (on a copy of the state) and replays it. Stored events pass
// through these checks again, so a later release may loosen them but never tighten them: a new
// restriction belongs in decide.c.
#pragma once

#include "domain/tournament/action.h"
#include "domain/tournament/tokens.h"

typedef struct {
    const char *type;
    unsigned roles;            // a bit for each Role that may send it
    const char *const *fields; // that a sender may give, besides "type" and "seq"
    Change *change;
    bool is_incremental; // it changes only pairings and standings: see changes.h
} Action;

// Returns NULL if there is no such type.
const Action *find_action(const char *type);

// Changes the state, except for its log. Afterwards the state points into `event`.
bool tournament_change(Tournament *t, json_t *event, DomainError *error);

// Returns false if the stored `event` cannot follow the earlier ones.
bool tournament_apply(Tournament *t, const char *event);
