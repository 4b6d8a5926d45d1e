#include "server/http/metrics.h"

#include "platform/os/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const int LATENCY_MS[LATENCY_BUCKETS] = {1, 2, 5, 10, 25, 50, 100, 250, 1000, 5000};

static int64_t read_us(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

int64_t metrics_now_us(void) {
    return read_us(CLOCK_MONOTONIC);
}

void metrics_count_reply(Metrics *metrics, int status, bool is_post, int64_t started_us) {
    metrics->replies[status]++;
    if (!is_post)
        return;
    int64_t taken = metrics_now_us() - started_us;
    int bucket = 0;
    while (bucket < LATENCY_BUCKETS && taken > LATENCY_MS[bucket] * 1000LL)
        bucket++;
    metrics->posts_within[bucket]++;
    metrics->post_us += taken;
}

static void write_heading(Text *text, const char *name, const char *type, const char *help) {
    text_format(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_value(Text *text, const char *name, double value, const char *help) {
    write_heading(text, name, strstr(name, "_total") ? "counter" : "gauge", help);
    text_format(text, "%s %.15g\n", name, value);
}

static void write_replies(Text *text, const Metrics *metrics) {
    write_heading(text, "makhos_replies_total", "counter", "HTTP replies, by status.");
    for (int status = 0; status < STATUS_LIMIT; status++)
        if (metrics->replies[status])
            text_format(text, "makhos_replies_total{status=\"%d\"} %" PRId64 "\n", status,
                        metrics->replies[status]);
    write_heading(text, "makhos_post_seconds", "histogram", "From a POST's arrival to its reply.");
    int64_t count = 0;
    for (int i = 0; i < LATENCY_BUCKETS; i++) {
        count += metrics->posts_within[i];
        text_format(text, "makhos_post_seconds_bucket{le=\"%g\"} %" PRId64 "\n",
                    LATENCY_MS[i] / 1e3, count);
    }
    count += metrics->posts_within[LATENCY_BUCKETS];
    text_format(text,
                "makhos_post_seconds_bucket{le=\"+Inf\"} %" PRId64 "\nmakhos_post_seconds_sum %.6f"
                "\nmakhos_post_seconds_count %" PRId64 "\n",
                count, (double)metrics->post_us / 1e6, count);
}

void metrics_write(const Metrics *metrics, const EntityCache *cache, const Connections *connections,
                   Text *text) {
    const EntityCacheCounts *counts = &cache->counts;
    const struct {
        const char *name;
        double value;
        const char *help;
    } values[] = {
        {"makhos_store_up", entity_cache_is_healthy(cache), "Whether the database takes writes."},
        {"makhos_rooms", HASH_COUNT(cache->entities), "Rooms and other entities in memory."},
        {"makhos_streams", (double)cache->watchers, "Open event streams."},
        {"makhos_streams_limit", connections_stream_limit(connections),
         "The most streams that the limit on open files allows."},
        {"makhos_connections", connections->count, "Open connections."},
        {"makhos_events_total", (double)counts->events, "Events stored."},
        {"makhos_moves_total", (double)metrics->moves, "Moves stored."},
        {"makhos_pictures_total", (double)metrics->images, "Pictures drawn."},
        {"makhos_limited_total", (double)(metrics->replies[429] + connections->rejected),
         "Refusals with 429."},
        {"makhos_store_commits_total", (double)counts->commits, "Transactions committed."},
        {"makhos_store_commit_seconds_total", (double)counts->commit_ms / 1e3, "Time in those."},
        {"makhos_store_conflicts_total", (double)counts->conflicts,
         "Writes that found the log changed, and were decided again."},
        {"makhos_store_failures_total", (double)counts->failures, "Failed calls to the database."},
        {"process_resident_memory_bytes", (double)process_get_resident_bytes(), "Resident memory."},
        {"process_cpu_seconds_total", (double)read_us(CLOCK_PROCESS_CPUTIME_ID) / 1e6,
         "Processor time."},
    };
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        write_value(text, values[i].name, values[i].value, values[i].help);
    write_replies(text, metrics);
}
