#include "server/entities/entity_cache.h"

#include "platform/os/clock.h"
#include "platform/os/log.h"

#include <stdlib.h>
#include <string.h>

enum { IDLE_MS = 30000, MAX_IDLE_ENTITIES = 20000, STALE_CLOCK_MS = 5 * STORE_TICK_MS };

// A parsed log takes up to ten times its stored size.
enum { LARGE_LOG_BYTES = 256 << 10, MAX_LARGE_LOG_BYTES = 40 << 20 };

const DomainError STORE_UNAVAILABLE = {"unavailable", "unavailable"};

bool entity_cache_is_healthy(const EntityCache *cache) {
    return !cache->paused && clock_steady_ms() - cache->heartbeat.steady_ms <= STORE_OUTAGE_MS;
}

// Returns the service time in ms, extrapolated from the last heartbeat and capped at
// confirmed_ms + STORE_TICK_MS.
static int64_t get_service_clock(const EntityCache *cache) {
    int64_t now = clock_steady_ms();
    int64_t max = cache->confirmed_ms + STORE_TICK_MS;
    int64_t since = cache->paused ? 0 : (now < max ? now : max) - cache->heartbeat.steady_ms;
    return cache->heartbeat.clock + since;
}

CommandContext entity_cache_get_context(const EntityCache *cache, const CachedEntity *cached) {
    CommandContext now = {clock_unix_ms(), get_service_clock(cache), cached->remote_presence};
    for (int seat = 0; seat < 2; seat++) {
        now.presence.present[seat] |= cached->seated[seat] > 0;
        if (cached->left[seat] > now.presence.seen[seat])
            now.presence.seen[seat] = cached->left[seat];
    }
    now.presence.spectators += cached->spectators;
    return now;
}

static void finish_command(EntityCache *cache, CommandJob *command, const DomainError *error) {
    CachedEntity *cached = command->cached;
    TAILQ_REMOVE(&cached->commands, command, link);
    TAILQ_REMOVE(&cache->commands, command, by_deadline);
    if (cached->deciding_command == command)
        cached->deciding_command = NULL;
    command->done(command, error ? NULL : cached, error);
}

// Commands that the callbacks submit meanwhile are not failed.
static void fail_commands(EntityCache *cache, CachedEntity *cached, const DomainError *error,
                          bool includes_reads) {
    int count = 0;
    for (CommandJob *command = TAILQ_FIRST(&cached->commands); command;
         command = TAILQ_NEXT(command, link))
        count++;
    cached->due = false;
    for (CommandJob *command = TAILQ_FIRST(&cached->commands), *next = NULL; count--;
         command = next) {
        next = TAILQ_NEXT(command, link);
        if (command->request || includes_reads)
            finish_command(cache, command, error);
    }
}

static void wake_watchers(CachedEntity *cached, bool changed) {
    for (Watcher *each = LIST_FIRST(&cached->watchers), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, link);
        each->wake(each, changed);
    }
}

static void dismiss_watchers(EntityCache *cache, CachedEntity *cached) {
    bool was_advancing = cached->advancing;
    cached->advancing = true;
    // All leave before any is told, so that none sees the others go.
    LIST_HEAD(, Watcher) leaving = LIST_HEAD_INITIALIZER(leaving);
    for (Watcher *watcher = NULL; (watcher = LIST_FIRST(&cached->watchers));) {
        LIST_REMOVE(watcher, link);
        LIST_INSERT_HEAD(&leaving, watcher, link);
        cache->watchers--;
    }
    cached->seated[0] = cached->seated[1] = cached->spectators = 0;
    for (Watcher *watcher = NULL; (watcher = LIST_FIRST(&leaving));) {
        LIST_REMOVE(watcher, link);
        watcher->cached = NULL;
        watcher->dismiss(watcher);
    }
    cached->advancing = was_advancing;
}

static void send_job(EntityCache *cache, StoreJob *job) {
    job->next = NULL;
    *(cache->outgoing ? &cache->last_outgoing->next : &cache->outgoing) = job;
    cache->last_outgoing = job;
}

