// One event log for every kind of entity. All that writes here needs a transaction that holds the
// heartbeat row, and so runs alone among all servers: it may read, decide and write with no race.
#pragma once

#include "server/db/schema.h"

typedef struct Kind Kind;

typedef struct {
    char text[64]; // the kind's prefix, and the id
} EntityKey;

typedef struct {
    const Kind *kind;
    char id[48];
    int seq; // the number of its events; 0 if it does not exist
    void *state;
    int64_t born;     // tells it from an earlier one with the same id
    size_t log_bytes; // of the events applied
    bool is_removed;  // it has a tombstone, so it cannot be created
    bool damaged;     // its next event cannot be applied
} Entity;

struct Kind {
    const char *name;
    const char *prefix; // stored before each id; ends with a colon, except that a room's is empty
    size_t size;        // of the state, which starts as zeros
    bool (*apply)(void *state, const char *event);
    // The request is NULL when only the deadline has passed.
    Decision (*decide)(const void *state, const void *request, const CommandContext *now,
                       CommandResult *command_result);

    // The rest are optional.
    void (*clear)(void *state);
    int64_t (*deadline)(const void *state); // on the service clock; 0 for none
    // These two follow each event that is not routine, in its transaction, with the event applied.
    // The first writes derived rows, and also follows every event in a rebuild. The second changes
    // other entities.
    void (*derive)(Database *database, const Entity *entity, const char *event);
    void (*react)(Database *database, const Entity *entity, const char *event);
    void (*erase)(Database *database, const Entity *entity); // just before it is deleted
    // Turns what a host typed into an id, if it can be one.
    bool (*read_id)(const char *text, char *id, size_t size);
    // What its streams need from rows. It is read along with the log.
    void (*summarize)(Database *database, const Entity *entity, Text *summary);
    // When this number changes its streams end, and their readers must prove themselves again.
    int (*stream_epoch)(const void *state);
    // Whether someone has been away too long, which no deadline can say: presence is not logged.
    // It is asked each second while anyone watches.
    bool (*is_overdue)(const void *state, const CommandContext *now);
    // For a long log that is asked often: the last few used are cached, and read only what is new.
    bool is_cached;
    // An entity that is not used for this many days is deleted; 0 for never.
    int retention_days;
    // Whether an entity whose date has come is still needed, and gets another period.
    bool (*is_retained)(Database *database, const Entity *entity);
    // Applies an action that journal_record was given, after a restore. False if it was in effect.
    bool (*reapply)(Database *database, const char *id, const char *action);
};

// False if there is no such id, or no memory. Either way the entity may be freed.
bool entity_init(Entity *entity, const Kind *kind, const char *id);
void entity_reset(Entity *entity); // to before its first event
void entity_free(Entity *entity);
bool entity_apply(Entity *entity, const char *event);
EntityKey entity_key(const Entity *entity);

// NULL for a kind that this program does not know.
const Kind *kind_of_key(const Records *const *records, const char *key);

// False if it does not exist or is damaged. Either way it must be freed.
bool entity_load(Database *database, const Kind *kind, const char *id, Entity *entity);

// For a kind with is_cached: reads one more page of the log into this connection's cache, so that a
// later job need not replay it all at once. False once there is nothing more to read.
bool entity_preload_page(Database *database, const Kind *kind, const char *id);

// Loads, decides and appends. An entity begins when a request is accepted by the zeroed state.
bool entity_execute(Database *database, const Kind *kind, const char *id, const void *request,
                    DomainError *error);

// Sets the key "not-found", with the code "no-KIND". Returns false.
bool reject_missing_entity(const Kind *kind, DomainError *error);

// Has every server read its summary again. This counts as a use.
void entity_touch(Database *database, const Kind *kind, const char *id);

// With its log, and its rows in every table that its kind owns. False if there was none.
bool entity_delete(Database *database, const Kind *kind, const char *id);

// The same without a line in the journal, for an entity whose time is up: a restore may bring it
// back, and it will expire again.
bool entity_expire(Database *database, const Kind *kind, const char *id);

// The host's deletion. It leaves tombstones, so that repeating the request that created the entity
// is rejected with "removed".
bool entity_remove(Database *database, const Kind *kind, const char *id);

// `id` is an entity's key, or a value of a table's tombstone_column.
void tombstone_add(Database *database, const char *id);

// Rejects with "removed" and returns false if `id` has a tombstone.
bool tombstone_check(Database *database, const char *id, DomainError *error);

// Has a restore apply `action`, one word, to the entity again if it is the last one recorded.
void journal_record(Database *database, const char *action, const Entity *entity);

#define JOURNAL_DELETE "delete"
#define JOURNAL_TOMBSTONE "tombstone"

// The expiry date, in Unix ms, of an entity that is used now.
int64_t kind_get_next_expiry(const Kind *kind);
void entity_renew(Database *database, const Kind *kind, const char *id);

// Empties the derived tables, and fills them again from the logs.
void entities_rebuild(Database *database);

// The rest is for the store's jobs, which work on a cached entity and wait for no answer.

enum { LOG_PAGE_BYTES = 128 << 10, LOG_PAGE_EVENTS = 1000 };

// Start from {.after}, and free the events.
typedef struct {
    int after;
    bool is_paged; // only about LOG_PAGE_BYTES of events are read
    int count;
    Text events; // each followed by a zero
    int last_seq;
    int64_t born;
    Presence presence;
    bool is_removed;
} LogTail;

// Leaves out those who are present through this server.
void log_read(Database *database, const char *key, int64_t server, LogTail *tail);

// Reads and applies the next page of the entity's log, starting again if it was replaced meanwhile.
// `tail` gets the head of the log, and no events.
void log_load_page(Database *database, Entity *entity, int64_t server, LogTail *tail);

// The one place where a kind decides, for the cache and for entity_execute. `command_result` must
// be zero-initialized. A new entity gets its `born` here.
Decision entity_decide(Entity *entity, const void *command, const CommandContext *now,
                       CommandResult *command_result);

// Counts 1 if the log ended at the entity's seq.
void log_append(Database *database, const Entity *entity, const char *event, int64_t deadline,
                int *count);

// What follows the append of an event that is not routine.
void log_follow(Database *database, const Kind *kind, const char *id, const char *event);
