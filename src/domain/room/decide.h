// The room's decision function. It is pure: (room, request, time) gives an event or an error.
#pragma once

#include "domain/room/request.h"
#include "domain/room/room.h"

// `request` may be NULL, to check only for timeouts.
Decision room_decide(const Room *room, const RoomRequest *request, const CommandContext *now,
                     RoomRecord *record, DomainError *error);

// The error code when a new room's code is already in use.
#define CODE_TAKEN "code-taken"
