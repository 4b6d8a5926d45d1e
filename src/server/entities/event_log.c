#include "server/entities/event_log.h"

#include "platform/os/clock.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

bool entity_init(Entity *entity, const Kind *kind, const char *id) {
    *entity = (Entity){.kind = kind};
    size_t length = strlen(id);
    // Only these are safe in a key, in a notice and in every encoding of a database.
    for (size_t i = 0; i < length; i++)
        if (id[i] <= ' ' || id[i] > '~' || (id[i] == ':' && !*kind->prefix))
            return false;
    if (!length || length >= sizeof entity->id)
        return false;
    memcpy(entity->id, id, length);
    entity->state = calloc(1, kind->size);
    return entity->state != NULL;
}

void entity_reset(Entity *entity) {
    if (entity->kind->clear)
        entity->kind->clear(entity->state);
    memset(entity->state, 0, entity->kind->size);
    entity->seq = 0;
    entity->log_bytes = 0;
    entity->damaged = false;
}

void entity_free(Entity *entity) {
    if (entity->state && entity->kind->clear)
        entity->kind->clear(entity->state);
    free(entity->state);
    entity->state = NULL;
}

bool entity_apply(Entity *entity, const char *event) {
    entity->damaged = !entity->kind->apply(entity->state, event);
    entity->seq += !entity->damaged;
    entity->log_bytes += strlen(event);
    return !entity->damaged;
}

EntityKey entity_key(const Entity *entity) {
    EntityKey key;
    stpcpy(stpcpy(key.text, entity->kind->prefix), entity->id);
    return key;
}

const Kind *kind_of_key(const Records *const *records, const char *key) {
    const char *colon = strchr(key, ':');
    size_t length = colon ? (size_t)(colon + 1 - key) : 0;
    for (; *records; records++)
        for (const Kind *const *kind = (*records)->kinds; kind && *kind; kind++)
            if (strlen((*kind)->prefix) == length && memcmp((*kind)->prefix, key, length) == 0)
                return *kind;
    return NULL;
}

static void take_head(void *context, Row row) {
    LogTail *tail = context;
    tail->last_seq = (int)row_number(row, "seq");
    tail->born = row_number(row, "born");
    for (int seat = 0; seat < 2; seat++) {
        tail->presence.seen[seat] = row_number(row, seat ? "seen_1" : "seen_0");
        tail->presence.present[seat] |= row_number(row, seat ? "seat_1" : "seat_0") != 0;
    }
    tail->presence.spectators += (int)row_number(row, "spectators");
}

// Stops at a gap, so that the events given always follow one another.
static void take_event(void *context, Row row) {
    LogTail *tail = context;
    const char *data = row_text(row, "data");
    if (row_number(row, "seq") != tail->after + tail->count + 1 || !data ||
        (tail->is_paged && tail->events.length >= LOG_PAGE_BYTES))
        return;
    text_append_bytes(&tail->events, data, strlen(data) + 1);
    tail->count++;
}

static void take_tombstone(void *context, Row row) {
    ((LogTail *)context)->is_removed = row.found;
}

void log_read(Database *database, const char *key, int64_t server, LogTail *tail) {
    RUN(database,
        "SELECT seq, born, seen_0, seen_1, seat_0, seat_1, spectators FROM entities"
        " LEFT JOIN presence ON entity = id AND server <> $2 WHERE id = $1",
        {TEXT(key), NUMBER(server)}, take_head, tail);
    RUN(database,
        "SELECT seq, data FROM events WHERE entity = $1 AND seq > $2 AND seq <= $3 ORDER BY seq",
        {TEXT(key), NUMBER(tail->after),
         NUMBER(tail->is_paged ? tail->after + LOG_PAGE_EVENTS : INT32_MAX)},
        take_event, tail);
    if (!tail->after)
        RUN(database, "SELECT id FROM tombstones WHERE id = $1", {TEXT(key)}, take_tombstone, tail);
}

