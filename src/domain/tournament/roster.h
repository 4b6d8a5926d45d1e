// The actions that change who is entered.
#pragma once

#include "domain/tournament/action.h"

Change add_entrants, join_event, rename_entrant, remove_entrants;

// Rejects an `id` that is malformed, unknown or removed.
bool read_entrant(const Tournament *t, const json_t *id, int *entrant, DomainError *error);

// Returns the entrant in the field "player", or NULL after setting `error`.
Entrant *read_player_field(const Tournament *t, const json_t *event, DomainError *error);

// `players` is a JSON list of objects, or NULL.
bool enter_all(Tournament *t, json_t *players, DomainError *error);

// Returns the index that the next entrant gets: a new one, or when none is left a removed
// entrant's.
int find_free_index(const Tournament *t);

// Gives an entrant who arrives after round 1 a group, or a place in the bracket.
bool seat_latecomer(Tournament *t, int entrant, DomainError *error);

// Brings the entrants' divisions and teams into line with settings that were `previous`.
bool adapt_roster(Tournament *t, const TournamentSettings *previous, DomainError *error);

void erase_entrant(Entrant *entrant);
