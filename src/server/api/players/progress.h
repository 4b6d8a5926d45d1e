// What a player's devices store on the server.
#pragma once

#include "server/api/players/players.h"

// Appends {"version", "data"}, with the document as it was stored.
void progress_append_json(Database *database, const char *player, Text *text);
