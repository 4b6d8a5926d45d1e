// What can happen in a room. The names of types, endings and phrases are stored and public.
//
// A seat belongs to one person for the room's life, unless the creator frees it. Seat 0 plays Black
// in the first game, and the sides swap with each rematch. Times called "clock" are on the service
// clock, in milliseconds, which stands still while no server can commit.
#pragma once

#include "base/text.h"
#include "domain/entity/entity.h"
#include "domain/room/name.h"
#include "domain/room/time_control.h"
#include "game/notation/notation.h"

typedef enum { OFFER_DRAW, OFFER_TAKEBACK, OFFER_REMATCH, OFFER_KINDS } OfferKind;

typedef enum {
    EVENT_CREATE,
    EVENT_JOIN,
    EVENT_MOVE,
    EVENT_TIMEOUT, // of a clock, a first move, or an absent player
    EVENT_RESIGN,  // from here on, the actions
    EVENT_CLAIM,
    EVENT_CALL_OFF,
    EVENT_FREE_SEAT,
    EVENT_SAY,
    EVENT_OFFER_DRAW, // from here on, three of each in the order of OfferKind
    EVENT_OFFER_TAKEBACK,
    EVENT_OFFER_REMATCH,
    EVENT_ACCEPT_DRAW,
    EVENT_ACCEPT_TAKEBACK,
    EVENT_ACCEPT_REMATCH,
    EVENT_DECLINE_DRAW,
    EVENT_DECLINE_TAKEBACK,
    EVENT_DECLINE_REMATCH,
    EVENT_TYPES,
} EventType;

// The reasons of the rules, then those that only a room has.
typedef enum {
    ENDING_RESIGNATION = REASON_NO_PROGRESS + 1,
    ENDING_AGREEMENT,
    ENDING_TIME,
    ENDING_ABANDONED,
    ENDING_CALLED_OFF, // the only one with no result
    ENDING_COUNT,
} Ending;

enum { PHRASE_COUNT = 10, PLAYER_ID_LENGTH = 10 };

typedef struct {
    uint8_t bytes[32];
} TokenHash;

typedef struct {
    char text[PLAYER_ID_LENGTH + 1]; // empty for none
} PlayerId;

// The holder of a seat. For a registered player a room stores only the id, so deleting the player
// leaves no personal data in the log.
typedef struct {
    bool seated;
    TokenHash token; // zeros if only the player's own tokens prove the seat
    PlayerName name;
    PlayerId player;
} SeatOccupant;

// Made by a person, by a seek or a challenge, or for a tournament.
typedef enum { ROOM_FRIEND, ROOM_MATCH, ROOM_TOURNAMENT, ROOM_KINDS } RoomKind;

typedef struct {
    Position start;
    TimeControl clock;
    RoomKind kind;
    bool rated;
    int wait_seconds; // for each side's first move; 0 for no limit
    char tournament[32];
    TokenHash creator; // of a creator who took no seat; otherwise zeros
    bool no_agreed_draws;
} RoomSettings;

// The part of an event that a room keeps in memory.
typedef struct {
    int64_t at; // Unix time in milliseconds
    Move move;
    uint64_t key;         // a hash of the request's Idempotency-Key, or 0
    uint32_t fingerprint; // a hash of what that request asked for
    int32_t time_before;  // the mover's clock before this move, for takebacks
    uint16_t game;        // from 1
    uint16_t ply;         // the game's plies after this event
    uint8_t type;         // an EventType
    int8_t seat;
    uint8_t phrase;
    uint8_t result; // stored, so that a later change to the rules rewrites no game
    uint8_t ending;
} RoomEvent;

// An event as it is stored. Applying it works out the event's move, time_before, game and ply.
typedef struct {
    RoomEvent event;
    int64_t clock;
    MoveText move;
    int lag;                   // of a move: milliseconds that are not charged
    SeatOccupant occupants[2]; // those that a create or a join seats
    RoomSettings settings;     // of a create
    bool restarts;             // of an accept-rematch: the game keeps its number, and so its sides
} RoomRecord;

static inline OfferKind offer_kind(EventType type) {
    return (OfferKind)((type - EVENT_OFFER_DRAW) % OFFER_KINDS);
}

static inline bool is_rematch_event(EventType type) {
    return type >= EVENT_OFFER_DRAW && offer_kind(type) == OFFER_REMATCH;
}

// Each returns NULL for a value that has no name.
typedef const char *NameFunction(int value);
NameFunction event_type_name, ending_name, phrase_name, room_kind_name;

// Returns the value below `count` whose name is `name`, or -1.
int find_value_by_name(const char *name, NameFunction *namer, int count);

TokenHash token_hash(const char *token);

// The first event of a room that the server makes with both seats taken, Black's first.
RoomRecord create_room_opening(const RoomSettings *settings, const SeatOccupant occupants[2],
                               int64_t at, int64_t clock);

// As one JSON object.
void room_record_write(const RoomRecord *record, Text *text);
bool room_record_read(const char *text, RoomRecord *record);
