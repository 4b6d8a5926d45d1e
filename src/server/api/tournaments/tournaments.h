// Tournaments in the store.
#pragma once

#include "domain/tournament/changes.h"
#include "domain/tournament/decide.h"
#include "server/entities/event_log.h"

// A hall of phones asks for the same text at once, so it is serialized once for each seq.
typedef struct {
    Tournament tournament;
    Text view;
    int view_seq;
    ChangeTracker tracker;
    Text changes; // since `tracker.previous_seq`
    int changes_seq;
} TournamentState;

// Its state is a TournamentState, and its request a TournamentCommand.
extern const Kind TOURNAMENT_KIND;

// A row for each event that is listed, and for each player of the site in one of the host's.
extern const Table LISTED_TOURNAMENTS, ENTRIES;

typedef struct {
    char text[2 * CODE_LENGTH + 1];
} TournamentId;

// The same token and body give the same id, so a retry makes no second event.
TournamentId derive_tournament_id(const char *secret, const char *token, const json_t *body);

// Runs `action` as the server on the tournament `id`, and takes the reference. A rejection is
// ignored.
void execute_server_action(Database *database, const char *id, json_t *action);

// Takes the site's `player`, which may be NULL, out of the host's event `id`, whose state is `t`.
void expel_player(Database *database, const char *id, const Tournament *t, const char *player);

// Follows rooms, and enters the results of an event's games.
extern const Kind TOURNAMENT_ROOMS;
