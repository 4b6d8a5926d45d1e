// The host's events: open to every player, rated, and run with no organiser.
#pragma once

#include "server/api/tournaments/tournaments.h"
#include "server/http/request.h"

// The body holds the event's settings, with "startsAt", "every" and "pause".
bool schedule_event(Database *database, json_t *body, TournamentId *id, DomainError *error);
