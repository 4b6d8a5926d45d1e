#include "server/entities/store.h"

#include "platform/os/clock.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define SERVICE_CLOCK "(SELECT at_ms - downtime_ms FROM heartbeat)"

struct Store {
    Database *database;
    int64_t server;      // this one's random id
    int64_t dead_server; // to be retired by the next write, or 0
    int64_t lease_renewed_ms;
    int64_t scrubbed_ms;
    int64_t progress_ms; // when the database thread last made progress
    int64_t stalled_ms;  // stall time that the next heartbeat adds to the downtime
    StoreHeartbeat heartbeat;
    bool running; // the last write succeeded
    bool leased;  // has ever held a lease
};

// A frozen process, a main thread that is busy and a slow database all look alike from here: a gap
// between two calls, in which no move could have been taken.
static int64_t measure_stall(Store *store) {
    int64_t now = clock_steady_ms();
    if (now - store->progress_ms > 2LL * STORE_TICK_MS)
        store->stalled_ms += now - store->progress_ms - STORE_TICK_MS;
    return store->progress_ms = now;
}

static void write_presence(const Store *store, const StoreJob *job) {
    Database *database = store->database;
    const Presence *here = &job->tail.presence;
    EntityKey key = entity_key(job->entity);
    if (here->seen[0] || here->seen[1])
        EXEC(database,
             "UPDATE entities SET seen_0 = CASE WHEN seen_0 < $2 THEN $2 ELSE seen_0 END,"
             " seen_1 = CASE WHEN seen_1 < $3 THEN $3 ELSE seen_1 END WHERE id = $1",
             TEXT(key.text), NUMBER(here->seen[0]), NUMBER(here->seen[1]));
    if (here->present[0] || here->present[1] || here->spectators)
        EXEC(
            database,
            "INSERT INTO presence (entity, server, seat_0, seat_1, spectators)"
            " SELECT entities.id, servers.id, $3, $4, $5"
            " FROM entities, servers WHERE entities.id = $1 AND servers.id = $2"
            " ON CONFLICT (entity, server) DO UPDATE SET seat_0 = $3, seat_1 = $4, spectators = $5",
            TEXT(key.text), NUMBER(store->server), NUMBER(here->present[0]),
            NUMBER(here->present[1]), NUMBER(here->spectators));
    else
        EXEC(database, "DELETE FROM presence WHERE entity = $1 AND server = $2", TEXT(key.text),
             NUMBER(store->server));
}

#define MARK_SEEN(seat)                                                                            \
    "UPDATE entities SET seen_" #seat " = " SERVICE_CLOCK                                          \
    " WHERE id IN (SELECT entity FROM presence WHERE server = $1 AND seat_" #seat " > 0)"

// Marks a server's players as gone now, and forgets the server.
static void retire_server(Database *database, int64_t server) {
    EXEC(database, MARK_SEEN(0), NUMBER(server));
    EXEC(database, MARK_SEEN(1), NUMBER(server));
    EXEC(database, "DELETE FROM presence WHERE server = $1", NUMBER(server));
    EXEC(database, "DELETE FROM servers WHERE id = $1", NUMBER(server));
    database->changes.all = true;
}

static void set_command_context(const Store *store) {
    Database *database = store->database;
    database->now = (CommandContext){clock_unix_ms(), store->heartbeat.clock + store->progress_ms -
                                                          store->heartbeat.steady_ms};
    memcpy(database->secret, store->heartbeat.secret, sizeof database->secret);
}

// Waits for the queued queries, which include the heartbeat, and sets database->now.
static bool flush_and_set_context(const Store *store) {
    database_flush(store->database);
    set_command_context(store);
    return !store->database->failed;
}

