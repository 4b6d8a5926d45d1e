// A room as the HTTP API shows it. api/openapi.json describes each shape.
#pragma once

#include "base/json.h"
#include "domain/room/code.h"
#include "domain/room/room.h"

// The fields of the room's state, inside an object that the caller opens and closes.
void view_state(JsonWriter *json, RoomCode code, const Room *room, const CommandContext *now);

// The side that a seat plays now; NULL for NO_SEAT.
const char *view_side(const Room *room, int seat);

void view_event(JsonWriter *json, const Room *room, int seq);

// Fills `game`, which the caller frees. False if there is no game `number`, or no memory.
bool room_replay_game(const Room *room, int number, Game *game);

// Every game of the room, the current one last. Memory running out marks the text failed.
void view_games(JsonWriter *json, const Room *room);

// That game, or all of them for 0.
void view_pdn(Text *text, RoomCode code, const Room *room, int game);