void log_load_page(Database *database, Entity *entity, int64_t server, LogTail *tail) {
    *tail = (LogTail){entity->seq, .is_paged = true};
    log_read(database, entity_key(entity).text, server, tail);
    if (!database_flush(database) || tail->events.failed)
        return;
    if (entity->seq && (tail->last_seq < entity->seq || tail->born != entity->born)) {
        entity_reset(entity);
    } else {
        const char *event = tail->events.bytes;
        for (int i = 0; i < tail->count && entity_apply(entity, event); i++)
            event += strlen(event) + 1;
        entity->damaged |= !tail->count && entity->seq < tail->last_seq;
        entity->born = tail->born;
    }
    tail->count = 0;
    text_free(&tail->events);
}

// If the entity did not advance, then either this seq is taken or the entity is gone, and the
// second statement does nothing as well.
void log_append(Database *database, const Entity *entity, const char *event, int64_t deadline,
                int *count) {
    EntityKey key = entity_key(entity);
    RUN(database,
        entity->seq ? "UPDATE entities SET seq = $2, deadline = $3"
                      " WHERE id = $1 AND seq = $2 - 1 AND born = $4"
                    : "INSERT INTO entities (id, seq, deadline, seen_0, seen_1, born)"
                      " SELECT $1, $2, $3, 0, 0, $4"
                      " WHERE NOT EXISTS (SELECT 1 FROM tombstones WHERE id = $1)"
                      " ON CONFLICT DO NOTHING",
        {TEXT(key.text), NUMBER(entity->seq + 1), NUMBER(deadline), NUMBER(entity->born)},
        .changes = count);
    EXEC(database,
         "INSERT INTO events (entity, seq, data)"
         " SELECT id, seq, $3 FROM entities WHERE id = $1 AND seq = $2"
         " ON CONFLICT DO NOTHING",
         TEXT(key.text), NUMBER(entity->seq + 1), TEXT(event));
}

typedef enum { HOOK_DERIVE, HOOK_REACT, HOOK_ERASE } Hook;

static void call_hook(Database *database, const Kind *kind, Hook hook, const Entity *entity,
                      const char *event) {
    if (hook == HOOK_DERIVE && kind->derive)
        kind->derive(database, entity, event);
    else if (hook == HOOK_REACT && kind->react)
        kind->react(database, entity, event);
    else if (hook == HOOK_ERASE && kind->erase)
        kind->erase(database, entity);
}

static void call_hooks(Database *database, Hook hook, const Entity *entity, const char *event) {
    call_hook(database, entity->kind, hook, entity, event);
    for (const Records *const *records = database->records; *records; records++)
        if ((*records)->follows == entity->kind)
            call_hook(database, (*records)->follower, hook, entity, event);
}

static LogTail read_tail(Database *database, const Entity *entity) {
    LogTail tail = {.after = entity->seq};
    log_read(database, entity_key(entity).text, 0, &tail);
    if (database_flush(database) && tail.events.failed)
        database_fail(database, "out of memory");
    return tail;
}

// With `derives`, the derived rows are written again as it goes.
static bool replay(Database *database, Entity *entity, Presence *presence, bool derives) {
    LogTail tail = read_tail(database, entity);
    // A cached entity may have been deleted since, and perhaps made again.
    if (entity->seq && (tail.last_seq < entity->seq || tail.born != entity->born)) {
        text_free(&tail.events);
        entity_reset(entity);
        tail = read_tail(database, entity);
    }
    const char *event = tail.events.bytes;
    for (int i = 0; !database->failed && i < tail.count && entity_apply(entity, event); i++) {
        if (derives)
            call_hooks(database, HOOK_DERIVE, entity, event);
        event += strlen(event) + 1;
    }
    text_free(&tail.events);
    entity->damaged = entity->seq < tail.last_seq;
    entity->born = tail.born;
    entity->is_removed = tail.is_removed;
    if (presence)
        *presence = tail.presence;
    return !database->failed && !entity->damaged;
}

bool entity_load(Database *database, const Kind *kind, const char *id, Entity *entity) {
    return entity_init(entity, kind, id) && replay(database, entity, NULL, false) && entity->seq;
}

enum { MAX_RECENT_ENTITIES = 16, MAX_RECENT_LOG_BYTES = 16 << 20 };

