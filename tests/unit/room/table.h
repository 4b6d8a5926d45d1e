// A room with a fake clock, driven through the same text as the server drives it.
#pragma once

#include "domain/room/decide.h"
#include "support/positions.h"

typedef struct {
    Room room;
    CommandContext now;
    Text log;          // each stored event, followed by a zero
    const char *key;   // the Idempotency-Key of the requests that follow, or NULL
    DomainError error; // of the last request
} Table;

// Seat 0 creates it with this body, and seat 1 joins.
Table table_start(const char *settings);
// As the server makes one, with the same two tokens.
Table table_open(RoomSettings settings);
void table_free(Table *table);

// These give "stored", "repeat", "expired" or a refusal's code. Seat 2 is a stranger.
const char *table_ask(Table *table, int seat, RequestKind kind, const char *body);
const char *table_act(Table *table, int seat, const char *type);
const char *table_move(Table *table, const char *move);
const char *table_wait(Table *table, int64_t ms);
