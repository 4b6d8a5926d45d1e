// The credentials of a player: the tokens of its devices, and the codes that add a device.
#pragma once

#include "server/api/players/players.h"

// Does nothing if `hash` is already a credential.
void add_credential(Database *database, HashText hash, const char *player, CredentialKind kind,
                    const char *note);

// Revokes every token and code of `player`, and ends its streams.
void sign_out_all_devices(Database *database, Request *request, const char *player);

// Returns a new recovery code that belongs to no device, or JSON's null if `player` has one.
json_t *issue_first_recovery_code(Database *database, const char *player);
