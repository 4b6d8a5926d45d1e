// The sender's side of Web Push: payload encryption (RFC 8291) and VAPID signing (RFC 8292), on
// OpenSSL and libcurl.
#pragma once

#include "domain/player/push_url.h"

#include <stdint.h>

typedef struct {
    char text[128]; // a point of P-256, as base64url
} PushKey;

// The server's key comes from the database's secret, so that all its servers have the same.
PushKey push_public_key(const char *secret);

typedef struct {
    char url[MAX_PUSH_URL_LENGTH + 1];
    PushKey key;
    char auth[32];
    char site[320]; // this site's origin, as the push service's contact
} Subscription;

// Whether a message can be encrypted with `key` and `auth`.
bool push_has_valid_keys(const Subscription *subscription);

typedef struct {
    Subscription to;
    char message[1024];
    char topic[32]; // a newer message with the same topic replaces an undelivered one
    int ttl_seconds;
    // Output.
    long status; // 0 if no reply arrived
    int64_t retry_after_seconds;
} Push;

// Sends `pushes` concurrently, logs failures, and returns within a few seconds.
void push_send(const char *secret, Push *pushes, int count);
