// The fields of an event that the server derives, as opposed to those that its sender gives.
#pragma once

#include "domain/tournament/command.h"

// Completes `event`, which holds the fields of `command->body`: adds the draw and what the log
// shows, and replaces a token or a scoresheet with its stored form.
bool add_derived_fields(const Tournament *t, const TournamentCommand *command, json_t *event,
                        DomainError *error);

// Whether a round may be paired now. `body` may have the "seq" that its sender saw.
bool check_can_pair(const Tournament *t, const json_t *body, DomainError *error);
