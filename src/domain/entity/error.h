// Why a command was rejected: a key and its values. Each feature of the server maps its keys to
// HTTP statuses and messages.
#pragma once

#include "base/message.h"

#include <string.h>

// Zero-initialized means no error.
typedef struct {
    const char *key; // the public code, then ".variant" if that code has several messages
    char code[40];   // `key` without its variant
    Message details; // the values; if it has a code, that catalog entry is the message
    // The element of a list in the request that caused it, such as "player" 3; NULL and 0 if none.
    const char *item_name;
    int item_number;
} DomainError;

// Fills `error` and returns false. `key` must be a string literal.
static inline bool domain_error_set(DomainError *error, const char *key, const Message *details) {
    *error = (DomainError){key, .details = *details};
    for (size_t i = 0; i < sizeof error->code - 1 && key[i] && key[i] != '.'; i++)
        error->code[i] = key[i];
    return false;
}

// return REJECT(error, "stale-ply", WITH_NUMBER("ply", 7));
#define REJECT(error, ...) REJECT_WITH_VALUES(error, __VA_ARGS__, {0})
#define REJECT_WITH_VALUES(error, key, ...)                                                        \
    (domain_error_set(error, key, (Message[]){message_of("", (const MessageValue[]){__VA_ARGS__})}))

// For a cause that the catalogs describe, such as an illegal move.
#define REJECT_BECAUSE(error, key, message) domain_error_set(error, key, message)

static inline bool domain_error_is(const DomainError *error, const char *code) {
    return error->key && strcmp(error->code, code) == 0;
}
