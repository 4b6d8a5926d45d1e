#include "domain/room/decide.h"

#include <sodium.h>
#include <string.h>

enum { MAX_REMATCH_OFFERS = 3, PHRASE_REPEAT_MS = 5000, HISTORY_WINDOW = 256 };

typedef struct {
    const Room *room;
    const RoomRequest *request;
    const CommandContext *now;
    int seat;
    RoomRecord *record;
    DomainError *error;
} DecideContext;

static Decision reject(const DecideContext *context, const char *key) {
    REJECT(context->error, key);
    return DECISION_REJECTED;
}

static Decision reject_outside_play(const DecideContext *context) {
    if (room_status(context->room) == ROOM_WAITING)
        return reject(context, "waiting");
    return reject(context, "game-over");
}

// An action that no longer applies is a retry if it is the seat's last event.
static bool repeats_last_action(const DecideContext *context) {
    return context->room->seats[context->seat].last_type == context->request->type;
}

static Decision end_game(const DecideContext *context, Result result, Ending ending) {
    context->record->event.result = (uint8_t)result;
    context->record->event.ending = (uint8_t)ending;
    return DECISION_APPEND;
}

static Decision take_seat(const DecideContext *context, int seat) {
    const RoomRequest *request = context->request;
    context->record->event.seat = (int8_t)seat;
    if (seat != NO_SEAT)
        context->record->occupants[seat] = (SeatOccupant){true, request->token_hash, request->name};
    return DECISION_APPEND;
}

static Decision decide_create(const DecideContext *context) {
    if (context->room->seq == 0) {
        context->record->settings = context->request->settings;
        return take_seat(context, context->request->seat);
    }
    if (context->room->events[0].key == context->request->key)
        return DECISION_DONE;
    return reject(context, CODE_TAKEN);
}

static Decision decide_join(const DecideContext *context) {
    if (context->seat != NO_SEAT)
        return DECISION_DONE;
    if (room_status(context->room) != ROOM_WAITING)
        return reject(context, "room-full");
    return take_seat(context, context->room->seats[0].occupant.seated);
}

// The draw rules look back no further than the window.
static Outcome get_outcome_after(const Game *game, Move move) {
    Position window[HISTORY_WINDOW];
    int count = game->plies + 1 < HISTORY_WINDOW ? game->plies + 1 : HISTORY_WINDOW - 1;
    memcpy(window, &game->positions[game->plies + 1 - count], (size_t)count * sizeof *window);
    window[count] = position_after(game_position(game), move);
    return history_outcome((History){window, count + 1});
}

static bool was_played(const DecideContext *context) {
    const Game *game = &context->room->game;
    int index = context->request->ply - 1;
    Move move = NO_MOVE;
    NotationError error;
    return index < game->plies &&
           game->positions[index].turn == room_side(context->room, context->seat) &&
           move_read(&game->positions[index], context->request->move, &move, &error) &&
           move == game->moves[index];
}

// The server's elapsed time minus the client's `spent`, capped at ROOM_MAX_LAG_MS since the client
// is untrusted.
static int get_lag_ms(const DecideContext *context) {
    int64_t lag = context->record->clock - context->room->turn_started - context->request->spent;
    if (context->request->spent == NOT_MEASURED || lag < 0)
        return 0;
    return lag < ROOM_MAX_LAG_MS ? (int)lag : ROOM_MAX_LAG_MS;
}

static Decision time_out(const DecideContext *context, Ending ending) {
    Result result = win_for(opponent(game_position(&context->room->game)->turn));
    context->record->event = (RoomEvent){.at = context->now->at,
                                         .type = EVENT_TIMEOUT,
                                         .seat = (int8_t)room_seat_to_move(context->room)};
    end_game(context, ending == ENDING_CALLED_OFF ? RESULT_NONE : result, ending);
    return DECISION_TIMEOUT;
}

