// What has just happened on the board, for the computer's character to react to. It reads only the
// forced captures, so it needs no search and gives no hint.
#pragma once

#include "game/rules/game.h"

// For one side, most notable first.
typedef enum {
    INCIDENT_LOST_SEVERAL, // to one multi-jump
    INCIDENT_TOOK_SEVERAL,
    INCIDENT_BLUNDER, // its last move loses material by force, and another move did not
    INCIDENT_ALLOWED_KING,
    INCIDENT_CROWNED,
    INCIDENT_LOST_PIECE, // the exchange in progress, played out, loses material
    INCIDENT_TOOK_PIECE,
    INCIDENT_TRADE,
    INCIDENT_NONE,
} Incident;

// Looks at the last move, and also at the one before if `side` moved last.
Incident incident_find(const Game *game, Side side);

// "lost-several" and so on; NULL for INCIDENT_NONE.
const char *incident_name(Incident incident);
