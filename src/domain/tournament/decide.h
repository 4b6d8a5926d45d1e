// Decides a tournament's commands, as a pure function from the state, the command and the time to
// an event or a rejection.
#pragma once

#include "domain/entity/entity.h"
#include "domain/tournament/command.h"
#include "domain/tournament/events.h"
#include "domain/tournament/online.h"
#include "domain/tournament/pairing.h"

// `command` is NULL when only the deadline has passed.
Decision tournament_decide(const Tournament *t, const TournamentCommand *command,
                           const CommandContext *now, CommandResult *command_result);

// Rejects a body with more JSON values than any valid one has, in time that does not depend on it.
bool tournament_check_size(const json_t *body, DomainError *error);

// Whether deciding `command` would draw a round, which is slow enough to do beforehand.
bool tournament_would_draw(const Tournament *t, const TournamentCommand *command);

// Returns when one of the host's events is next due, on the service clock; 0 for never.
int64_t tournament_get_deadline(const Tournament *t);

// Returns the entrant who joined with `command`. `is_repeat` is false if it made the last event.
int tournament_find_joiner(const Tournament *t, const TournamentCommand *command, bool is_repeat);

// Returns the body that creates the next event of a series, at Unix time `at` in milliseconds.
// Returns NULL if the event does not repeat.
json_t *tournament_build_successor(const Tournament *t, int64_t at);
