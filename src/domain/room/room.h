// A room's state is the fold of its events. Start from {0}, and apply each event in order.
#pragma once

#include "domain/room/event.h"

enum {
    ROOM_MAX_EVENTS = 5000,
    ROOM_EVENTS_RESERVED_PER_GAME = 1000, // a rematch needs this many to spare
    ROOM_MAX_PHRASES = 40,                // from a seat in a game
    ROOM_FREE_PLIES = 2,                  // the clocks start once each side has moved
    ROOM_EXPIRY_MS = 14 * 24 * 3600 * 1000,
    ROOM_MAX_LAG_MS = 500, // the network delay that is not charged, for each move
    // The minimum absence before a claim. Except between friends, a long clock extends it.
    ROOM_CLAIM_MATCH_MS = 60 * 1000,
    ROOM_CLAIM_TIMED_MS = 2 * 60 * 1000,
    ROOM_CLAIM_UNTIMED_MS = 7 * 24 * 3600 * 1000,
};

typedef enum { ROOM_WAITING, ROOM_PLAYING, ROOM_FINISHED } RoomStatus;

typedef struct {
    SeatOccupant occupant;
    int half_points;
    int32_t time_left; // at the start of the turn
    int64_t acted;     // the clock at this seat's last event
    bool lags;         // the last move had lag compensation
    EventType last_type;
    int phrases;
    int offers_made[OFFER_KINDS]; // since the position last changed
} Seat;

typedef struct {
    int seq; // of the event that made it; 0 for no offer
    int seat;
    int closed_seq; // of the event that last declined one of this kind, or made it lapse
} Offer;

typedef struct {
    int seq;           // the number of events; 0 until the room is created
    RoomEvent *events; // the event with seq n is at n - 1
    int capacity;
    RoomSettings settings;
    Seat seats[2];
    int game_number;
    Game game;
    Result result;
    Ending ending;
    Offer offers[OFFER_KINDS];
    int rewound_seq; // of the last takeback or new game
    int seats_freed;
    int64_t turn_started;
    int64_t clock; // of the last event
} Room;

// False if the record cannot follow the others or memory runs out. The room is then unchanged.
bool room_apply(Room *room, const RoomRecord *record);

// Resets `room` to {0}.
void room_free(Room *room);

RoomStatus room_status(const Room *room);

// Returns NO_SEAT if `token` holds no seat. `player` is the token's owner, or NULL if unknown.
int room_seat_of(const Room *room, const TokenHash *token, const PlayerId *player);

static inline bool room_has_players(const Room *room) {
    return *room->seats[0].occupant.player.text || *room->seats[1].occupant.player.text;
}

static inline Side side_in_game(int seat, int game_number) {
    return (Side)(seat ^ ((game_number - 1) & 1));
}

static inline int seat_in_game(Side side, int game_number) {
    return (int)side ^ ((game_number - 1) & 1);
}

static inline Side room_side(const Room *room, int seat) {
    return side_in_game(seat, room->game_number);
}

static inline int room_seat_to_move(const Room *room) {
    return seat_in_game(game_position(&room->game)->turn, room->game_number);
}

bool room_clock_runs(const Room *room);
int32_t room_time_left(const Room *room, int seat, int64_t clock);

// The service time of the next timeout: room expiry, first move, or clock plus lag allowance.
// Returns 0 for none.
int64_t room_deadline(const Room *room);

// What room_deadline will be once this record is applied.
int64_t room_deadline_after(const Room *room, const RoomRecord *record);

// The service time from which the waiting player may claim the game; 0 while the mover is present.
int64_t room_claim_time(const Room *room, const Presence *presence);

// Whether the mover of a match has been absent past the claim time. The server then ends the game.
bool room_is_abandoned(const Room *room, const CommandContext *now);

// A game's end, as ratings and tournaments need it.
typedef struct {
    Result result; // none if it was called off
    Ending ending;
    int game;
    int plies;
    bool rated;    // it is in a rated room, and each side moved
    int leaver;    // the seat that left or never came, or NO_SEAT
    int canceller; // the seat that called off a rated game, or NO_SEAT
} GameEnd;

// Whether the room's last event ended a game.
bool room_game_end(const Room *room, GameEnd *end);

// Whether the room's last event began a turn in a game at days a move.
bool room_starts_correspondence_turn(const Room *room);

// The plies that stay if this seat's last move is taken back; negative if it has not moved.
int room_plies_after_takeback(const Room *room, int seat);