// The entities of cached kinds that this connection used last, most recent first.
typedef struct {
    Entity entities[MAX_RECENT_ENTITIES];
    int count;
} RecentEntities;

static void free_recent_entities(void *cache) {
    RecentEntities *recent = cache;
    for (int i = 0; i < recent->count; i++)
        entity_free(&recent->entities[i]);
    free(recent);
}

// Moves the entity out of `recent`, which may be NULL. Returns false if it is not there.
static bool take_recent(RecentEntities *recent, const Kind *kind, const char *id, Entity *entity) {
    for (int i = 0; recent && i < recent->count; i++) {
        Entity *found = &recent->entities[i];
        if (found->kind != kind || strcmp(found->id, id) != 0)
            continue;
        *entity = *found;
        memmove(found, found + 1, (--recent->count - i) * sizeof *found);
        return true;
    }
    return false;
}

// As entity_init. A cached entity is taken out, so that a reaction that uses it in turn reads a
// copy of its own.
static bool acquire_entity(Database *database, Entity *entity, const Kind *kind, const char *id) {
    return take_recent(database->cache, kind, id, entity) || entity_init(entity, kind, id);
}

// As entity_free.
static void release_entity(Database *database, Entity *entity) {
    bool is_cacheable = entity->kind->is_cached && entity->seq && !entity->damaged;
    if (is_cacheable && !database->cache) {
        database->cache = calloc(1, sizeof(RecentEntities));
        database->free_cache = free_recent_entities;
    }
    RecentEntities *recent = database->cache;
    if (!is_cacheable || !recent) {
        entity_free(entity);
        return;
    }
    Entity duplicate;
    if (take_recent(recent, entity->kind, entity->id, &duplicate))
        entity_free(&duplicate);
    size_t log_bytes = entity->log_bytes;
    for (int i = 0; i < recent->count; i++)
        log_bytes += recent->entities[i].log_bytes;
    while (recent->count == MAX_RECENT_ENTITIES ||
           (recent->count && log_bytes > MAX_RECENT_LOG_BYTES)) {
        log_bytes -= recent->entities[--recent->count].log_bytes;
        entity_free(&recent->entities[recent->count]);
    }
    database->cache_version++;
    memmove(recent->entities + 1, recent->entities, recent->count++ * sizeof *entity);
    recent->entities[0] = *entity;
}

bool entity_preload_page(Database *database, const Kind *kind, const char *id) {
    Entity entity;
    LogTail tail = {0};
    if (acquire_entity(database, &entity, kind, id))
        log_load_page(database, &entity, 0, &tail);
    bool has_more =
        !database->failed && !entity.damaged && entity.seq && entity.seq < tail.last_seq;
    text_free(&tail.events);
    release_entity(database, &entity);
    return has_more;
}

static int64_t get_deadline(const Entity *entity) {
    return entity->kind->deadline ? entity->kind->deadline(entity->state) : 0;
}

// A reaction may append to this entity in turn, so it comes last.
static void run_event_hooks(Database *database, const Entity *entity, const char *event) {
    call_hooks(database, HOOK_DERIVE, entity, event);
    call_hooks(database, HOOK_REACT, entity, event);
}

void log_follow(Database *database, const Kind *kind, const char *id, const char *event) {
    Entity entity;
    if (acquire_entity(database, &entity, kind, id) && replay(database, &entity, NULL, false) &&
        entity.seq) {
        EXEC(database, "UPDATE entities SET deadline = $2 WHERE id = $1",
             TEXT(entity_key(&entity).text), NUMBER(get_deadline(&entity)));
        run_event_hooks(database, &entity, event);
    }
    release_entity(database, &entity);
}

// Rounded up to midnight UTC, so that the row changes at most once a day.
int64_t kind_get_next_expiry(const Kind *kind) {
    const int64_t day_ms = 86400000;
    return (clock_unix_ms() / day_ms + kind->retention_days + 1) * day_ms;
}

