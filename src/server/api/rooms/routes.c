#include "domain/room/view.h"
#include "platform/i18n/catalog.h"

#include "server/api/players/players.h"
#include "server/api/rooms/rooms.h"
#include "server/http/router.h"
#include "server/http/stream.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CODE_ATTEMPTS = 16, MAX_SUMMARIES = 50 };

static const RateLimit CREATIONS = {200, 2000, "too-many-rooms",
                                    "this address has made too many rooms; wait a moment"};

static const Room *get_room(const CachedEntity *cached) {
    return cached->entity.state;
}

// The room's state as one JSON object, for the holder of this seat.
static void write_state(Text *text, const EntityCache *cache, const CachedEntity *cached,
                        int seat) {
    CommandContext now = entity_cache_get_context(cache, cached);
    JsonWriter json = {.text = text};
    json_open_object(&json, NULL);
    view_state(&json, room_code_of(&cached->entity), get_room(cached), &now);
    // An event's id opens its whole roster, so a spectator gets only that of a public, rated one.
    const RoomSettings *settings = &((const Room *)cached->entity.state)->settings;
    bool shows_event = *settings->tournament && (seat != NO_SEAT || settings->rated);
    json_write_string(&json, "tournament", shows_event ? settings->tournament : NULL);
    json_write_bool(&json, "paused", cache->paused);
    json_write_string(&json, "you", view_side(get_room(cached), seat));
    json_close_object(&json);
}

// Selects the room that the path names, or replies 404. A token may be a seat's or a player's, and
// one that the cached room knows costs no query.
static void select_room(Request *request, const RoomRequest *command) {
    RoomCode code;
    if (!code_read(request->params[0], strlen(request->params[0]), &code)) {
        reply_error(request, 404, "no-room",
                    "there is no room with that code; a code is 8 of " CODE_ALPHABET);
        return;
    }
    request_select_entity(request, &ROOM_KIND, code.text, command);
    if (!request->bearer)
        return;
    const Entity *room = entity_cache_peek(&request->http.server->cache, &ROOM_KIND, code.text);
    TokenHash hash = token_hash(request->bearer);
    if (!room || room_seat_of(room->state, &hash, NULL) == NO_SEAT)
        request_continue(request, (Step)READ(identify_caller));
}

// Commands

typedef struct {
    RoomRequest command;
    int code_attempt;
} RoomCommand;

static bool read_command(Request *request, RequestKind kind) {
    RequestSource source = {request->body.bytes, request->body.length, request->bearer,
                            request->idempotency_key};
    if (kind == REQUEST_CREATE || kind == REQUEST_JOIN)
        randombytes_buf(source.random, sizeof source.random);
    return request_read(kind, &source, &((RoomCommand *)request->data)->command, &request->error);
}

static void read_room_command(Request *request, RequestKind kind) {
    RoomRequest *command = &((RoomCommand *)request->data)->command;
    select_room(request, command);
    if (!request_has_failed(request) && read_command(request, kind))
        request->entity.needs_presence = command->type == EVENT_CLAIM;
}

static void read_move(Request *request) {
    read_room_command(request, REQUEST_MOVE);
}

static void read_action(Request *request) {
    read_room_command(request, REQUEST_ACTION);
}

// A join is admitted before its room is known, so a burst of wrong codes must overdraw the limit.
static void read_join(Request *request) {
    request->overdraws_guesses = true;
    if (request_check_limit(request, &GUESSES))
        read_room_command(request, REQUEST_JOIN);
}

static void attach_player(Request *request) {
    if (request->caller.banned)
        reject_banned(request);
    ((RoomCommand *)request->data)->command.player = request->caller.id;
}

static int get_command_seat(const Request *request, const CachedEntity *cached) {
    const RoomRequest *command = request->entity.command;
    return room_seat_of(get_room(cached), &command->token_hash, &command->player);
}

static void reply_seat(Request *request, CachedEntity *cached) {
    const RoomRequest *command = request->entity.command;
    int seat = get_command_seat(request, cached);
    bool seated = seat != NO_SEAT;
    reply_json(request, command->type == EVENT_CREATE ? 201 : 200,
               json_pack("{ss ss ss? so}", "id", cached->entity.id, "side",
                         seated ? view_side(get_room(cached), seat) : "none", "token",
                         seated ? command->token.text : NULL, "seat", number_if(seated, seat)));
}

static void reply_state(Request *request, const CachedEntity *cached, int seat) {
    Text text = {0};
    write_state(&text, &request->http.server->cache, cached, seat);
    reply_json_text(request, 200, &text);
}

