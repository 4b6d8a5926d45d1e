#include "domain/room/room.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static int64_t get_max(int64_t first, int64_t second) {
    return first > second ? first : second;
}

RoomStatus room_status(const Room *room) {
    if (!room->seats[0].occupant.seated || !room->seats[1].occupant.seated)
        return ROOM_WAITING;
    return room->ending ? ROOM_FINISHED : ROOM_PLAYING;
}

int room_seat_of(const Room *room, const TokenHash *token, const PlayerId *player) {
    for (int seat = 0; seat < 2; seat++) {
        const SeatOccupant *occupant = &room->seats[seat].occupant;
        if (occupant->seated &&
            (sodium_memcmp(&occupant->token, token, sizeof *token) == 0 ||
             (player && *player->text && strcmp(player->text, occupant->player.text) == 0)))
            return seat;
    }
    return NO_SEAT;
}

bool room_clock_runs(const Room *room) {
    return room->settings.clock.seconds && room_status(room) == ROOM_PLAYING &&
           room->game.plies >= ROOM_FREE_PLIES;
}

int32_t room_time_left(const Room *room, int seat, int64_t clock) {
    int64_t left = room->seats[seat].time_left;
    if (room_clock_runs(room) && seat == room_seat_to_move(room))
        left -= get_max(clock - room->turn_started, 0);
    return (int32_t)get_max(left, 0);
}

// A room with moves in it is kept, even while a freed seat stays empty.
static int64_t expiry(const Room *room, int64_t since) {
    return room->game.plies ? 0 : since + ROOM_EXPIRY_MS;
}

// The deadline of a turn that starts at `started`, after `plies`, with `left` ms on the seat's
// clock.
static int64_t get_turn_deadline(const Room *room, int plies, int64_t started, int seat,
                                 int32_t left) {
    const RoomSettings *settings = &room->settings;
    if (plies < ROOM_FREE_PLIES)
        return settings->wait_seconds ? started + (int64_t)settings->wait_seconds * 1000 : 0;
    int grace = room->seats[seat].lags ? ROOM_MAX_LAG_MS : 0;
    return settings->clock.seconds ? started + left + grace : 0;
}

int64_t room_deadline(const Room *room) {
    RoomStatus status = room_status(room);
    if (status != ROOM_PLAYING)
        return status == ROOM_WAITING ? expiry(room, room->turn_started) : 0;
    int seat = room_seat_to_move(room);
    return get_turn_deadline(room, room->game.plies, room->turn_started, seat,
                             room->seats[seat].time_left);
}

int64_t room_claim_time(const Room *room, const Presence *presence) {
    const RoomSettings *settings = &room->settings;
    int seat = room_seat_to_move(room);
    bool awaits_start = settings->wait_seconds && room->game.plies < ROOM_FREE_PLIES;
    if (room_status(room) != ROOM_PLAYING || presence->present[seat] || awaits_start ||
        clock_days(settings->clock))
        return 0;
    int64_t away_since =
        get_max(room->turn_started, get_max(presence->seen[seat], room->seats[seat].acted));
    if (!settings->clock.seconds && settings->kind != ROOM_MATCH)
        return away_since + ROOM_CLAIM_UNTIMED_MS;
    // A friend chooses whether to claim. Elsewhere the loss is automatic, so the wait is longer.
    if (settings->kind == ROOM_FRIEND)
        return away_since + ROOM_CLAIM_TIMED_MS;
    return away_since +
           get_max(settings->kind == ROOM_MATCH ? ROOM_CLAIM_MATCH_MS : ROOM_CLAIM_TIMED_MS,
                   clock_get_absence_allowance_ms(settings->clock, room->seats[seat].time_left));
}

bool room_is_abandoned(const Room *room, const CommandContext *now) {
    int64_t from = room->settings.kind == ROOM_MATCH ? room_claim_time(room, &now->presence) : 0;
    return from && now->clock >= from;
}

bool room_game_end(const Room *room, GameEnd *end) {
    const RoomEvent *event = &room->events[room->seq - 1];
    bool left = event->ending == ENDING_ABANDONED ||
                (event->ending == ENDING_CALLED_OFF && event->type == EVENT_TIMEOUT);
    *end = (GameEnd){(Result)event->result,
                     (Ending)event->ending,
                     event->game,
                     event->ply,
                     room->settings.rated && event->result && event->ply >= ROOM_FREE_PLIES,
                     left ? room_seat_to_move(room) : NO_SEAT,
                     event->type == EVENT_CALL_OFF && room->settings.rated ? event->seat : NO_SEAT};
    return event->ending;
}