void entity_renew(Database *database, const Kind *kind, const char *id) {
    if (kind->retention_days)
        EXEC(database,
             "INSERT INTO expiries (entity, expires)"
             " SELECT id, $3 FROM entities WHERE id = $1 || $2"
             " ON CONFLICT (entity) DO UPDATE SET expires = $3 WHERE expiries.expires < $3",
             TEXT(kind->prefix), TEXT(id), NUMBER(kind_get_next_expiry(kind)));
}

void entity_touch(Database *database, const Kind *kind, const char *id) {
    entity_renew(database, kind, id);
    text_format(&database->changes.keys, "%s%s ", kind->prefix, id);
}

static bool append_and_apply(Database *database, Entity *entity, const char *event, bool routine) {
    Entity before = *entity;
    if (!entity_apply(entity, event))
        return false;
    log_append(database, &before, event, get_deadline(entity), NULL);
    entity_touch(database, entity->kind, entity->id);
    if (!routine)
        run_event_hooks(database, entity, event);
    return true;
}

bool reject_missing_entity(const Kind *kind, DomainError *error) {
    REJECT(error, "not-found", WITH_TEXT("kind", kind->name),
           WITH_TEXT("identifier", kind->read_id ? "code" : "id"));
    (void)snprintf(error->code, sizeof error->code, "no-%s", kind->name);
    return false;
}

Decision entity_decide(Entity *entity, const void *command, const CommandContext *now,
                       CommandResult *command_result) {
    const Kind *kind = entity->kind;
    Decision decision = kind->decide(entity->state, command, now, command_result);
    bool creates = decision == DECISION_APPEND && !entity->seq;
    if (creates)
        entity->born = randombytes_random();
    if (command_result->event.failed)
        REJECT(&command_result->error, "no-memory");
    else if (creates && entity->is_removed)
        REJECT(&command_result->error, "removed");
    else
        return decision;
    return DECISION_REJECTED;
}

static Decision execute_once(Database *database, Entity *entity, const void *command,
                             DomainError *error) {
    CommandContext now = database->now;
    CommandResult command_result = {0};
    Decision decision = DECISION_REJECTED;
    bool is_intact = replay(database, entity, &now.presence, false);
    if (is_intact)
        decision = entity_decide(entity, command, &now, &command_result);
    if (command_result.event.failed)
        is_intact = database_fail(database, "out of memory");
    else if (decision == DECISION_APPEND || decision == DECISION_TIMEOUT)
        is_intact = append_and_apply(database, entity, text_string(&command_result.event),
                                     command_result.routine);
    else if (decision == DECISION_EXPIRED)
        is_intact = entity_expire(database, entity->kind, entity->id);
    text_free(&command_result.event);
    if (!is_intact)
        REJECT(error, "damaged", WITH_TEXT("kind", entity->kind->name));
    else if (decision == DECISION_REJECTED)
        *error = command_result.error;
    return is_intact ? decision : DECISION_REJECTED;
}

bool entity_execute(Database *database, const Kind *kind, const char *id, const void *request,
                    DomainError *error) {
    Decision decision = DECISION_TIMEOUT;
    while (decision == DECISION_TIMEOUT || decision == DECISION_EXPIRED) {
        Entity entity;
        decision = DECISION_REJECTED;
        if (acquire_entity(database, &entity, kind, id))
            decision = execute_once(database, &entity, request, error);
        else
            reject_missing_entity(kind, error);
        release_entity(database, &entity);
    }
    return decision != DECISION_REJECTED;
}

// Without a column, by the first of the table's key.
static int delete_rows(Database *database, const Table *table, const char *column,
                       const char *value) {

    char sql[160];
    column = column ? column : table->key;
    (void)snprintf(sql, sizeof sql, "DELETE FROM %s WHERE %.*s = $1", table->name,
                   (int)strcspn(column, ","), column);
    return CHANGED(database, sql, TEXT(value));
}

void journal_record(Database *database, const char *action, const Entity *entity) {
    text_format(&database->journal, "%s %s %" PRId64 "\n", action, entity_key(entity).text,
                entity->born);
}