static Decision decide_move(const DecideContext *context) {
    const Game *game = &context->room->game;
    if (was_played(context))
        return DECISION_DONE;
    if (room_status(context->room) != ROOM_PLAYING)
        return reject_outside_play(context);
    if (context->request->ply != game->plies + 1) {
        REJECT(context->error, "stale-ply", WITH_NUMBER("ply", game->plies + 1));
        return DECISION_REJECTED;
    }
    if (context->seat != room_seat_to_move(context->room))
        return reject(context, "not-your-turn");
    Move move = NO_MOVE;
    NotationError error;
    if (!move_read(game_position(game), context->request->move, &move, &error)) {
        REJECT_BECAUSE(context->error, "illegal-move", &error.message);
        return DECISION_REJECTED;
    }
    int lag = get_lag_ms(context);
    if (room_clock_runs(context->room) &&
        !room_time_left(context->room, context->seat, context->record->clock - lag))
        return time_out(context, ENDING_TIME);
    context->record->lag = lag;
    context->record->move = move_write((Rules)game_position(game)->rules, move);
    Outcome outcome = get_outcome_after(game, move);
    return end_game(context, outcome.result, (Ending)outcome.reason);
}

static Decision decide_resign_or_claim(const DecideContext *context) {
    const Room *room = context->room;
    Side side = room_side(room, context->seat);
    if (room_status(room) != ROOM_PLAYING)
        return repeats_last_action(context) ? DECISION_DONE : reject_outside_play(context);
    if (context->request->type == EVENT_RESIGN)
        return end_game(context, win_for(opponent(side)), ENDING_RESIGNATION);
    int64_t from = room_claim_time(room, &context->now->presence);
    if (context->seat == room_seat_to_move(room) || !from || context->record->clock < from)
        return reject(context, "cannot-claim");
    return end_game(context, win_for(side), ENDING_ABANDONED);
}

static Decision decide_call_off(const DecideContext *context) {
    const Room *room = context->room;
    if (room_status(room) != ROOM_PLAYING)
        return repeats_last_action(context) ? DECISION_DONE : reject_outside_play(context);
    if (room->settings.kind != ROOM_MATCH || room->game.plies >= ROOM_FREE_PLIES)
        return reject(context, "cannot-call-off");
    return end_game(context, RESULT_NONE, ENDING_CALLED_OFF);
}

static bool is_unseated_creator(const DecideContext *context) {
    return sodium_memcmp(&context->room->settings.creator, &context->request->token_hash,
                         sizeof(TokenHash)) == 0;
}

// The moves are kept, so that a pupil can continue the game from another device.
static Decision decide_free_seat(const DecideContext *context) {
    const Room *room = context->room;
    int seat = context->request->seat;
    if (!is_unseated_creator(context) && context->seat != room->events[0].seat)
        return reject(context, "bad-token.not-creator");
    if (!room->seats[seat].occupant.seated)
        return DECISION_DONE;
    if (room->game_number > 1 || room->ending)
        return reject(context, "cannot-free.game-finished");
    if (!is_unseated_creator(context) &&
        (seat == context->seat || room_plies_after_takeback(room, seat) >= 0))
        return reject(context, "cannot-free.not-allowed");
    context->record->event.seat = (int8_t)seat;
    return DECISION_APPEND;
}

static Decision decide_say(const DecideContext *context) {
    const Room *room = context->room;
    const Seat *seat = &room->seats[context->seat];
    if (repeats_last_action(context) && context->record->clock - seat->acted < PHRASE_REPEAT_MS) {
        const RoomEvent *last = &room->events[room->seq - 1];
        while (last->seat != context->seat || last->type != EVENT_SAY)
            last--;
        if (last->phrase == context->request->phrase && !context->request->key)
            return DECISION_DONE;
    }
    if (seat->phrases >= ROOM_MAX_PHRASES)
        return reject(context, "too-many-phrases");
    context->record->event.phrase = (uint8_t)context->request->phrase;
    return DECISION_APPEND;
}