static void start_job(EntityCache *cache, CachedEntity *cached, JobKind kind) {
    cached->busy = true;
    cached->job = (StoreJob){
        .kind = kind, .entity = &cached->entity, .command_result = &cached->command_result};
    if (kind == JOB_READ) {
        cached->stale = false;
        cached->reads_started++;
        cached->read_batch = cache->batch;
        const Entity *entity = &cached->entity;
        if (!entity->seq &&
            (cached->loading.state || entity_init(&cached->loading, entity->kind, entity->id))) {
            const CommandJob *command = TAILQ_FIRST(&cached->commands);
            cached->job.loading = &cached->loading;
            cached->job.client = command ? command->client : 0;
            cached->job.is_costly = cached->loading.seq > 0;
        }
    } else if (kind == JOB_PRESENCE) {
        cached->presence_unsaved = false;
        cached->job.tail.presence = (Presence){{cached->seated[0] > 0, cached->seated[1] > 0},
                                               {cached->left[0], cached->left[1]},
                                               cached->spectators};
    } else if (cached->deciding_command) {
        cached->job.by_ms = cached->deciding_command->by_ms;
    }
    if (kind == JOB_APPEND || (kind == JOB_PRESENCE && (cached->seated[0] || cached->seated[1]))) {
        int64_t expiry = kind_get_next_expiry(cached->entity.kind);
        cached->job.renews = expiry != cached->expiry || !cached->entity.seq;
        cached->expiry = expiry;
    }
    send_job(cache, &cached->job);
}

static bool is_fresh(const CachedEntity *cached, const CommandJob *command) {
    return cached->reads_finished >= command->awaited_read;
}

// `command` is NULL when only the entity's deadline has passed.
static void decide_command(EntityCache *cache, CachedEntity *cached, CommandJob *command) {
    Entity *entity = &cached->entity;
    CommandContext now = entity_cache_get_context(cache, cached);
    CommandResult *command_result = &cached->command_result;
    text_free(&command_result->event);
    *command_result = (CommandResult){0};
    Decision decision =
        entity_decide(entity, command ? command->request : NULL, &now, command_result);
    if (command_result->event.failed) {
        fail_commands(cache, cached, &STORE_UNAVAILABLE, false);
    } else if (decision == DECISION_APPEND || decision == DECISION_TIMEOUT) {

        cached->deciding_command = decision == DECISION_APPEND ? command : NULL;
        start_job(cache, cached, JOB_APPEND);
    } else if (decision == DECISION_EXPIRED) {
        start_job(cache, cached, JOB_DELETE);
    } else if (!command) {
        cached->due = false;
    } else if (!is_fresh(cached, command)) {
        start_job(cache, cached, JOB_READ);
    } else {
        finish_command(cache, command,
                       decision == DECISION_REJECTED ? &command_result->error : NULL);
    }
}

static void reject_missing(EntityCache *cache, CommandJob *command, const Kind *kind,
                           bool is_queued) {
    DomainError error;
    reject_missing_entity(kind, &error);
    if (is_queued)
        finish_command(cache, command, &error);
    else
        command->done(command, NULL, &error);
}

// After a stall, other servers may have moved the clock on. One reading is enough, however slow.
static bool needs_heartbeat(const EntityCache *cache, const CachedEntity *cached) {
    return !entity_cache_is_healthy(cache) ||
           (clock_steady_ms() - cache->confirmed_ms > STALE_CLOCK_MS &&
            cached->job.kind != JOB_HEARTBEAT);
}

// False when there is nothing to do.
static bool take_step(EntityCache *cache, CachedEntity *cached) {
    CommandJob *command = TAILQ_FIRST(&cached->commands);
    bool is_needed = command || cached->due || (!LIST_EMPTY(&cached->watchers) && !cached->stalled);
    bool was_presence_saved = command && cached->job.kind == JOB_PRESENCE;
    bool must_be_fresh = command && (!command->request || command->needs_presence);
    if (cached->presence_unsaved && !cache->paused && !was_presence_saved)
        start_job(cache, cached, JOB_PRESENCE);
    else if ((cached->stale && is_needed) || (must_be_fresh && !is_fresh(cached, command)))
        start_job(cache, cached, JOB_READ);
    else if (command && !command->request && cached->entity.seq)
        finish_command(cache, command, NULL);
    else if (command && !command->request)
        reject_missing(cache, command, cached->entity.kind, true);
    else if (!command && !(cached->due && cached->entity.seq))
        return false;
    else if (needs_heartbeat(cache, cached))
        start_job(cache, cached, JOB_HEARTBEAT);
    else
        decide_command(cache, cached, command);
    return true;
}

static bool is_idle(const CachedEntity *cached) {
    return !cached->busy && !cached->advancing && !cached->presence_unsaved &&
           TAILQ_EMPTY(&cached->commands) && LIST_EMPTY(&cached->watchers);
}