bool room_starts_correspondence_turn(const Room *room) {
    EventType type = (EventType)room->events[room->seq - 1].type;
    return clock_days(room->settings.clock) && room_status(room) == ROOM_PLAYING &&
           (type <= EVENT_MOVE || type == EVENT_ACCEPT_TAKEBACK || type == EVENT_ACCEPT_REMATCH);
}

int room_plies_after_takeback(const Room *room, int seat) {
    return room->game.plies - (seat == room_seat_to_move(room) ? 2 : 1);
}

// The latest move at this ply is the one on the board, whatever was taken back before it.
static const RoomEvent *find_move_event(const Room *room, int ply) {
    const RoomEvent *event = &room->events[room->seq - 1];
    while (event->type != EVENT_MOVE || event->ply != ply)
        event--;
    return event;
}

int64_t room_deadline_after(const Room *room, const RoomRecord *record) {
    const RoomEvent *event = &record->event;
    int other = event->seat ^ 1;
    int plies = room->game.plies;
    if (event->ending)
        return 0;
    switch (event->type) {
    case EVENT_CREATE:
        if (!record->occupants[0].seated || !record->occupants[1].seated)
            return expiry(room, record->clock);
        return get_turn_deadline(&(Room){.settings = record->settings}, 0, record->clock, 0, 0);
    case EVENT_FREE_SEAT:
        return expiry(room, record->clock);
    case EVENT_JOIN: {
        int mover = room_seat_to_move(room);
        return room->seats[other].occupant.seated
                   ? get_turn_deadline(room, plies, record->clock, mover,
                                       room->seats[mover].time_left)
                   : expiry(room, record->clock);
    }
    case EVENT_MOVE:
        return get_turn_deadline(room, plies + 1, record->clock, other,
                                 room->seats[other].time_left);
    case EVENT_ACCEPT_TAKEBACK:
        plies = room_plies_after_takeback(room, other);
        return get_turn_deadline(room, plies, record->clock, other,
                                 find_move_event(room, plies + 1)->time_before);
    case EVENT_ACCEPT_REMATCH:
        return get_turn_deadline(room, 0, record->clock, 0, 0);
    default:
        return room_deadline(room);
    }
}

static void close_offer(Room *room, OfferKind kind) {
    if (room->offers[kind].seq)
        room->offers[kind] = (Offer){.closed_seq = room->seq + 1};
}

static void begin_turn(Room *room, int64_t clock) {
    room->turn_started = clock;
    close_offer(room, OFFER_TAKEBACK);
    for (int seat = 0; seat < 2; seat++)
        memset(room->seats[seat].offers_made, 0, sizeof room->seats[seat].offers_made);
}

static void rewind_to(Room *room, int plies, int64_t clock) {
    game_rewind(&room->game, plies);
    memset(room->offers, 0, sizeof room->offers);
    room->rewound_seq = room->seq + 1;
    begin_turn(room, clock);
}

static void begin_game(Room *room, int64_t clock) {
    room->game_number++;
    room->result = RESULT_NONE;
    room->ending = (Ending)REASON_NONE;
    for (int seat = 0; seat < 2; seat++) {
        room->seats[seat].time_left = room->settings.clock.seconds * 1000;
        room->seats[seat].phrases = 0;
    }
    rewind_to(room, 0, clock);
}

static void stop_clock(Room *room, int64_t clock) {
    int mover = room_seat_to_move(room);
    room->seats[mover].time_left = room_time_left(room, mover, clock);
    memset(room->offers, 0, sizeof room->offers);
}

static void end_game(Room *room, const RoomRecord *record) {
    stop_clock(room, record->clock);
    room->result = (Result)record->event.result;
    room->ending = (Ending)record->event.ending;
    for (int seat = 0; seat < 2; seat++)
        room->seats[seat].half_points +=
            room->result == RESULT_DRAW ? 1 : 2 * (room->result == win_for(room_side(room, seat)));
}