// False if what it wrote must be undone.
static bool run_job(Store *store, StoreJob *job) {
    bool should_commit = true;
    Database *database = store->database;
    const Entity *entity = job->entity;
    switch (job->kind) {
    case JOB_READ:
        job->tail = (LogTail){.after = entity->seq};
        if (job->loading)
            log_load_page(database, job->loading, store->server, &job->tail);
        else
            log_read(database, entity_key(entity).text, store->server, &job->tail);
        if (entity->kind->summarize) {
            set_command_context(store);
            entity->kind->summarize(database, entity, &job->summary);
        }
        break;
    case JOB_APPEND:
        log_append(database, entity, job->command_result->event.bytes,
                   job->command_result->deadline, &job->count);
        if (!job->command_result->routine && flush_and_set_context(store) && job->count)
            log_follow(database, entity->kind, entity->id, job->command_result->event.bytes);
        break;
    case JOB_DELETE:
        job->count =
            flush_and_set_context(store) &&
            NUMBER_OF(database, "SELECT 1 FROM entities WHERE id = $1 AND seq = $2 AND born = $3",
                      TEXT(entity_key(entity).text), NUMBER(entity->seq), NUMBER(entity->born)) &&
            entity_expire(database, entity->kind, entity->id);
        break;
    case JOB_PRESENCE:
        write_presence(store, job);
        break;
    case JOB_QUERY:
        if (flush_and_set_context(store))
            job->work(database, job);
        break;
    case JOB_CHANGE:
        if (flush_and_set_context(store))
            should_commit = job->work(database, job);
        break;
    default:
        break;
    }
    if (job->renews)
        entity_renew(database, entity->kind, entity->id);
    return should_commit;
}

// Whether it runs a feature's SQL. The store's own statements cannot fail by themselves, and stay
// pipelined.
static bool needs_isolation(const StoreJob *job) {
    if (job->kind == JOB_READ)
        return job->entity->kind->summarize != NULL;
    if (job->kind == JOB_APPEND)
        return !job->command_result->routine;
    return job->kind == JOB_QUERY || job->kind == JOB_CHANGE || job->kind == JOB_DELETE;
}

// A statement that fails in the job fails only that job. The rest of the transaction goes on.
static void run_isolated(Store *store, StoreJob *job, StoreReport *report) {
    Database *database = store->database;
    bool writes = job->kind != JOB_READ && job->kind != JOB_QUERY;
    if (writes)
        EXEC(database, "SAVEPOINT job");
    if (!database_flush(database))
        return;
    uint64_t cache_version = database->cache_version;
    size_t journal_length = database->journal.length;
    bool should_commit = run_job(store, job);
    if (!database_flush(database)) {
        report->error = database->error;
        job->outcome = JOB_FAILED;
        should_commit = false;
        database_recover(database);
    }
    if (writes && !should_commit) {
        RUN(database, "ROLLBACK TO job", .once = true);
        if (database->cache_version != cache_version)
            database_drop_cache(database);
        database->journal.length = journal_length;
    }
    if (writes)
        EXEC(database, "RELEASE job");
}

static void run_unless_expired(Store *store, StoreJob *job, StoreReport *report) {
    job->count = 0;
    job->outcome = job->by_ms && clock_steady_ms() > job->by_ms ? JOB_FAILED : JOB_DONE;
    if (job->outcome == JOB_DONE && needs_isolation(job))
        run_isolated(store, job, report);
    else if (job->outcome == JOB_DONE)
        run_job(store, job);
    database_release(store->database, NULL);
}

// Returns `jobs` followed by those taken from `source`.
static StoreJob *run_jobs(Store *store, StoreJob *jobs, JobSource *source, StoreReport *report) {
    StoreJob **end = &jobs;
    for (; *end; end = &(*end)->next)
        run_unless_expired(store, *end, report);
    int64_t now_us = clock_steady_us();
    int64_t limit_us = now_us + STORE_SLICE_MS * 1000LL;
    for (; source && now_us < limit_us && (*end = source->take(source)); end = &(*end)->next) {
        int64_t started_us = now_us;
        run_unless_expired(store, *end, report);
        now_us = clock_steady_us();
        source->finish(source, *end, now_us - started_us);
    }
    return jobs;
}

static bool commit_jobs(Store *store, StoreJob *jobs, StoreReport *report) {
    bool committed = database_commit(store->database);
    if (!committed)
        report->error = store->database->error;
    while (jobs) {
        StoreJob *job = jobs;
        jobs = job->next;
        if (!committed || job->tail.events.failed || job->summary.failed)
            job->outcome = JOB_FAILED;
        else if (!job->outcome && !job->count &&
                 (job->kind == JOB_APPEND || job->kind == JOB_DELETE))
            job->outcome = JOB_CONFLICT;
        job->next = report->jobs;
        report->jobs = job;
    }
    return committed;
}