static void cached_entity_free(EntityCache *cache, CachedEntity *cached) {
    cached->advancing = true;
    fail_commands(cache, cached, &STORE_UNAVAILABLE, true);
    dismiss_watchers(cache, cached);
    if (cache->next_to_sweep == cached)
        cache->next_to_sweep = cached->hh.next;
    HASH_DEL(cache->entities, cached); // NOLINT(clang-analyzer-*): it misreads uthash
    cache->large_log_bytes -= cached->counted_bytes;
    entity_free(&cached->entity);
    entity_free(&cached->loading);
    text_free(&cached->command_result.event);
    text_free(&cached->summary);
    free(cached);
}

// Does all that can be done without waiting. It may free an entity that nobody needs.
static void advance_entity(EntityCache *cache, CachedEntity *cached) {
    if (cached->advancing)
        return;
    cached->advancing = true;
    while (!cached->busy && take_step(cache, cached)) {
    }
    cached->advancing = false;
    if (is_idle(cached) &&
        (!cached->entity.seq || HASH_COUNT(cache->entities) > cache->watchers + MAX_IDLE_ENTITIES))
        cached_entity_free(cache, cached);
}

static void clear_entity(EntityCache *cache, CachedEntity *cached) {
    dismiss_watchers(cache, cached);
    entity_reset(&cached->entity);
    cached->remote_presence = (Presence){0};
    cached->presence_unsaved = false;
}

static bool is_same_presence(const Presence *first, const Presence *second) {
    return first->present[0] == second->present[0] && first->present[1] == second->present[1] &&
           first->spectators == second->spectators;
}

static void notify_watchers(EntityCache *cache, CachedEntity *cached) {
    const Entity *entity = &cached->entity;
    int stream_epoch = entity->kind->stream_epoch ? entity->kind->stream_epoch(entity->state) : 0;
    if (stream_epoch != cached->stream_epoch && !LIST_EMPTY(&cached->watchers)) {
        dismiss_watchers(cache, cached);
        cached->presence_unsaved = true;
    }
    cached->stream_epoch = stream_epoch;
    wake_watchers(cached, true);
}

static bool take_summary(CachedEntity *cached) {
    Text old = cached->summary;
    cached->summary = cached->job.summary;
    cached->job.summary = old;
    return strcmp(text_string(&old), text_string(&cached->summary)) != 0;
}

// False if the log has more pages.
static bool finish_load(CachedEntity *cached) {
    if (!cached->loading.damaged && cached->loading.seq < cached->job.tail.last_seq) {
        cached->stale = true;
        return false;
    }
    entity_free(&cached->entity);
    cached->entity = cached->loading;
    cached->loading = (Entity){0};
    return true;
}

static void finish_read(EntityCache *cache, CachedEntity *cached) {
    const LogTail *tail = &cached->job.tail;
    Entity *entity = &cached->entity;
    if (cached->job.loading && !finish_load(cached))
        return;
    bool changed = take_summary(cached) || cached->job.loading || tail->count ||
                   !is_same_presence(&tail->presence, &cached->remote_presence);
    entity->is_removed = tail->is_removed;
    if (tail->last_seq < entity->seq || (entity->seq && tail->born != entity->born)) {
        // Deleted, and perhaps made again, or put back from a backup.
        clear_entity(cache, cached);
        cached->stale |= tail->last_seq > 0;
        cached->presence_unsaved = tail->last_seq > 0;
    } else if (tail->last_seq) {
        const char *event = tail->events.bytes;
        for (int i = 0; i < tail->count && entity_apply(entity, event); i++)
            event += strlen(event) + 1;
        entity->born = tail->born;
        cached->remote_presence = tail->presence;
        cached->stalled = entity->seq < tail->last_seq;
    }
    if (cached->stalled && tail->last_seq) {
        if (log_is_due(&cache->logged_ms))
            log_line("error", "%s %s: event %d cannot be read", entity->kind->name, entity->id,
                     entity->seq + 1);
        DomainError error;
        REJECT(&error, "damaged", WITH_TEXT("kind", entity->kind->name));
        cached->stale = true;
        fail_commands(cache, cached, &error, true);
        return;
    }
    cached->reads_finished = cached->reads_started;
    if (changed)
        notify_watchers(cache, cached);
}

