// Distributes tasks among threads, with progress reports and cancellation.
#pragma once

#include "base/host.h"

#include <stddef.h>

typedef enum { GENERATOR_DONE, GENERATOR_STOPPED, GENERATOR_NO_MEMORY } GeneratorStatus;

typedef struct {
    Host host;
    int threads;
    // Called on the caller's thread with the work done since the last call.
    void (*on_progress)(void *context, uint64_t work);
    void *progress_context;
} ThreadPool;

// Runs tasks 0 to `count` - 1. A task returns its amount of work, or 0 if memory runs out or a
// spill fails.
typedef uint64_t (*PoolTask)(void *argument, size_t task);
GeneratorStatus thread_pool_run(const ThreadPool *pool, size_t count, PoolTask task,
                                void *argument);