static bool delete_entity(Database *database, const Kind *kind, const char *id, bool is_journaled) {
    Entity entity;
    bool deleted = acquire_entity(database, &entity, kind, id);
    // A damaged log gives the hook what can be read.
    if (deleted) {
        replay(database, &entity, NULL, false);
        if (entity.seq)
            call_hooks(database, HOOK_ERASE, &entity, NULL);
    }
    EntityKey key = entity_key(&entity);
    deleted = deleted && delete_rows(database, &ENTITIES, NULL, key.text);
    if (deleted) {
        delete_rows(database, &EVENTS, NULL, key.text);
        delete_rows(database, &PRESENCE, NULL, key.text);
        EXEC(database, "DELETE FROM expiries WHERE entity = $1", TEXT(key.text));
        if (is_journaled)
            journal_record(database, JOURNAL_DELETE, &entity);
        const Table *table = NULL;
        for (int i = 0; (table = table_number(database, i)); i++)
            if (table->owner == kind)
                delete_rows(database, table, table->owner_column, id);
        entity_touch(database, kind, id);
        database->needs_scrub = true;
    }
    entity_free(&entity);
    return deleted;
}

bool entity_delete(Database *database, const Kind *kind, const char *id) {
    return delete_entity(database, kind, id, true);
}

bool entity_expire(Database *database, const Kind *kind, const char *id) {
    return delete_entity(database, kind, id, false);
}

void tombstone_add(Database *database, const char *id) {
    EXEC(database, "INSERT INTO tombstones (id) VALUES ($1) ON CONFLICT DO NOTHING", TEXT(id));
    text_format(&database->journal, JOURNAL_TOMBSTONE " %s 0\n", id);
}

bool tombstone_check(Database *database, const char *id, DomainError *error) {
    return !NUMBER_OF(database, "SELECT 1 FROM tombstones WHERE id = $1", TEXT(id)) ||
           REJECT(error, "removed");
}

static void add_token_tombstones(Database *database, const Table *table, const char *id) {
    char sql[160];
    (void)snprintf(sql, sizeof sql, "SELECT %s AS hash FROM %s WHERE %s = $1",
                   table->tombstone_column, table->name, table->owner_column);
    Rows rows = SELECT(database, sql, TEXT(id));
    for (int i = 0; i < rows.count; i++)
        tombstone_add(database, row_text(rows.at[i], "hash"));
}

bool entity_remove(Database *database, const Kind *kind, const char *id) {
    const Table *table = NULL;
    for (int i = 0; (table = table_number(database, i)); i++)
        if (table->owner == kind && table->tombstone_column)
            add_token_tombstones(database, table, id);
    if (!entity_delete(database, kind, id))
        return false;
    EntityKey key;
    (void)snprintf(key.text, sizeof key.text, "%s%s", kind->prefix, id);
    tombstone_add(database, key.text);
    return true;
}

// Gives the last key of the page, which is empty at the end.
static EntityKey rebuild_page(Database *database, EntityKey after) {
    const struct Block *mark = database->blocks;
    Rows keys = SELECT(database, "SELECT id FROM entities WHERE id > $1 ORDER BY id LIMIT 200",
                       TEXT(after.text));
    EntityKey last = {0};
    for (int i = 0; i < keys.count; i++) {
        (void)snprintf(last.text, sizeof last.text, "%s", row_text(keys.at[i], "id"));
        const Kind *kind = kind_of_key(database->records, last.text);
        Entity entity = {0};
        if (kind && kind->derive && entity_init(&entity, kind, last.text + strlen(kind->prefix)))
            replay(database, &entity, NULL, true);
        entity_free(&entity);
    }
    database_release(database, mark);
    return last;
}

void entities_rebuild(Database *database) {
    const Table *table = NULL;
    for (int i = 0; (table = table_number(database, i)); i++) {
        char sql[96];
        (void)snprintf(sql, sizeof sql, "DELETE FROM %s", table->name);
        if (table->derived)
            RUN(database, sql, .once = true);
    }
    for (EntityKey last = rebuild_page(database, (EntityKey){0}); last.text[0];)
        last = rebuild_page(database, last);
    for (const Records *const *records = database->records; *records; records++)
        if ((*records)->rebuilt)
            (*records)->rebuilt(database);
}