static void reply_played(Request *request, CachedEntity *cached) {
    const RoomRequest *command = request->entity.command;
    request->http.server->metrics.moves += command->type == EVENT_MOVE && request->entity.appended;
    reply_state(request, cached, get_command_seat(request, cached));
}

static void try_next_code(Request *request);

// A retry of the request gets the same code.
static void select_new_room(Request *request) {
    RoomCommand *creation = request->data;
    uint8_t seed[sizeof creation->command.key + 1] = {(uint8_t)creation->code_attempt++};
    for (size_t i = 0; i < sizeof creation->command.key; i++)
        seed[i + 1] = (uint8_t)(creation->command.key >> 8 * i);
    const char *secret = request->http.server->cache.heartbeat.secret;
    request_select_entity(request, &ROOM_KIND,
                          code_from_bits(keyed_hash(secret, seed, sizeof seed)).text,
                          &creation->command);
    request->entity.on_error = try_next_code;
}

static void try_next_code(Request *request) {
    if (!domain_error_is(&request->error, CODE_TAKEN) ||
        ((RoomCommand *)request->data)->code_attempt == MAX_CODE_ATTEMPTS)
        return;
    request->error = (DomainError){0};
    select_new_room(request);
    request_continue(request, (Step)ENTITY(reply_seat));
}

static void read_creation(Request *request) {
    if (read_command(request, REQUEST_CREATE) && request_charge(request, &CREATIONS))
        select_new_room(request);
}

// Queries

static void select_room_to_read(Request *request) {
    select_room(request, NULL);
}

// A seat's holder is served even while someone at the same address is guessing. A player with no
// seat is a spectator. False after an error.
static bool admit_reader(Request *request, const CachedEntity *cached, int *seat) {
    TokenHash hash = request->bearer ? token_hash(request->bearer) : (TokenHash){0};
    *seat = request->bearer ? room_seat_of(get_room(cached), &hash, &request->caller.id) : NO_SEAT;
    if (*seat != NO_SEAT)
        return true;
    if (!request->bearer || *request->caller.id.text)
        return request_check_limit(request, &GUESSES);
    return REJECT(&request->error, "bad-token.no-seat");
}

static void check_reader(Request *request, CachedEntity *cached) {
    admit_reader(request, cached, &(int){0});
}

static void reply_room_state(Request *request, CachedEntity *cached) {
    int seat = NO_SEAT;
    if (admit_reader(request, cached, &seat))
        reply_state(request, cached, seat);
}

// A room stores only player ids, so nicknames are read from the database.
static bool load_room_with_nicknames(Database *database, Request *request, Entity *room) {
    if (!entity_load(database, &ROOM_KIND, request->entity.id, room))
        return reply_error(request, 404, "no-room", "there is no room with that code");
    fill_nicknames(database, room->state,
                   catalog_get_language(request_get_query(request, "lang").text));
    return true;
}

static void read_games(Database *database, Request *request) {
    Entity room;
    Text text = {0};
    JsonWriter json = {.text = &text};
    if (load_room_with_nicknames(database, request, &room)) {
        json_open_object(&json, NULL);
        view_games(&json, room.state);
        json_close_object(&json);
        reply_text(request, 200, "application/json", &text);
    }
    entity_free(&room);
}

static void read_pdn(Database *database, Request *request) {
    Entity room;
    Text text = {0};
    char disposition[64];
    (void)snprintf(disposition, sizeof disposition, "attachment; filename=\"makhos-%s.pdn\"",
                   request->entity.id);
    if (load_room_with_nicknames(database, request, &room)) {
        view_pdn(&text, room_code_of(&room), room.state,
                 (int)strtol(request_get_query(request, "game").text, NULL, 10));
        reply_header(request, "Content-Disposition", disposition);
        reply_text(request, 200, "text/plain; charset=utf-8", &text);
    }
    entity_free(&room);
}

static void write_event(Text *text, const CachedEntity *cached, int seq) {
    view_event(&(JsonWriter){.text = text}, get_room(cached), seq);
}

static bool clock_runs(const CachedEntity *cached) {
    return room_clock_runs(get_room(cached)) && !clock_days(get_room(cached)->settings.clock);
}

static void open_room_stream(Request *request, CachedEntity *cached) {
    static const StreamView view = {write_event, write_state, .is_urgent = clock_runs,
                                    .caller_kind = &PLAYER_KIND};
    int seat = NO_SEAT;
    if (admit_reader(request, cached, &seat))
        reply_stream(request, cached, seat, &view);
}

// Several rooms at once

typedef struct {
    CommandJob command;
    Request *request;
    const char *id; // as it was asked for
    Text state;     // empty if there is no such room
} Summary;

typedef struct {
    QueryValue ids;
    int count;
    Summary summaries[MAX_SUMMARIES];
} SummaryList;

