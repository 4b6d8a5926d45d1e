#include "domain/room/event.h"

#include "base/json.h"

#include <inttypes.h>
#include <jansson.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *event_type_name(int value) {
    static const char *const names[EVENT_TYPES] = {"create",
                                                   "join",
                                                   "move",
                                                   "timeout",
                                                   "resign",
                                                   "claim",
                                                   "call-off",
                                                   "free-seat",
                                                   "say",
                                                   "offer-draw",
                                                   "offer-takeback",
                                                   "offer-rematch",
                                                   "accept-draw",
                                                   "accept-takeback",
                                                   "accept-rematch",
                                                   "decline-draw",
                                                   "decline-takeback",
                                                   "decline-rematch"};
    return names[value];
}

const char *ending_name(int value) {
    static const char *const names[] = {"resignation", "agreement", "time", "abandoned",
                                        "called-off"};
    return value < ENDING_RESIGNATION ? reason_name((Reason)value)
                                      : names[value - ENDING_RESIGNATION];
}

const char *phrase_name(int value) {
    static const char *const names[PHRASE_COUNT] = {
        "hello",         "good-luck", "nice-move",   "oops",      "thinking",
        "be-right-back", "thanks",    "well-played", "good-game", "bye"};
    return names[value];
}

const char *room_kind_name(int value) {
    static const char *const names[ROOM_KINDS] = {"friend", "match", "tournament"};
    return names[value];
}

static const char *get_result_name(int value) {
    return result_name((Result)value);
}

int find_value_by_name(const char *name, NameFunction *namer, int count) {
    for (int value = 0; name && value < count; value++)
        if (namer(value) && strcmp(namer(value), name) == 0)
            return value;
    return -1;
}

TokenHash token_hash(const char *token) {
    TokenHash hash;
    crypto_generichash(hash.bytes, sizeof hash, (const uint8_t *)token, strlen(token), NULL, 0);
    return hash;
}

RoomRecord create_room_opening(const RoomSettings *settings, const SeatOccupant occupants[2],
                               int64_t at, int64_t clock) {
    return (RoomRecord){.event = {.at = at, .type = EVENT_CREATE, .seat = NO_SEAT},
                        .clock = clock,
                        .occupants = {occupants[0], occupants[1]},
                        .settings = *settings};
}

static void write_hash(JsonWriter *json, const char *key, const TokenHash *hash) {
    char hex[2 * sizeof *hash + 1];
    if (!sodium_is_zero(hash->bytes, sizeof *hash))
        json_write_string(json, key, sodium_bin2hex(hex, sizeof hex, hash->bytes, sizeof *hash));
}

static void write_occupant(JsonWriter *json, const SeatOccupant *occupant) {
    write_hash(json, "tokenHash", &occupant->token);
    json_write_string(json, "name", occupant->name.text);
    if (*occupant->player.text)
        json_write_string(json, "player", occupant->player.text);
}

// A single occupant is written in the event itself, and two assigned occupants in "seats".
static void write_occupants(JsonWriter *json, const RoomRecord *record) {
    if (record->event.seat != NO_SEAT) {
        write_occupant(json, &record->occupants[record->event.seat]);
    } else if (record->occupants[0].seated) {
        json_open_array(json, "seats");
        for (int seat = 0; seat < 2; seat++) {
            json_open_object(json, NULL);
            write_occupant(json, &record->occupants[seat]);
            json_close_object(json);
        }
        json_close_array(json);
    }
}

static void write_settings(JsonWriter *json, const RoomSettings *settings) {
    json_write_string(json, "rules", position_rule_set(&settings->start)->name);
    json_write_string(json, "fen", fen_write(&settings->start).text);
    clock_write_stored(json, settings->clock);
    if (settings->no_agreed_draws)
        json_write_bool(json, "noAgreedDraws", true);
    write_hash(json, "creatorHash", &settings->creator);
    if (settings->kind == ROOM_FRIEND)
        return;
    json_write_string(json, "kind", room_kind_name(settings->kind));
    json_write_bool(json, "rated", settings->rated);
    json_write_number(json, "wait", settings->wait_seconds);
    json_write_string(json, "tournament", settings->tournament);
}

void room_record_write(const RoomRecord *record, Text *text) {
    const RoomEvent *event = &record->event;
    JsonWriter json = {.text = text};
    json_open_object(&json, NULL);
    json_write_string(&json, "type", event_type_name(event->type));
    json_write_number(&json, "seat", event->seat);
    json_write_number(&json, "at", event->at);
    json_write_number(&json, "clock", record->clock);
    if (event->type == EVENT_CREATE)
        write_settings(&json, &record->settings);
    if (event->type <= EVENT_JOIN)
        write_occupants(&json, record);
    if (event->type == EVENT_MOVE)
        json_write_string(&json, "move", record->move.text);
    if (record->lag)
        json_write_number(&json, "lag", record->lag);
    if (record->restarts)
        json_write_bool(&json, "restarts", true);
    if (event->type == EVENT_SAY)
        json_write_string(&json, "phrase", phrase_name(event->phrase));
    if (event->ending) {
        json_write_string(&json, "result", get_result_name(event->result));
        json_write_string(&json, "reason", ending_name(event->ending));
    }
    if (event->key) {
        char key[32];
        (void)snprintf(key, sizeof key, "%" PRIx64 "-%" PRIx32, event->key, event->fingerprint);
        json_write_string(&json, "key", key);
    }
    json_close_object(&json);
}