static bool apply_create(Room *room, const RoomRecord *record) {
    if (!game_init(&room->game, &record->settings.start))
        return false;
    room->settings = record->settings;
    for (int seat = 0; seat < 2; seat++)
        room->seats[seat].occupant = record->occupants[seat];
    begin_game(room, record->clock);
    room->rewound_seq = 0;
    return true;
}

static bool apply_move(Room *room, const RoomRecord *record, RoomEvent *event) {
    NotationError error;
    Seat *seat = &room->seats[event->seat];
    int32_t left = room_time_left(room, event->seat, record->clock - record->lag);
    bool is_running = room_clock_runs(room);
    if (event->seat != room_seat_to_move(room) ||
        !move_read(game_position(&room->game), record->move.text, &event->move, &error) ||
        !game_play(&room->game, event->move))
        return false;
    event->time_before = seat->time_left;
    seat->time_left = clock_get_time_after_move(room->settings.clock, left, is_running);
    seat->lags = record->lag > 0;
    // Moving declines the opponent's draw offer, and leaves one's own standing.
    if (room->offers[OFFER_DRAW].seat != event->seat)
        close_offer(room, OFFER_DRAW);
    begin_turn(room, record->clock);
    return true;
}

static bool apply_takeback(Room *room, const RoomRecord *record) {
    int plies = room_plies_after_takeback(room, record->event.seat ^ 1);
    if (plies < 0)
        return false;
    for (int ply = room->game.plies; ply > plies; ply--) {
        const RoomEvent *undone = find_move_event(room, ply);
        room->seats[undone->seat].time_left = undone->time_before;
    }
    rewind_to(room, plies, record->clock);
    return true;
}

static bool apply_change(Room *room, const RoomRecord *record, RoomEvent *event) {
    if (event->type == EVENT_CREATE)
        return room->seq == 0 && apply_create(room, record);
    if (room->seq == 0 || event->seat == NO_SEAT)
        return false;
    Seat *seat = &room->seats[event->seat];
    switch (event->type) {
    case EVENT_JOIN:
        seat->occupant = record->occupants[event->seat];
        begin_turn(room, record->clock);
        return true;
    case EVENT_MOVE:
        return apply_move(room, record, event);
    case EVENT_FREE_SEAT:
        stop_clock(room, record->clock);
        *seat = (Seat){.time_left = seat->time_left};
        room->turn_started = record->clock;
        room->seats_freed++;
        return true;
    case EVENT_SAY:
        seat->phrases++;
        return true;
    case EVENT_OFFER_DRAW:
    case EVENT_OFFER_TAKEBACK:
    case EVENT_OFFER_REMATCH: {
        Offer *offer = &room->offers[offer_kind(event->type)];
        *offer = (Offer){room->seq + 1, event->seat, offer->closed_seq};
        seat->offers_made[offer_kind(event->type)]++;
        return true;
    }
    case EVENT_ACCEPT_TAKEBACK:
        return apply_takeback(room, record);
    case EVENT_ACCEPT_REMATCH:
        room->game_number -= record->restarts;
        begin_game(room, record->clock);
        return true;
    case EVENT_DECLINE_DRAW:
    case EVENT_DECLINE_TAKEBACK:
    case EVENT_DECLINE_REMATCH:
        close_offer(room, offer_kind(event->type));
        return true;
    default:
        return true;
    }
}

static bool reserve_event(Room *room) {
    if (room->seq < room->capacity)
        return true;
    int capacity = room->capacity + room->capacity / 2 + 8;
    RoomEvent *events = realloc(room->events, (size_t)capacity * sizeof *events);
    if (!events)
        return false;
    room->events = events;
    room->capacity = capacity;
    return true;
}

bool room_apply(Room *room, const RoomRecord *record) {
    RoomEvent event = record->event;
    if (!reserve_event(room) || !apply_change(room, record, &event))
        return false;
    if (event.ending)
        end_game(room, record);
    if (event.seat != NO_SEAT && event.type != EVENT_TIMEOUT) {
        room->seats[event.seat].acted = record->clock;
        room->seats[event.seat].last_type = (EventType)event.type;
    }
    event.game = (uint16_t)room->game_number;
    event.ply = (uint16_t)room->game.plies;
    room->clock = record->clock;
    room->events[room->seq++] = event;
    return true;
}

void room_free(Room *room) {
    game_free(&room->game);
    free(room->events);
    *room = (Room){0};
}
