#include "domain/room/request.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

// Keyed by the token, so that the two players' keys cannot collide. Never returns 0.
static uint64_t hash_with_token(const RoomRequest *request, const char *text) {
    uint8_t bytes[crypto_shorthash_BYTES];
    crypto_shorthash(bytes, (const uint8_t *)text, strlen(text), request->token_hash.bytes);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof bytes; i++)
        hash = hash << 8 | bytes[i];
    return hash | 1;
}

static void set_token(RoomRequest *request, const char *token) {
    (void)snprintf(request->token.text, sizeof request->token.text, "%s", token);
    request->token_hash = token_hash(token);
}

static bool read_new_occupant(const json_t *body, const RequestSource *source, RoomRequest *request,
                              DomainError *error) {
    Token fresh = token_from_bytes(source->random);
    if (!body_token(body, source->bearer ? source->bearer : fresh.text, &request->token, error))
        return false;
    request->token_hash = token_hash(request->token.text);
    return body_name(body, "name", &request->name, error);
}

static bool read_start(const json_t *body, Position *start, DomainError *error) {
    const char *fen = NULL;
    Rules rules = RULES_AMERICAN;
    NotationError parse_error;
    if (!body_rules(body, &rules, error) || !body_text(body, "fen", &fen, error))
        return false;
    *start = position_start(rules);
    if (fen && !fen_read(rules, fen, start, &parse_error))
        return REJECT_BECAUSE(error, "bad-position", &parse_error.message);
    if (history_outcome(history_of(start)).result)
        return REJECT(error, "bad-position.won");
    return true;
}

static bool read_create(json_t *body, const RequestSource *source, RoomRequest *request,
                        DomainError *error) {
    const char *side = "black";
    RoomSettings *settings = &request->settings;
    if (!body_has_only(body, FIELDS("name", "rules", "fen", "side", "clock", "token"), error) ||
        !read_new_occupant(body, source, request, error) ||
        !read_start(body, &settings->start, error) || !body_clock(body, &settings->clock, error) ||
        !body_text(body, "side", &side, error))
        return false;
    int choice = find_value_by_name(side, side_choice_name, CHOICE_NONE + 1);
    if (choice < 0)
        return REJECT(error, "bad-request.side-choice");
    request->seat = (const int[]){0, 1, source->random[0] & 1, NO_SEAT}[choice];
    if (choice == CHOICE_NONE)
        settings->creator = request->token_hash;

    // The same token asking for the same room is a retry. This text must never change.
    char asked[1024];
    (void)snprintf(asked, sizeof asked, "%s %s %s %s %s\n%s",
                   position_rule_set(&settings->start)->name, fen_write(&settings->start).text,
                   side, clock_format_key(settings->clock).text, request->name.text,
                   source->key ? source->key : "");
    request->key = hash_with_token(request, asked);
    return true;
}

static bool read_move(json_t *body, RoomRequest *request, DomainError *error) {
    const char *move = NULL;
    if (!body_has_only(body, FIELDS("ply", "move", "seq", "spent"), error) ||
        !body_text(body, "move", &move, error) ||
        !body_number(body, "spent", 0, INT32_MAX, &request->spent, error) ||
        !body_number(body, "ply", 1, INT32_MAX, &request->ply, error))
        return false;
    if (!move || !request->ply)
        return REJECT(error, "bad-request.move");
    if (strlen(move) >= sizeof request->move)
        return REJECT(error, "illegal-move.too-long");
    memcpy(request->move, move, strlen(move) + 1);
    return true;
}

static bool read_action(json_t *body, RoomRequest *request, DomainError *error) {
    const char *name = "";
    const char *phrase = "";
    const char *side = "";
    if (!body_has_only(body, FIELDS("type", "phrase", "side", "seq"), error) ||
        !body_text(body, "side", &side, error) || !body_text(body, "type", &name, error) ||
        !body_text(body, "phrase", &phrase, error))
        return false;
    int type = find_value_by_name(name, event_type_name, EVENT_TYPES);
    if (type < EVENT_RESIGN)
        return REJECT(error, "bad-request.room-action");
    request->type = (EventType)type;
    if (type == EVENT_FREE_SEAT) {
        // Seats are freed only in the first game, where a side's number is its seat's.
        request->seat = find_value_by_name(side, side_choice_name, CHOICE_RED + 1);
        return request->seat != NO_SEAT || REJECT(error, "bad-request.side");
    }
    request->phrase = type == EVENT_SAY ? find_value_by_name(phrase, phrase_name, PHRASE_COUNT) : 0;
    return request->phrase >= 0 || REJECT(error, "bad-request.phrase");
}

static bool read_play(RequestKind kind, json_t *body, const RequestSource *source,
                      RoomRequest *request, DomainError *error) {
    if (!source->bearer)
        return REJECT(error, "bad-token.missing");
    request->type = EVENT_MOVE;
    if (!(kind == REQUEST_MOVE ? read_move : read_action)(body, request, error) ||
        !body_number(body, "seq", 0, INT32_MAX, &request->seq, error))
        return false;
    set_token(request, source->bearer);
    if (source->key) {
        // Stored with the key, so this text must never change.
        char asked[160];
        (void)snprintf(asked, sizeof asked, "%s %s %d %s", event_type_name(request->type),
                       phrase_name(request->phrase),
                       request->type == EVENT_FREE_SEAT ? request->seat : request->ply,
                       request->move);
        request->key = hash_with_token(request, source->key);
        request->fingerprint = (uint32_t)hash_with_token(request, asked);
    }
    return true;
}

static bool read_body(RequestKind kind, json_t *body, const RequestSource *source,
                      RoomRequest *request, DomainError *error) {
    if (!json_is_object(body))
        return REJECT(error, "bad-request.object");
    if (source->key && (!*source->key || strlen(source->key) > KEY_MAX_LENGTH))
        return REJECT(error, "bad-request.key-length", WITH_NUMBER("max", KEY_MAX_LENGTH));
    if (kind == REQUEST_CREATE)
        return read_create(body, source, request, error);
    if (kind != REQUEST_JOIN)
        return read_play(kind, body, source, request, error);
    request->type = EVENT_JOIN;
    return body_has_only(body, FIELDS("name", "token"), error) &&
           read_new_occupant(body, source, request, error);
}

bool request_read(RequestKind kind, const RequestSource *source, RoomRequest *request,
                  DomainError *error) {
    *request =
        (RoomRequest){.type = EVENT_CREATE, .seq = NO_SEQ, .spent = NOT_MEASURED, .seat = NO_SEAT};
    json_error_t parse_error = {0};
    json_t *body = source->length
                       ? json_loadb(source->body, source->length,
                                    JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &parse_error)
                       : json_object();
    if (!body)
        return REJECT(error, "bad-json.syntax", WITH_TEXT("cause", parse_error.text));
    bool read = read_body(kind, body, source, request, error);
    json_decref(body);
    return read;
}