static Decision accept_offer(const DecideContext *context, OfferKind kind) {
    context->record->event.type = (uint8_t)(EVENT_ACCEPT_DRAW + kind);
    // Otherwise calling a game off would be a way to change sides.
    context->record->restarts = kind == OFFER_REMATCH && context->room->ending == ENDING_CALLED_OFF;
    return kind == OFFER_DRAW ? end_game(context, RESULT_DRAW, ENDING_AGREEMENT) : DECISION_APPEND;
}

static Decision decide_offer(const DecideContext *context, OfferKind kind) {
    const Room *room = context->room;
    const Seat *seat = &room->seats[context->seat];
    const Offer *offer = &room->offers[kind];
    bool in_tournament = room->settings.kind == ROOM_TOURNAMENT;
    if (kind == OFFER_TAKEBACK && (room->settings.rated || in_tournament))
        return reject(context, "no-takeback");
    if (kind == OFFER_REMATCH && in_tournament)
        return reject(context, "no-rematch");
    if (kind == OFFER_DRAW && room->settings.no_agreed_draws)
        return reject(context, "no-draw-offers");
    if (offer->seq && offer->seat == context->seat)
        return DECISION_DONE;
    // Two crossing offers are an agreement, except takebacks, which would undo different moves.
    if (offer->seq)
        return kind == OFFER_TAKEBACK ? reject(context, "offer-pending")
                                      : accept_offer(context, kind);
    if (room_status(room) != (kind == OFFER_REMATCH ? ROOM_FINISHED : ROOM_PLAYING)) {
        if (repeats_last_action(context) ||
            seat->last_type == (EventType)(EVENT_ACCEPT_DRAW + kind))
            return DECISION_DONE;
        return room_status(room) == ROOM_PLAYING ? reject(context, "game-not-over")
                                                 : reject_outside_play(context);
    }
    if (kind == OFFER_TAKEBACK && room_plies_after_takeback(room, context->seat) < 0)
        return reject(context, "nothing-to-take-back");
    if (kind == OFFER_REMATCH && seat->offers_made[kind] >= MAX_REMATCH_OFFERS)
        return reject(context, "rematch-limit");
    if (kind != OFFER_REMATCH && seat->offers_made[kind])
        return reject(context, "already-offered");
    return DECISION_APPEND;
}

// Declining one's own offer withdraws it.
static Decision decide_answer(const DecideContext *context, OfferKind kind, bool accepts) {
    const Offer *offer = &context->room->offers[kind];
    if (!offer->seq && repeats_last_action(context))
        return DECISION_DONE;
    if (!offer->seq || (accepts && offer->seat == context->seat))
        return reject(context, "no-offer");
    return accepts ? accept_offer(context, kind) : DECISION_APPEND;
}

static Decision decide_by_type(const DecideContext *context) {
    EventType type = context->request->type;
    if (type == EVENT_MOVE)
        return decide_move(context);
    if (type == EVENT_SAY)
        return decide_say(context);
    if (type == EVENT_CALL_OFF)
        return decide_call_off(context);
    if (type == EVENT_FREE_SEAT)
        return decide_free_seat(context);
    if (type < EVENT_OFFER_DRAW)
        return decide_resign_or_claim(context);
    if (type < EVENT_ACCEPT_DRAW)
        return decide_offer(context, offer_kind(type));
    return decide_answer(context, offer_kind(type), type < EVENT_DECLINE_DRAW);
}

// Returns the error key if an event after `request->seq` changed the action's meaning, or NULL. The
// idempotency key cannot detect this: a request that stored no event stored no key.
static const char *get_stale_error_key(const DecideContext *context) {
    const Room *room = context->room;
    EventType type = context->request->type;
    int seen = context->request->seq;
    for (int i = seen; type == EVENT_FREE_SEAT && seen != NO_SEQ && i < room->seq; i++)
        if (room->events[i].type == EVENT_JOIN && room->events[i].seat == context->request->seat)
            return "stale-seq.seat-taken";
    if (seen == NO_SEQ || (type < EVENT_OFFER_DRAW && type != EVENT_CLAIM))
        return NULL;
    if (type >= EVENT_ACCEPT_DRAW)
        return seen < room->offers[offer_kind(type)].seq ? "stale-seq.offer-made" : NULL;
    if (type != EVENT_CLAIM && seen < room->offers[offer_kind(type)].closed_seq)
        return "stale-seq.offer-closed";
    for (const RoomEvent *event = &room->events[seen]; event < &room->events[room->seq]; event++) {
        if (event->ending)
            return "stale-seq.game-ended";
        if (event->type == EVENT_MOVE && event->seat != context->seat)
            return "stale-seq.opponent-moved";
    }
    return NULL;
}

