// A background task that polls with a read, so that an idle site writes nothing to its disk.
#pragma once

#include "server/http/router.h"

typedef struct {
    Job job; // private

    int interval_ms;
    bool (*has_work)(Database *database); // in a read transaction
    void (*write)(Database *database);    // then, in a write transaction
    // Optional, as a pair: slow work on a worker thread, and a transaction that stores its result.
    void (*compute)(void);
    void (*store_result)(Database *database);

    // Private.
    int step;
    int next_step;
    bool is_running;
    int64_t started_ms;
} PeriodicTask;

// Call from a feature's `tick`. A step that fails ends the cycle.
void periodic_task_tick(Server *server, PeriodicTask *task);
