// The queue of Web Push messages. A message is a row written in the transaction of its cause, and
// any server may deliver it, so a crash can repeat a message but not lose one.
#pragma once

#include "server/db/database.h"

// Allows one push service beside the browser vendors'. Call it before serving.
void push_allow_service(const char *origin);

// Tells each subscribed device of `player` that someone is seeking a game.
void push_enqueue_seek_alert(Database *database, const char *player);

// Tells each subscribed device of `player` to return to the live game in `room`.
void push_enqueue_absence_warning(Database *database, const char *player, const char *room);