// A game can always be ended, however long the log.
static bool log_has_capacity(const Room *room, const RoomEvent *event) {
    bool for_rematch = event->type == EVENT_OFFER_REMATCH || event->type == EVENT_ACCEPT_REMATCH;
    return event->ending ||
           room->seq < ROOM_MAX_EVENTS - (for_rematch ? ROOM_EVENTS_RESERVED_PER_GAME : 0);
}

static Decision decide_play(const DecideContext *context) {
    const Room *room = context->room;
    const RoomRequest *request = context->request;
    if (context->seat == NO_SEAT &&
        !(request->type == EVENT_FREE_SEAT && is_unseated_creator(context)))
        return reject(context, "bad-token.no-seat");
    for (int i = room->seq - 1; request->key && i > 0; i--)
        if (room->events[i].key == request->key)
            return room->events[i].fingerprint == request->fingerprint
                       ? DECISION_DONE
                       : reject(context, "key-reused");
    if (request->seq != NO_SEQ && request->seq < room->rewound_seq)
        return reject(context, "stale-seq.rewound");
    if (request->seq > room->seq)
        return reject(context, "stale-seq.unknown");
    Decision decision = decide_by_type(context);
    const char *cause = decision == DECISION_APPEND ? get_stale_error_key(context) : NULL;
    if (cause)
        return reject(context, cause);
    if (decision == DECISION_APPEND && !log_has_capacity(room, &context->record->event))
        return reject(context, "too-many-events");
    return decision;
}

// In a tournament the player who did not move forfeits, unless the opponent never connected either.
static Ending get_unstarted_ending(const DecideContext *context) {
    const Room *room = context->room;
    const Presence *presence = &context->now->presence;
    int other = room_seat_to_move(room) ^ 1;
    bool came = presence->present[other] || presence->seen[other] || room->seats[other].acted;
    return room->settings.kind == ROOM_TOURNAMENT && came ? ENDING_ABANDONED : ENDING_CALLED_OFF;
}

Decision room_decide(const Room *room, const RoomRequest *request, const CommandContext *now,
                     RoomRecord *record, DomainError *error) {
    if (request && request->opening) {
        *record = *request->opening;
        return !room->seq || REJECT(error, CODE_TAKEN) ? DECISION_APPEND : DECISION_REJECTED;
    }
    // Servers' clocks may differ slightly, so a room's clock is kept monotonic.
    *record = (RoomRecord){.event.at = now->at,
                           .clock = now->clock > room->clock ? now->clock : room->clock};
    DecideContext context = {room, request, now, NO_SEAT, record, error};
    int64_t deadline = room->seq ? room_deadline(room) : 0;
    if (deadline && record->clock >= deadline) {
        if (room_status(room) == ROOM_WAITING)
            return DECISION_EXPIRED;
        return time_out(&context,
                        room_clock_runs(room) ? ENDING_TIME : get_unstarted_ending(&context));
    }
    // Checked only without a request, so that a move which arrives before the check still counts.
    if (!request)
        return room_is_abandoned(room, now) ? time_out(&context, ENDING_ABANDONED) : DECISION_DONE;
    context.seat = room_seat_of(room, &request->token_hash, &request->player);
    record->event.type = (uint8_t)request->type;
    record->event.seat = (int8_t)context.seat;
    record->event.key = request->key;
    record->event.fingerprint = request->fingerprint;
    if (request->type == EVENT_CREATE)
        return decide_create(&context);
    if (room->seq == 0)
        return reject(&context, "no-room");
    return request->type == EVENT_JOIN ? decide_join(&context) : decide_play(&context);
}
