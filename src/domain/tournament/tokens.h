// Who holds which token of a tournament.
#pragma once

#include "domain/tournament/tournament.h"

typedef enum {
    ROLE_VISITOR,
    ROLE_GUEST,  // holds the invitation, or is a player of the site at one of the host's events
    ROLE_PLAYER, // acts only for themselves
    ROLE_HELPER,
    ROLE_ORGANISER,
    ROLE_SERVER,
} Role;

typedef struct {
    Role role;
    int entrant; // for ROLE_PLAYER; otherwise NOBODY
} Sender;

const char *get_role_name(Role role);

// `player` is the site's player whose token `bearer` is. Either may be NULL.
Sender tournament_identify_sender(const Tournament *t, const char *bearer, const char *player);

// Every token but the organiser's is derived from the secret, so that a lost card can be printed
// again. `label` is "helper", "join" or an entrant's id.
Token tournament_derive_token(const Tournament *t, const char *label);

// Returns the number of times that the token for `label` was replaced, or NULL for an unknown
// label.
int *find_token_generation(Tournament *t, const char *label);

// Returns a number that nobody without the secret can predict. `purpose` has at most 32 bytes.
uint64_t derive_secret_number(const Tournament *t, const char *purpose, int first, int second);

// `size` is at most 32.
json_t *bytes_to_hex(const uint8_t *bytes, size_t size);