// Memory holds only what it has read from the stored text, even of this server's own events.
static void finish_append(EntityCache *cache, CachedEntity *cached) {
    if (!entity_apply(&cached->entity, cached->command_result.event.bytes)) {
        cached->stale = true;
        fail_commands(cache, cached, &STORE_UNAVAILABLE, false);
        return;
    }
    cache->counts.events++;
    notify_watchers(cache, cached);
    if (cached->deciding_command) {
        cached->deciding_command->appended = true;
        finish_command(cache, cached->deciding_command, NULL);
    }
}

static void finish_failed(EntityCache *cache, CachedEntity *cached) {
    cached->expiry = 0;
    JobKind kind = cached->job.kind;
    cached->presence_unsaved |= kind == JOB_PRESENCE;
    cached->stale |= kind != JOB_PRESENCE && kind != JOB_HEARTBEAT;
    cached->stalled |= kind == JOB_READ;
    if (kind != JOB_PRESENCE)
        fail_commands(cache, cached, &STORE_UNAVAILABLE, kind == JOB_READ);
}

static void finish_job(EntityCache *cache, CachedEntity *cached) {
    JobKind kind = cached->job.kind;
    cached->advancing = true;
    if (cached->job.outcome == JOB_FAILED) {
        finish_failed(cache, cached);
    } else if (kind == JOB_READ) {
        cached->stalled = false;
        finish_read(cache, cached);
    } else if (cached->job.outcome == JOB_CONFLICT) {
        cache->counts.conflicts++;
        cached->stale = true;
    } else if (kind == JOB_APPEND) {
        finish_append(cache, cached);
    } else if (kind == JOB_DELETE) {
        clear_entity(cache, cached);
    }
    text_free(&cached->job.tail.events);
    text_free(&cached->job.summary);
    text_free(&cached->command_result.event);
    size_t log_bytes = cached->entity.log_bytes + cached->loading.log_bytes;
    cache->large_log_bytes -= cached->counted_bytes;
    cached->counted_bytes = log_bytes >= LARGE_LOG_BYTES ? log_bytes : 0;
    cache->large_log_bytes += cached->counted_bytes;
    cached->deciding_command = NULL;
    cached->busy = false;
    cached->advancing = false;
    advance_entity(cache, cached);
}

static CachedEntity *find_cached(const EntityCache *cache, const char *key) {
    CachedEntity *cached = NULL;
    HASH_FIND_STR(cache->entities, key, cached);
    return cached;
}

static EntityKey make_key(const Kind *kind, const char *id) {
    EntityKey key;
    (void)snprintf(key.text, sizeof key.text, "%s%s", kind->prefix, id);
    return key;
}

const Entity *entity_cache_peek(const EntityCache *cache, const Kind *kind, const char *id) {
    const CachedEntity *cached = find_cached(cache, make_key(kind, id).text);
    return cached && cached->entity.kind == kind ? &cached->entity : NULL;
}

static CachedEntity *find_or_add(EntityCache *cache, const Kind *kind, const char *id) {
    EntityKey key = make_key(kind, id);
    CachedEntity *cached = find_cached(cache, key.text);
    if (cached && cached->entity.kind == kind)
        return cached;
    cached = calloc(1, sizeof *cached);
    if (!cached || !entity_init(&cached->entity, kind, id)) {
        free(cached);
        return NULL;
    }
    cached->key = key;
    TAILQ_INIT(&cached->commands);
    HASH_ADD_STR(cache->entities, key.text, cached);
    return cached;
}

void entity_cache_init(EntityCache *cache, const Records *const *records) {
    *cache = (EntityCache){records};
    TAILQ_INIT(&cache->commands);
    TAILQ_INIT(&cache->queued_jobs);
}

void entity_cache_submit(EntityCache *cache, const Kind *kind, const char *id,
                         CommandJob *command) {
    CachedEntity *cached = find_or_add(cache, kind, id);
    if (!cached) {
        reject_missing(cache, command, kind, false);
        return;
    }
    cached->used_ms = clock_steady_ms();
    command->cached = cached;
    command->by_ms = command->by_ms ? command->by_ms : cached->used_ms + REQUEST_TIMEOUT_MS;
    command->awaited_read = cached->reads_started + 1;
    TAILQ_INSERT_TAIL(&cached->commands, command, link);
    CommandJob *older = TAILQ_LAST(&cache->commands, CommandQueue);
    while (older && older->by_ms > command->by_ms)
        older = TAILQ_PREV(older, CommandQueue, by_deadline);
    if (older)
        TAILQ_INSERT_AFTER(&cache->commands, older, command, by_deadline);
    else
        TAILQ_INSERT_HEAD(&cache->commands, command, by_deadline);
    advance_entity(cache, cached);
}

