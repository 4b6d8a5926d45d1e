// Start-time fair queueing of jobs by client: the next job is that of the client that has used the
// least time. A client that floods the queue delays another by at most one of its jobs. The caller
// provides locking.
#pragma once

#include "server/entities/store.h"

// Clients share a flow if their ids, which are keyed hashes, are equal modulo this.
enum { FAIR_QUEUE_FLOWS = 1024 };

typedef struct {
    StoreJob *first;
    StoreJob *last;
} JobList;

typedef struct Flow {
    JobList jobs[2];   // indexed by is_costly: cheap jobs go first
    int64_t used_us;   // virtual time
    bool is_running;   // one of its jobs has been taken and not finished
    struct Flow *next; // among those with queued jobs
} Flow;

// Zero-initialized means empty.
typedef struct {
    Flow flows[FAIR_QUEUE_FLOWS];
    Flow *active;
    int64_t virtual_us; // of the flow that was served last
} FairQueue;

void job_list_append(JobList *list, StoreJob *job);

void fair_queue_push(FairQueue *queue, StoreJob *job);

// NULL if every queued job's client has a job running. The server's own jobs (client 0) may
// overlap.
StoreJob *fair_queue_take(FairQueue *queue);
void fair_queue_finish(FairQueue *queue, const StoreJob *job, int64_t elapsed_us);
