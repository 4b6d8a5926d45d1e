// The rooms in which a tournament's online games are played.
#pragma once

#include "domain/room/room.h"
#include "domain/tournament/action.h"

// Adds to `event`, which changed `before` into `after`, the rooms that the server must "open" and
// "close" in the same transaction.
void add_room_changes(const Tournament *before, const Tournament *after, json_t *event);

// Returns the first record of the room for the next game of `pairing`. `id` is the tournament's.
RoomRecord tournament_build_room(const Tournament *t, const char *id, const Pairing *pairing,
                                 const CommandContext *now);

// Returns the action that follows when the room `code` has ended its game, or with a NULL `room`
// is deleted. Returns NULL if no pairing is waiting for that room.
json_t *build_room_action(const Tournament *t, RoomCode code, const Room *room);