void store_read_from(Store *store, StoreJob *jobs, JobSource *source, StoreReport *report) {
    if (!jobs && !source)
        return;
    database_begin(store->database, BEGIN_READ);
    commit_jobs(store, run_jobs(store, jobs, source, report), report);
}

void store_read(Store *store, StoreJob *jobs, StoreReport *report) {
    store_read_from(store, jobs, NULL, report);
}

static void take_heartbeat(void *context, Row row) {
    Store *store = context;
    store->heartbeat.clock = row_number(row, "clock");
    store->heartbeat.steady_ms = store->progress_ms;
    (void)snprintf(store->heartbeat.secret, sizeof store->heartbeat.secret, "%s",
                   row_text(row, "secret"));
}

// Adds to downtime_ms the part of the gap since the last heartbeat in which this server stalled. It
// adds the whole gap if that exceeds STORE_OUTAGE_MS, or if this server has just started or failed.
// If another server was committing meanwhile, the gap is at most STORE_HEARTBEAT_MS.
static void write_heartbeat(Store *store) {
    measure_stall(store);
    RUN(store->database,
        "UPDATE heartbeat SET at_ms = now_ms(), downtime_ms = downtime_ms +"
        " CASE WHEN now_ms() - at_ms BETWEEN $2 AND $1 THEN $2 ELSE now_ms() - at_ms END"
        " RETURNING at_ms - downtime_ms AS clock, secret",
        {NUMBER(store->running ? STORE_OUTAGE_MS : 0), NUMBER(store->stalled_ms)}, take_heartbeat,
        store);
    store->stalled_ms = 0;
    database_check_version(store->database);
}

typedef struct {
    int inserted;
    int64_t dead_server;
} Lease;

static void renew_lease(Store *store, Lease *lease) {
    Database *database = store->database;
    RUN(database, "INSERT INTO servers (id, seen) VALUES ($1, 0) ON CONFLICT DO NOTHING",
        {NUMBER(store->server)}, .changes = &lease->inserted);
    EXEC(database, "UPDATE servers SET seen = " SERVICE_CLOCK " WHERE id = $1",
         NUMBER(store->server));
    RUN(database, "SELECT id FROM servers WHERE id <> $1 AND seen < " SERVICE_CLOCK " - $2",
        {NUMBER(store->server), NUMBER(database->exclusive ? -STORE_LEASE_MS : STORE_LEASE_MS)},
        row_to_number, &lease->dead_server);
}

static Transaction choose_transaction(const Store *store, const StoreJob *jobs) {
    for (; jobs; jobs = jobs->next)
        if (jobs->kind != JOB_PRESENCE && jobs->kind != JOB_HEARTBEAT)
            return BEGIN_WRITE;
    // The first commit also makes durable whatever an earlier run wrote and never synced.
    return store->running ? BEGIN_LIGHT_WRITE : BEGIN_WRITE;
}

static void add_text(Text *into, const Text *from) {
    if (from->length)
        text_append_bytes(into, from->bytes, from->length);
    into->failed |= from->failed;
}

static void add_changes(Changes *into, const Changes *from) {
    add_text(&into->keys, &from->keys);
    into->all |= from->all || into->keys.failed;
}

// This server's cache hears only of what its own jobs did to other entities. Other servers hear
// all.
static void announce_changes(Store *store, const StoreJob *jobs, StoreReport *report) {
    Database *database = store->database;
    add_changes(&report->changed, &database->changes);
    if (database->exclusive || database->failed)
        return;
    for (; jobs; jobs = jobs->next)
        if (jobs->entity && jobs->kind != JOB_HEARTBEAT) {
            text_append(&database->changes.keys, entity_key(jobs->entity).text);
            text_append_char(&database->changes.keys, ' ');
        }
    database->driver.announce(database, &database->changes);
}

