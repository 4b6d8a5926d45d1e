#include "server/http/rate_limiter.h"

#include "platform/os/clock.h"

#include <sodium.h>
#include <stdlib.h>
#include <uthash.h>

const RateLimit REQUESTS = {2000, 5, "too-many-requests",
                            "this address has sent too many requests; wait a moment"};
const RateLimit GUESSES = {150, 2000, "too-many-guesses",
                           "this address has tried too many wrong codes; wait a moment"};

const RateLimit WORK = {20000, 2, "too-many-requests",
                        "this address has made too many costly requests; wait a moment"};

enum { GUESS_MEMORY_MS = 10 * 60 * 1000 };

// One client's use of one RateLimit or ConcurrencyLimit.
typedef struct Bucket {
    UT_hash_handle hh;
    uint64_t key;
    int64_t refilled_ms; // when the bucket will be full again
    int held;
} Bucket;

void rate_limiter_init(RateLimiter *limiter, bool enforced) {
    limiter->enforced = enforced;
    randombytes_buf(limiter->key, sizeof limiter->key);
}

uint64_t rate_limiter_hash(const RateLimiter *limiter, const void *bytes, size_t size) {
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, bytes, size, limiter->key);
    return hash;
}

ClientId rate_limiter_get_client_id(const RateLimiter *limiter, Address address) {
    return rate_limiter_hash(limiter, address.bytes, address_is_ipv4(address) ? 16 : 8);
}

static Bucket *find_bucket(RateLimiter *limiter, ClientId id, const void *limit, bool adds) {
    uint64_t key = id ^ (uintptr_t)limit;
    Bucket *bucket = NULL;
    HASH_FIND(hh, limiter->buckets, &key, sizeof key, bucket);
    if (!bucket && adds && limiter->enforced && (bucket = calloc(1, sizeof *bucket))) {
        bucket->key = key;
        HASH_ADD(hh, limiter->buckets, key, sizeof key, bucket);
    }
    return bucket;
}

int rate_limiter_get_wait(RateLimiter *limiter, ClientId id, const RateLimit *rate_limit) {
    const Bucket *bucket = find_bucket(limiter, id, rate_limit, false);
    if (!bucket)
        return 0;
    int64_t wait =
        bucket->refilled_ms - clock_steady_ms() - (rate_limit->burst - 1LL) * rate_limit->refill_ms;
    return wait > 0 ? (int)((wait + 999) / 1000) : 0;
}

void rate_limiter_charge(RateLimiter *limiter, ClientId id, const RateLimit *rate_limit,
                         int64_t tokens) {
    Bucket *bucket = find_bucket(limiter, id, rate_limit, true);
    int64_t now = clock_steady_ms();
    if (bucket)
        bucket->refilled_ms = (bucket->refilled_ms > now ? bucket->refilled_ms : now) +
                              tokens * rate_limit->refill_ms;
}

bool rate_limiter_has_guessed(RateLimiter *limiter, ClientId id, uint64_t guess) {
    Bucket *bucket = find_bucket(limiter, id ^ guess, NULL, false);
    if (bucket)
        bucket->refilled_ms = clock_steady_ms() + GUESS_MEMORY_MS;
    return bucket != NULL;
}

void rate_limiter_charge_guess(RateLimiter *limiter, ClientId id, uint64_t guess) {
    if (rate_limiter_has_guessed(limiter, id, guess))
        return;
    Bucket *bucket = find_bucket(limiter, id ^ guess, NULL, true);
    if (bucket)
        bucket->refilled_ms = clock_steady_ms() + GUESS_MEMORY_MS;
    rate_limiter_charge(limiter, id, &GUESSES, 1);
}

bool rate_limiter_acquire(RateLimiter *limiter, ClientId id,
                          const ConcurrencyLimit *concurrency_limit) {
    Bucket *bucket = find_bucket(limiter, id, concurrency_limit, true);
    if (!bucket || bucket->held == concurrency_limit->max)
        return !limiter->enforced;
    bucket->held++;
    return true;
}

void rate_limiter_release(RateLimiter *limiter, ClientId id,
                          const ConcurrencyLimit *concurrency_limit) {
    Bucket *bucket = find_bucket(limiter, id, concurrency_limit, false);
    if (bucket)
        bucket->held--;
}

void rate_limiter_sweep(RateLimiter *limiter, int64_t now_ms) {
    for (Bucket *bucket = limiter->buckets, *next = NULL; bucket; bucket = next) {
        next = bucket->hh.next;
        if (!bucket->held && bucket->refilled_ms <= now_ms) {
            HASH_DEL(limiter->buckets, bucket); // NOLINT(clang-analyzer-*): it misreads uthash
            free(bucket);
        }
    }
}