static const char *get_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static bool copy_text(char *to, size_t size, const char *from) {
    if (!from || strlen(from) >= size)
        return false;
    memcpy(to, from, strlen(from) + 1);
    return true;
}

// read_hash and read_named leave the output zero when `key` is missing.
static bool read_hash(const json_t *object, const char *key, TokenHash *hash) {
    const char *hex = get_text(object, key);
    return !hex ||
           (strlen(hex) == 2 * sizeof *hash &&
            sodium_hex2bin(hash->bytes, sizeof *hash, hex, strlen(hex), NULL, NULL, NULL) == 0);
}

static bool read_named(const json_t *object, const char *key, NameFunction *namer, int count,
                       uint8_t *value) {
    const char *name = get_text(object, key);
    int found = name ? find_value_by_name(name, namer, count) : 0;
    *value = (uint8_t)found;
    return found >= 0;
}

static bool read_occupant(json_t *object, SeatOccupant *occupant) {
    const char *name = NULL;
    const char *player = "";
    occupant->seated = true;
    return json_unpack(object, "{s:s,s?s}", "name", &name, "player", &player) == 0 &&
           read_hash(object, "tokenHash", &occupant->token) &&
           copy_text(occupant->name.text, sizeof occupant->name.text, name) &&
           copy_text(occupant->player.text, sizeof occupant->player.text, player);
}

static bool read_occupants(json_t *object, RoomRecord *record) {
    if (record->event.seat != NO_SEAT)
        return read_occupant(object, &record->occupants[record->event.seat]);
    json_t *seats = json_object_get(object, "seats");
    return !seats || (read_occupant(json_array_get(seats, 0), &record->occupants[0]) &&
                      read_occupant(json_array_get(seats, 1), &record->occupants[1]));
}

static bool read_settings(json_t *object, RoomSettings *settings) {
    const char *name = NULL;
    const char *fen = NULL;
    const char *tournament = "";
    uint8_t kind = 0;
    Rules rules;
    NotationError error;
    if (json_unpack(object, "{s:s,s:s,s?i,s?s}", "rules", &name, "fen", &fen, "wait",
                    &settings->wait_seconds, "tournament", &tournament) != 0 ||
        !clock_read_stored(object, &settings->clock) ||
        !read_named(object, "kind", room_kind_name, ROOM_KINDS, &kind))
        return false;
    settings->kind = (RoomKind)kind;
    settings->no_agreed_draws = json_is_true(json_object_get(object, "noAgreedDraws"));
    settings->rated = json_is_true(json_object_get(object, "rated"));
    return copy_text(settings->tournament, sizeof settings->tournament, tournament) &&
           read_hash(object, "creatorHash", &settings->creator) && rules_from_name(name, &rules) &&
           fen_read(rules, fen, &settings->start, &error);
}

static bool read_details(json_t *object, RoomRecord *record) {
    RoomEvent *event = &record->event;
    switch (event->type) {
    case EVENT_CREATE:
        return read_settings(object, &record->settings) && read_occupants(object, record);
    case EVENT_JOIN:
        return read_occupants(object, record);
    case EVENT_MOVE:
        record->lag = (int)json_integer_value(json_object_get(object, "lag"));
        return copy_text(record->move.text, sizeof record->move.text, get_text(object, "move"));
    case EVENT_ACCEPT_REMATCH:
        record->restarts = json_is_true(json_object_get(object, "restarts"));
        return true;
    case EVENT_SAY:
        return read_named(object, "phrase", phrase_name, PHRASE_COUNT, &event->phrase);
    default:
        return true;
    }
}

static bool read_record(json_t *object, RoomRecord *record) {
    RoomEvent *event = &record->event;
    int seat = 0;
    json_int_t at = 0;
    json_int_t clock = 0;
    if (json_unpack(object, "{s:i,s:I,s:I}", "seat", &seat, "at", &at, "clock", &clock) != 0 ||
        seat < NO_SEAT || seat > 1 || !get_text(object, "type") ||
        !read_named(object, "type", event_type_name, EVENT_TYPES, &event->type))
        return false;
    event->seat = (int8_t)seat;
    event->at = at;
    record->clock = clock;
    const char *key = get_text(object, "key");
    if (key) {
        char *rest = NULL;
        event->key = strtoull(key, &rest, 16);
        event->fingerprint = *rest ? (uint32_t)strtoul(rest + 1, NULL, 16) : 0;
    }
    return read_named(object, "result", get_result_name, RESULT_DRAW + 1, &event->result) &&
           read_named(object, "reason", ending_name, ENDING_COUNT, &event->ending) &&
           (event->result != RESULT_NONE) ==
               (event->ending && event->ending != ENDING_CALLED_OFF) &&
           read_details(object, record);
}

bool room_record_read(const char *text, RoomRecord *record) {
    *record = (RoomRecord){0};
    json_t *object = json_loads(text, 0, NULL);
    bool read = object && read_record(object, record);
    json_decref(object);
    return read;
}