void store_write_from(Store *store, StoreJob *jobs, JobSource *source, StoreReport *report) {
    int64_t started = clock_steady_ms();
    bool renews = !store->running || started - store->lease_renewed_ms >= STORE_HEARTBEAT_MS;
    Lease lease = {0};
    database_begin(store->database, source ? BEGIN_WRITE : choose_transaction(store, jobs));
    write_heartbeat(store);
    if (store->dead_server)
        retire_server(store->database, store->dead_server);
    if (renews)
        renew_lease(store, &lease);
    jobs = run_jobs(store, jobs, source, report);
    announce_changes(store, jobs, report);
    bool was_running = store->running;
    store->running = commit_jobs(store, jobs, report);
    report->write_outcome = store->running ? WRITE_SUCCEEDED : WRITE_FAILED;
    if (!store->running)
        return;
    // The clock was read at some time in the transaction. Taking that as its end charges no one.
    report->heartbeat = store->heartbeat;
    report->heartbeat.steady_ms = report->confirmed_ms = measure_stall(store);
    report->commits++;
    report->commit_ms += report->heartbeat.steady_ms - started;
    // A write that seemed to fail may have renewed the lease, or lost a change of presence.
    report->presence_lost |= store->leased && (lease.inserted || !was_running);
    store->leased = true;
    store->dead_server = lease.dead_server;
    if (renews)
        store->lease_renewed_ms = started;
}

void store_write(Store *store, StoreJob *jobs, StoreReport *report) {
    store_write_from(store, jobs, NULL, report);
}

static void take_key(void *context, Row row) {
    text_format(context, "%s ", row_text(row, "id"));
}

void store_tick(Store *store, StoreReport *report) {
    Database *database = store->database;
    int64_t now = measure_stall(store);
    if (!store->running || store->dead_server || store->stalled_ms ||
        now - store->lease_renewed_ms >= STORE_HEARTBEAT_MS)
        store_write(store, NULL, report);
    else
        report->confirmed_ms = now;
    if (!store->running)
        return;
    if (database->needs_scrub && now - store->scrubbed_ms >= STORE_HEARTBEAT_MS) {
        database->needs_scrub = !database->driver.scrub(database);
        store->scrubbed_ms = now;
    }
    database_begin(database, BEGIN_READ);
    RUN(database,
        "SELECT id FROM entities WHERE deadline > 0"
        " AND deadline <= (SELECT now_ms() - downtime_ms FROM heartbeat)"
        " ORDER BY deadline LIMIT 1000",
        .on_row = take_key, .context = &report->due);
    commit_jobs(store, NULL, report);
}

void store_listen(Store *store, StoreReport *report) {
    store->database->driver.listen(store->database, &report->changed);
}

int store_descriptor(Store *store) {
    return store->database->driver.descriptor(store->database);
}

Store *store_open(Database *database, StoreReport *report) {
    Store *store = calloc(1, sizeof *store);
    if (!store) {
        report->error = (StoreError){"out of memory"};
        database_close(database);
        return NULL;
    }
    store->database = database;
    database->needs_scrub = true; // the last server may have been killed before it could
    store->progress_ms = clock_steady_ms();
    randombytes_buf(&store->server, sizeof store->server);
    store->server = (store->server & INT64_MAX) | 1;
    do
        store_write(store, NULL, report);
    while (store->running && store->dead_server);
    if (store->running)
        return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store) {
    Database *database = store->database;
    if (store->running) {
        database_begin(database, BEGIN_WRITE);
        write_heartbeat(store);
        retire_server(database, store->server);
        if (!database->failed)
            database->driver.announce(database, &database->changes);
        database_commit(database);
    }
    database_close(database);
    free(store);
}

void report_merge(StoreReport *into, StoreReport *from) {
    while (from->jobs) {
        StoreJob *job = from->jobs;
        from->jobs = job->next;
        job->next = into->jobs;
        into->jobs = job;
    }
    if (from->write_outcome)
        into->write_outcome = from->write_outcome;
    if (from->commits)
        into->heartbeat = from->heartbeat;
    if (from->confirmed_ms)
        into->confirmed_ms = from->confirmed_ms;
    if (from->error.message[0])
        into->error = from->error;
    add_changes(&into->changed, &from->changed);
    add_text(&into->due, &from->due);
    into->presence_lost |= from->presence_lost;
    into->commits += from->commits;
    into->commit_ms += from->commit_ms;
    report_free(from);
}

void report_free(StoreReport *report) {
    text_free(&report->changed.keys);
    text_free(&report->due);
    *report = (StoreReport){0};
}