static void free_summaries(void *data) {
    SummaryList *list = data;
    for (int i = 0; i < list->count; i++)
        text_free(&list->summaries[i].state);
}

static void on_summary(CommandJob *command, CachedEntity *cached, const DomainError *error) {
    Summary *summary = (Summary *)command;
    Request *request = summary->request;
    if (cached)
        write_state(&summary->state, &request->http.server->cache, cached, NO_SEAT);
    else if (!domain_error_is(error, "no-room"))
        request->error = *error;
    request_resume(request);
}

static bool split_ids(Request *request, SummaryList *list) {
    char *rest = NULL;
    list->ids = request_get_query(request, "ids");
    if (!list->ids.given || strlen(list->ids.text) > 12 * (size_t)MAX_SUMMARIES)
        return false;
    for (char *id = strtok_r(list->ids.text, ",", &rest); id; id = strtok_r(NULL, ",", &rest)) {
        if (list->count == MAX_SUMMARIES)
            return false;
        list->summaries[list->count++] =
            (Summary){{.done = on_summary, .client = request->http.client_id}, request, id};
    }
    return true;
}

static void load_summaries(Request *request) {
    SummaryList *list = request->data;
    if (!request_check_limit(request, &GUESSES))
        return;
    if (!split_ids(request, list)) {
        reply_error(request, 400, "bad-request", "?ids= takes up to %d codes with commas between",
                    MAX_SUMMARIES);
        return;
    }
    for (Summary *each = list->summaries; each < list->summaries + list->count; each++) {
        RoomCode code;
        if (code_read(each->id, strlen(each->id), &code)) {
            request_suspend(request);
            entity_cache_submit(&request->http.server->cache, &ROOM_KIND, code.text,
                                &each->command);
        }
    }
}

static void reply_summaries(Request *request) {
    const SummaryList *list = request->data;
    RateLimiter *limiter = &request->http.server->limiter;
    if (!request_check_limit(request, &GUESSES))
        return;
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_open_object(&json, NULL);
    json_open_array(&json, "rooms");
    for (const Summary *each = list->summaries; each < list->summaries + list->count; each++) {
        text.failed |= each->state.failed;
        if (each->state.length)
            json_write_raw(&json, NULL, each->state.bytes);
    }
    json_close_array(&json);
    json_open_array(&json, "missing");
    for (const Summary *each = list->summaries; each < list->summaries + list->count; each++)
        if (!each->state.length) {
            rate_limiter_charge_guess(limiter, request->http.client_id,
                                      rate_limiter_hash(limiter, each->id, strlen(each->id)));
            json_write_string(&json, NULL, each->id);
        }
    json_close_array(&json);
    json_close_object(&json);
    reply_json_text(request, 200, &text);
}

extern const ErrorMapping ROOM_ERRORS[];

const Feature ROOMS = {
    .records = {KINDS(&ROOM_KIND), TABLES(&GAMES)},
    .errors = ROOM_ERRORS,
    .routes = ROUTES(
        {"POST /api/v1/rooms/*/moves",
         &TOKEN_HOLDER,
         {LOOP(read_move), LOOP(attach_player), ENTITY(reply_played)},
         DATA(RoomCommand, NULL)},
        {"POST /api/v1/rooms/*/actions",
         &TOKEN_HOLDER,
         {LOOP(read_action), LOOP(attach_player), ENTITY(reply_played)},
         DATA(RoomCommand, NULL)},
        {"POST /api/v1/rooms/*/join",
         &ANYONE,
         {LOOP(read_join), LOOP(attach_player), ENTITY(reply_seat)},
         DATA(RoomCommand, NULL)},
        {"GET /api/v1/rooms/*/events",
         &ANYONE,
         {LOOP(select_room_to_read), ENTITY(open_room_stream)}},
        {"GET /api/v1/rooms/*/games",
         &ANYONE,
         {LOOP(select_room_to_read), ENTITY(check_reader), READ(read_games)}},
        {"GET /api/v1/rooms/*/pdn",
         &ANYONE,
         {LOOP(select_room_to_read), ENTITY(check_reader), READ(read_pdn)}},
        {"GET /api/v1/rooms/*", &ANYONE, {LOOP(select_room_to_read), ENTITY(reply_room_state)}},
        {"GET /api/v1/rooms",
         &ANYONE,
         {LOOP(load_summaries), LOOP(reply_summaries)},
         .cost = 2,
         DATA(SummaryList, free_summaries)},
        {"POST /api/v1/rooms",
         &ANYONE,
         {LOOP(read_creation), ENTITY(reply_seat)},
         DATA(RoomCommand, NULL)}),
};
