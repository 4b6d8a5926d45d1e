// A request to change a tournament.
#pragma once

#include "domain/room/room.h"
#include "domain/tournament/draw.h"

// What the server reports, in a command that has no body.
typedef enum {
    NOTICE_START,        // one of the host's events has reached its start time
    NOTICE_PAIR,         // it has been checked after a "due" event, and `busy` is filled in
    NOTICE_ROOM_ENDED,   // the game in `room` has ended
    NOTICE_ROOM_DELETED, // `room_code` is being deleted
} TournamentNotice;

typedef struct {
    json_t *body;       // an action, or the settings of a new event; NULL for a notice
    const char *bearer; // or NULL
    const char *key;    // the Idempotency-Key, or NULL
    const char *player; // the site's player whose token `bearer` is, or NULL
    bool from_server;
    bool creates;
    uint8_t secret[32]; // random, for a new event
    const Draw *draw;   // the next round, if it was drawn beforehand
    int draw_seq;       // the seq of the state that `draw` was drawn from
    TournamentNotice notice;
    const bool *busy; // by entrant: they are in another game, and sit this round out. May be NULL.
    const Room *room;
    RoomCode room_code;
} TournamentCommand;

// The error code when the state has changed since `draw` was drawn.
#define DRAW_OUTDATED "draw-outdated"
