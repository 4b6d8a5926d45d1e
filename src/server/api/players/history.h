// What anyone can read of players. Each answer comes from an index, however many games there are.
#pragma once

#include "server/api/players/players.h"

// The page of their games that the call asks for, each with its PDN. NULL if it has been rejected.
json_t *games_with_moves(Database *database, Request *request, const PlayerId *id);
