// The cache of entities in use. It knows nothing of HTTP and does no I/O: its owner submits its
// jobs to the store and passes back the reports.
//
// An entity handles one command at a time. An event is decided from the cached state, and applied
// only after the store has appended it at the expected seq. Any other answer waits for a read that
// began after the command arrived, so a server with a stale cache never rejects wrongly.
#pragma once

#include "server/entities/store.h"

#include <sys/queue.h>
#include <uthash.h>

// Whatever the database does, everything is answered within this time and a tick.
enum { REQUEST_TIMEOUT_MS = 4500, ENTITY_CACHE_TICK_MS = 10 };

typedef struct CachedEntity CachedEntity;

typedef struct CommandJob {
    const void *request; // for the kind's decide; NULL only to read
    // Called once, perhaps before entity_cache_submit returns. Either `cached` or `error`
    // is NULL.
    void (*done)(struct CommandJob *command, CachedEntity *cached, const DomainError *error);
    bool needs_presence; // so it must be decided on a fresh read: the log orders all else
    uint64_t client;     // whom loading the entity is queued under
    bool appended;       // when it is done: it was no repeat
    TAILQ_ENTRY(CommandJob) link;
    TAILQ_ENTRY(CommandJob) by_deadline;
    CachedEntity *cached;
    int64_t awaited_read;
    int64_t by_ms; // 0, unless its request has already waited for something else
} CommandJob;

typedef struct Watcher {
    int seat;
    CachedEntity *cached;
    void (*wake)(struct Watcher *watcher, bool changed); // also called each second with no change
    void (*dismiss)(struct Watcher *watcher);            // it is no longer watching
    LIST_ENTRY(Watcher) link;
} Watcher;

struct CachedEntity {
    Entity entity;
    Entity loading;       // see StoreJob; its state is NULL except during a load
    size_t counted_bytes; // in large_log_bytes
    UT_hash_handle hh;
    EntityKey key;
    TAILQ_HEAD(, CommandJob) commands;
    LIST_HEAD(, Watcher) watchers; // newest first
    int seated[2];                 // watchers on this server
    int spectators;
    int64_t left[2];          // when each seat's last watcher here went
    Presence remote_presence; // as the store last gave it
    Text summary;
    int stream_epoch;
    StoreJob job;
    CommandResult command_result;
    CommandJob *deciding_command; // the command that the job's event completes, or NULL
    int64_t reads_started;
    int64_t reads_finished;
    int64_t read_batch; // that its last read was put in
    int64_t used_ms;
    int64_t expiry; // the date that it was last renewed to from here
    bool busy;      // its job has been submitted
    bool advancing;
    bool stale;   // the store may have more
    bool stalled; // the last read failed: do not try again unasked
    bool due;
    bool presence_unsaved;
};

typedef enum {
    JOB_TYPE_READ = JOB_QUERY,
    JOB_TYPE_WRITE = JOB_CHANGE,
    JOB_TYPE_COMPUTE = JOB_COMPUTE,
} JobType;

// Work for another thread, which concerns no cached entity.
typedef struct Job {
    JobType kind;
    // Returning false undoes what it wrote. `database` is NULL for JOB_TYPE_COMPUTE.
    bool (*work)(Database *database, struct Job *queued);
    // Called once, on the main thread. Unless it is ok, the work may or may not have been done.
    void (*done)(struct Job *queued, bool ok);
    // Optional: called first, if it is still out after REQUEST_TIMEOUT_MS. It must not touch what
    // work does.
    void (*late)(struct Job *queued);
    uint64_t client;     // whose work it is, for fair queueing; 0 for the server's own
    bool is_costly;      // it queues behind the client's other jobs
    int64_t deadline_ms; // on clock_steady_ms; 0 for REQUEST_TIMEOUT_MS after each submission
    StoreJob job;
    TAILQ_ENTRY(Job) by_deadline;
    bool is_late;
} Job;

typedef struct {
    int64_t events;
    int64_t conflicts;
    int64_t commits;
    int64_t commit_ms;
    int64_t failures;
} EntityCacheCounts;

typedef struct {
    const Records *const *records;
    CachedEntity *entities;
    CachedEntity *next_to_sweep;
    int64_t swept_ms;
    int64_t sweep_credit; // in thousandths of an entity
    TAILQ_HEAD(CommandQueue, CommandJob) commands;
    TAILQ_HEAD(JobQueue, Job) queued_jobs;
    StoreJob *outgoing;
    StoreJob *last_outgoing;
    int64_t batch; // the number of the outgoing one
    StoreHeartbeat heartbeat;
    int64_t confirmed_ms;
    bool paused;      // the store is not taking writes
    StoreError error; // why
    size_t watchers;
    size_t large_log_bytes; // the total of the cached entities that have large logs
    EntityCacheCounts counts;
    int64_t logged_ms;
} EntityCache;

extern const DomainError STORE_UNAVAILABLE;

// Next, give it the report of store_open.
void entity_cache_init(EntityCache *cache, const Records *const *records);

void entity_cache_submit(EntityCache *cache, const Kind *kind, const char *id, CommandJob *command);
void entity_cache_send(EntityCache *cache, Job *queued);

// The cached entity, which may be behind the store, or NULL.
const Entity *entity_cache_peek(const EntityCache *cache, const Kind *kind, const char *id);

// `cached` must have just been passed to a command's `done`.
void entity_cache_watch(EntityCache *cache, CachedEntity *cached, Watcher *watcher);
void entity_cache_unwatch(EntityCache *cache, Watcher *watcher);
void entity_cache_dismiss_all(EntityCache *cache);

StoreJob *entity_cache_take_jobs(EntityCache *cache);

// Empties the report.
void entity_cache_receive(EntityCache *cache, StoreReport *report);

// Every ENTITY_CACHE_TICK_MS: answers what has waited too long, wakes some watchers, and drops the
// idle.
void entity_cache_tick(EntityCache *cache);

bool entity_cache_is_healthy(const EntityCache *cache);
CommandContext entity_cache_get_context(const EntityCache *cache, const CachedEntity *cached);

// No job may be running. Pending commands and jobs fail.
void entity_cache_free(EntityCache *cache);