static Job *get_queued_job(StoreJob *job) {
    return (Job *)((char *)job - offsetof(Job, job));
}

static bool run_queued_job(Database *database, StoreJob *job) {
    Job *queued = get_queued_job(job);
    return queued->work(database, queued);
}

void entity_cache_send(EntityCache *cache, Job *queued) {
    int64_t deadline_ms =
        queued->deadline_ms ? queued->deadline_ms : clock_steady_ms() + REQUEST_TIMEOUT_MS;
    queued->job = (StoreJob){.kind = (JobKind)queued->kind,
                             .work = run_queued_job,
                             .by_ms = deadline_ms,
                             .client = queued->client,
                             .is_costly = queued->is_costly};
    queued->is_late = false;
    Job *older = TAILQ_LAST(&cache->queued_jobs, JobQueue);
    while (older && older->job.by_ms > deadline_ms)
        older = TAILQ_PREV(older, JobQueue, by_deadline);
    if (older)
        TAILQ_INSERT_AFTER(&cache->queued_jobs, older, queued, by_deadline);
    else
        TAILQ_INSERT_HEAD(&cache->queued_jobs, queued, by_deadline);
    send_job(cache, &queued->job);
}

static void finish_queued_job(EntityCache *cache, Job *queued, bool ok) {

    if (!queued->is_late)
        TAILQ_REMOVE(&cache->queued_jobs, queued, by_deadline);
    queued->done(queued, ok);
}

static void count_watcher(EntityCache *cache, CachedEntity *cached, int seat, int change) {
    int *count = seat == NO_SEAT ? &cached->spectators : &cached->seated[seat];
    *count += change;
    cache->watchers += (size_t)change;
    if (seat != NO_SEAT && !*count)
        cached->left[seat] = get_service_clock(cache);
    cached->used_ms = clock_steady_ms();
    cached->presence_unsaved = true;
    wake_watchers(cached, true);
    advance_entity(cache, cached);
}

void entity_cache_watch(EntityCache *cache, CachedEntity *cached, Watcher *watcher) {
    watcher->cached = cached;
    LIST_INSERT_HEAD(&cached->watchers, watcher, link);
    count_watcher(cache, cached, watcher->seat, 1);
}

void entity_cache_unwatch(EntityCache *cache, Watcher *watcher) {
    CachedEntity *cached = watcher->cached;
    watcher->cached = NULL;
    LIST_REMOVE(watcher, link);
    count_watcher(cache, cached, watcher->seat, -1);
}

void entity_cache_dismiss_all(EntityCache *cache) {
    for (CachedEntity *cached = cache->entities; cached; cached = cached->hh.next)
        dismiss_watchers(cache, cached);
}

StoreJob *entity_cache_take_jobs(EntityCache *cache) {
    StoreJob *jobs = cache->outgoing;
    cache->outgoing = NULL;
    cache->batch++;
    return jobs;
}

// A read that has not left yet will see the change too.
static void refresh_entity(EntityCache *cache, CachedEntity *cached) {
    cached->stale |=
        !cached->busy || cached->job.kind != JOB_READ || cached->read_batch != cache->batch;
    cached->stalled = false;
    advance_entity(cache, cached);
}

// Whether the store has just stopped or resumed taking writes.
static bool update_health(EntityCache *cache, const StoreReport *report) {
    bool was_paused = cache->paused;
    if (report->commits)
        cache->heartbeat = report->heartbeat;
    if (report->confirmed_ms)
        cache->confirmed_ms = report->confirmed_ms;
    if (report->write_outcome)
        cache->paused = report->write_outcome == WRITE_FAILED;
    cache->counts.commits += report->commits;
    cache->counts.commit_ms += report->commit_ms;
    if (report->error.message[0]) {
        cache->counts.failures++;
        cache->error = report->error;
        if (log_is_due(&cache->logged_ms) || cache->paused > was_paused)
            log_line("error", "%s", report->error.message);
    }
    if (was_paused && !cache->paused)
        log_line("info", "the database takes writes again");
    return was_paused != cache->paused;
}

