// Rooms in the store.
#pragma once

#include "domain/room/code.h"
#include "domain/room/decide.h"
#include "server/entities/event_log.h"

// Its state is a Room, and its request a RoomRequest.
extern const Kind ROOM_KIND;

// A row for each game that has a result.
extern const Table GAMES;

// Creates a room from `opening`, which create_room_opening made. False if `code` is taken.
bool open_room(Database *database, const char *code, const RoomRecord *opening);

RoomCode room_code_of(const Entity *entity);
