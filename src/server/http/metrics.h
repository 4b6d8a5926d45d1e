// Counts for /metrics, in Prometheus's text format.
#pragma once

#include "server/entities/entity_cache.h"
#include "server/http/connection.h"

enum { STATUS_LIMIT = 600, LATENCY_BUCKETS = 10 };

typedef struct {
    int64_t replies[STATUS_LIMIT];
    int64_t posts_within[LATENCY_BUCKETS + 1]; // not yet cumulative; the last has no bound
    int64_t post_us;
    int64_t moves;
    _Atomic int64_t images; // counted by worker threads
} Metrics;

int64_t metrics_now_us(void);
void metrics_count_reply(Metrics *metrics, int status, bool is_post, int64_t started_us);
void metrics_write(const Metrics *metrics, const EntityCache *cache, const Connections *connections,
                   Text *text);
