// A room command, parsed from the body of an HTTP request.
#pragma once

#include "domain/room/body.h"

enum { KEY_MAX_LENGTH = 255, NO_SEQ = -1, NOT_MEASURED = -1 };

typedef enum { REQUEST_CREATE, REQUEST_JOIN, REQUEST_MOVE, REQUEST_ACTION } RequestKind;

typedef struct {
    const char *body;
    size_t length;
    const char *bearer;                 // or NULL
    const char *key;                    // the Idempotency-Key, or NULL
    uint8_t random[TOKEN_RANDOM_BYTES]; // for a new token and a random side
} RequestSource;

typedef struct {
    EventType type;
    Token token; // empty if none was given
    TokenHash token_hash;
    PlayerId player; // the token's owner, which the caller fills in
    uint64_t key;
    uint32_t fingerprint;
    int seq; // the last event that the player saw, or NO_SEQ
    int ply;
    char move[64];
    int spent; // the client's measure of the move's time in ms, or NOT_MEASURED
    int phrase;
    PlayerName name;
    RoomSettings settings;
    int seat;                  // that a room's creator takes, or frees
    const RoomRecord *opening; // from the server: the first event of a room whose seats it fills
} RoomRequest;

bool request_read(RequestKind kind, const RequestSource *source, RoomRequest *request,
                  DomainError *error);
