// What the pure layers may ask of the program around them. Any callback may be NULL.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef void (*HostJob)(void *argument, int index);

typedef struct {
    void *context;
    // Milliseconds from any fixed origin. Without it, time limits never expire.
    int64_t (*now_ms)(void *context);
    // Polled often, possibly from several threads.
    bool (*should_stop)(void *context);
    // Runs jobs 0 to count - 1 at once, job 0 on the calling thread, and waits for them all.
    void (*run_parallel)(void *context, int count, HostJob job, void *argument);
} Host;