static void refresh_keys(EntityCache *cache, Text *keys, bool due) {
    char *rest = NULL;
    for (char *key = keys->length ? strtok_r(keys->bytes, " ", &rest) : NULL; key;
         key = strtok_r(NULL, " ", &rest)) {
        const Kind *kind = due ? kind_of_key(cache->records, key) : NULL;
        CachedEntity *cached =
            kind ? find_or_add(cache, kind, key + strlen(kind->prefix)) : find_cached(cache, key);
        if (cached) {
            cached->due |= due;
            refresh_entity(cache, cached);
        }
    }
}

void entity_cache_receive(EntityCache *cache, StoreReport *report) {
    bool pause_changed = update_health(cache, report);
    for (StoreJob *job = report->jobs, *next = NULL; job; job = next) {
        next = job->next;
        if (job->entity)
            finish_job(cache, (CachedEntity *)((char *)job - offsetof(CachedEntity, job)));
        else
            finish_queued_job(cache, get_queued_job(job), job->outcome == JOB_DONE);
    }
    refresh_keys(cache, &report->changed.keys, false);
    refresh_keys(cache, &report->due, true);
    bool must_refresh_all = pause_changed || report->presence_lost || report->changed.all;
    for (CachedEntity *cached = must_refresh_all ? cache->entities : NULL, *next = NULL; cached;
         cached = next) {
        next = cached->hh.next;
        cached->presence_unsaved |= report->presence_lost && !LIST_EMPTY(&cached->watchers);
        if (pause_changed)
            wake_watchers(cached, true);
        refresh_entity(cache, cached);
    }
    report_free(report);
}

static void expire_overdue_jobs(EntityCache *cache, int64_t now) {
    for (CommandJob *command = NULL;
         (command = TAILQ_FIRST(&cache->commands)) && command->by_ms < now;)
        finish_command(cache, command, &STORE_UNAVAILABLE);
    for (Job *each = NULL; (each = TAILQ_FIRST(&cache->queued_jobs)) && each->job.by_ms < now;) {
        TAILQ_REMOVE(&cache->queued_jobs, each, by_deadline);
        each->is_late = true;
        if (each->late)
            each->late(each);
    }
}

static bool is_overdue(const EntityCache *cache, const CachedEntity *cached) {
    const Entity *entity = &cached->entity;
    CommandContext now = entity_cache_get_context(cache, cached);
    return entity->kind->is_overdue && !LIST_EMPTY(&cached->watchers) &&
           entity->kind->is_overdue(entity->state, &now);
}

// Its streams end, and their readers reconnect and load it again.
static void evict_largest(EntityCache *cache) {
    CachedEntity *largest = NULL;
    for (CachedEntity *each = cache->entities; each; each = each->hh.next)
        if (!each->busy && TAILQ_EMPTY(&each->commands) &&
            each->counted_bytes > (largest ? largest->counted_bytes : 0))
            largest = each;
    if (largest)
        cached_entity_free(cache, largest);
}

// Each entity is swept about once a second, in slices, so that heartbeats never delay a move for
// long.
void entity_cache_tick(EntityCache *cache) {
    int64_t now = clock_steady_ms();
    expire_overdue_jobs(cache, now);
    if (cache->large_log_bytes > MAX_LARGE_LOG_BYTES)
        evict_largest(cache);
    int64_t elapsed_ms = now - cache->swept_ms;
    cache->swept_ms = now;
    cache->sweep_credit += (elapsed_ms < STORE_TICK_MS ? elapsed_ms : STORE_TICK_MS) *
                           (HASH_COUNT(cache->entities) + 1000 / STORE_TICK_MS);
    int64_t slice = cache->sweep_credit / 1000;
    cache->sweep_credit %= 1000;
    while (slice-- && cache->entities) {
        CachedEntity *cached = cache->next_to_sweep ? cache->next_to_sweep : cache->entities;
        cache->next_to_sweep = cached->hh.next;
        wake_watchers(cached, false);
        bool overdue = is_overdue(cache, cached);
        cached->due |= overdue;
        if (is_idle(cached) && now - cached->used_ms > IDLE_MS)
            cached_entity_free(cache, cached);
        else if ((overdue || cached->stalled) && !cached->entity.damaged)
            refresh_entity(cache, cached);
    }
}

void entity_cache_free(EntityCache *cache) {
    // Failing one request may admit another.
    while (cache->entities || !TAILQ_EMPTY(&cache->queued_jobs))
        if (cache->entities)
            cached_entity_free(cache, cache->entities); // NOLINT(clang-analyzer-unix.Malloc)
        else
            finish_queued_job(cache, TAILQ_FIRST(&cache->queued_jobs), false);
    cache->outgoing = NULL;
}
