// The server's limits, which docs/hosts/limits.md states, and what each address has used of them.
// Only a keyed hash of an address is kept.
#pragma once

#include "server/http/address.h"

enum {
    MAX_BODY_BYTES = 4096, // unless a route says more
    MAX_LARGE_BODY_BYTES = 1 << 20,
    MAX_HEADER_BYTES = 16384,
};

// How often one address may do something. A school may have only one address.
typedef struct {
    int burst;
    int refill_ms;
    const char *code; // of the 429
    const char *message;
} RateLimit;

// A token of WORK is one millisecond of processor time off the event loop, or 8 KB of a body.
extern const RateLimit REQUESTS, GUESSES, WORK;

// How many of something one address may have open.
typedef struct {
    int max;
} ConcurrencyLimit;

typedef uint64_t ClientId;

typedef struct {
    struct Bucket *buckets;
    uint8_t key[16];
    bool enforced;
} RateLimiter;

void rate_limiter_init(RateLimiter *limiter, bool enforced);

// Frees the entries that hold nothing and are fully refilled at `now_ms`.
void rate_limiter_sweep(RateLimiter *limiter, int64_t now_ms);

// An IPv6 network of 64 bits counts as one address.
ClientId rate_limiter_get_client_id(const RateLimiter *limiter, Address address);

// The seconds until the client may spend another token; 0 for now.
int rate_limiter_get_wait(RateLimiter *limiter, ClientId id, const RateLimit *rate_limit);
void rate_limiter_charge(RateLimiter *limiter, ClientId id, const RateLimit *rate_limit,
                         int64_t tokens);

uint64_t rate_limiter_hash(const RateLimiter *limiter, const void *bytes, size_t size);

// `guess` is the rate_limiter_hash of a wrong code. Each distinct one costs one token of GUESSES,
// and is remembered while the client keeps repeating it.
bool rate_limiter_has_guessed(RateLimiter *limiter, ClientId id, uint64_t guess);
void rate_limiter_charge_guess(RateLimiter *limiter, ClientId id, uint64_t guess);

// False, holding nothing, at the limit.
bool rate_limiter_acquire(RateLimiter *limiter, ClientId id,
                          const ConcurrencyLimit *concurrency_limit);
void rate_limiter_release(RateLimiter *limiter, ClientId id,
                          const ConcurrencyLimit *concurrency_limit);
