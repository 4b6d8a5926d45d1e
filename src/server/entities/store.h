// A server's use of its database: batches of jobs, the service clock, and who is present. A store
// is for one thread at a time.
//
// Every write begins by updating the one heartbeat row. That puts all servers' writes in one order,
// and keeps the service clock: real time less the stretches in which no move could be taken.
#pragma once

#include "server/entities/event_log.h"

enum {
    STORE_TICK_MS = 100,       // how often the store is to be ticked
    STORE_HEARTBEAT_MS = 1000, // a server commits at least this often
    STORE_OUTAGE_MS = 3000,    // a longer gap between commits is charged to no one
    STORE_SLICE_MS = 15,       // a transaction takes no further job from a JobSource after this
    STORE_LEASE_MS = 5000,     // a server that is silent for longer loses its players
};

typedef enum {
    JOB_READ,      // the events after the entity's seq, and who is present through other servers
    JOB_QUERY,     // the job's work, which only reads
    JOB_APPEND,    // the CommandResult's event, if the log ends at the entity's seq
    JOB_DELETE,    // the entity, on the same condition
    JOB_PRESENCE,  // who is present through this server
    JOB_HEARTBEAT, // nothing but a fresh reading of the clock
    JOB_CHANGE,    // the job's work, which is undone if it returns false
    JOB_COMPUTE,   // the job's work, with no database
} JobKind;

typedef enum {
    JOB_DONE,
    JOB_CONFLICT, // the log is not as the job expected
    JOB_FAILED,   // a write may or may not have happened
} JobOutcome;

typedef struct StoreJob {
    struct StoreJob *next;
    JobKind kind;
    const Entity *entity; // which must not change meanwhile; NULL for a job with work
    // For a JOB_READ of an entity that is not cached yet: a copy that only the job touches. A page
    // of
    // the log is applied to it on the database thread, so the event loop never replays a long log.
    Entity *loading;
    bool (*work)(Database *database, struct StoreJob *job);
    const CommandResult *command_result;
    LogTail tail;    // found by a read; a JOB_PRESENCE takes its presence from here
    Text summary;    // found by a read, if the kind has one
    int64_t by_ms;   // it fails if it cannot start by then, as nobody is waiting; 0 for no limit
    uint64_t client; // for fair queueing of jobs with work; 0 for the server's own
    bool is_costly;
    bool renews; // the entity's expiry date, as a use of it
    JobOutcome outcome;
    int count; // of entities written
} StoreJob;

typedef struct {
    int64_t clock;     // the service clock...
    int64_t steady_ms; // ...at this reading of clock_steady_ms
    char secret[33];
} StoreHeartbeat;

// Start from {0}. Each call adds to it.
typedef struct {
    StoreJob *jobs; // that are finished
    enum { WRITE_NOT_ATTEMPTED, WRITE_SUCCEEDED, WRITE_FAILED } write_outcome;
    StoreHeartbeat heartbeat; // after WRITE_SUCCEEDED
    int64_t
        confirmed_ms; // the service clock is known to have run from the last heartbeat until then
    StoreError error; // the latest
    Changes changed;
    Text due;           // keys of entities whose deadline has passed, each followed by a space
    bool presence_lost; // this server was taken for dead, and must say again who is present
    int commits;
    int64_t commit_ms;
} StoreReport;

typedef struct Store Store;

// Takes over the database, and closes it even on failure. The report gets the first heartbeat, or
// the error.
Store *store_open(Database *database, StoreReport *report);
void store_close(Store *store);

// Supplies more jobs to a transaction, one at a time, until STORE_SLICE_MS have passed.
typedef struct JobSource {
    StoreJob *(*take)(struct JobSource *source); // NULL if it has none
    void (*finish)(struct JobSource *source, const StoreJob *job, int64_t elapsed_us);
} JobSource;

// Each runs a list of jobs, which may be empty, in one transaction. `source` may be NULL.
void store_read_from(Store *store, StoreJob *jobs, JobSource *source, StoreReport *report);
void store_write_from(Store *store, StoreJob *jobs, JobSource *source, StoreReport *report);
void store_read(Store *store, StoreJob *jobs, StoreReport *report);
void store_write(Store *store, StoreJob *jobs, StoreReport *report);

// Writes a heartbeat if one is due, and finds the entities that are due. A tick that comes late
// stops the clock.
void store_tick(Store *store, StoreReport *report);

// To be called after each of the above, and when the descriptor (or -1) is readable.
void store_listen(Store *store, StoreReport *report);
int store_descriptor(Store *store);

// Moves everything in the second report to the first.
void report_merge(StoreReport *into, StoreReport *from);
void report_free(StoreReport *report);
