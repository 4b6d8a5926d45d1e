// The store's own tables, and the numbered steps from one version of the schema to the next. A
// released step never changes. Only a server and a restore migrate; other commands need the current
// version.
//
// heartbeat  one row: when anyone last committed, and the total of the outages before that
// entities   each one's last seq, its next deadline (or 0), when each seat last left, and a random
//            number that tells it from an earlier one with the same id
// events     the logs; data is JSON
// servers    when each running server last committed
// presence   who is connected to each entity through each server
// expiries   when each entity is deleted unless it is used again, in Unix ms
// tombstones the keys and token hashes of what the host has removed, which cannot be created again
#include "server/db/schema.h"

#include <string.h>

#define ENTITY_COLUMNS "id text, seq int, deadline int, seen_0 int, seen_1 int"

static const Table ROOMS_1 = {"rooms", 1, ENTITY_COLUMNS, "id"};
static const Table EVENTS_1 = {"events", 1, "room text, seq int, data text", "room, seq"};
static const Table PRESENCE_1 = {"presence", 1, .key = "room, server", .transient = true};

const Table ENTITIES = {"entities", 2, ENTITY_COLUMNS ", born int", "id", .previous = &ROOMS_1};
const Table EVENTS = {"events", 2, "entity text, seq int, data text", "entity, seq",
                      .previous = &EVENTS_1};
const Table PRESENCE = {"presence", 2, .key = "entity, server", .transient = true,
                        .previous = &PRESENCE_1};

static const Table EXPIRIES = {"expiries", 3, "entity text, expires int", "entity",
                               LIST("expires")};
static const Table TOMBSTONES = {"tombstones", 3, "id text", "id"};

static const Records OWN = {TABLES(&ENTITIES, &EVENTS, &PRESENCE, &EXPIRIES, &TOMBSTONES)};

#define DEADLINE_INDEX "CREATE INDEX rooms_by_deadline ON rooms (deadline) WHERE deadline > 0"

// No row is rewritten: a room's key is still its code, and other kinds have a prefix.
#define ROOMS_BECOME_ENTITIES(integer)                                                             \
    LIST("ALTER TABLE rooms RENAME TO entities",                                                   \
         ("ALTER TABLE entities ADD COLUMN born " integer " NOT NULL DEFAULT 0"),                  \
         "ALTER TABLE events RENAME COLUMN room TO entity",                                        \
         "ALTER TABLE presence RENAME COLUMN room TO entity")

// Step n leads to version n + 1: first for SQLite, then for PostgreSQL. After it, the features'
// tables of that version are created.
static const char *const *const STEPS[SCHEMA_VERSION][2] = {
    {LIST(
         "PRAGMA application_id = " SQLITE_APPLICATION_ID,
         "CREATE TABLE heartbeat (at_ms INTEGER NOT NULL, downtime_ms INTEGER NOT NULL,"
         " secret TEXT NOT NULL) STRICT",
         "INSERT INTO heartbeat (at_ms, downtime_ms, secret)"
         " VALUES (now_ms(), 0, hex(randomblob(16)))",
         "CREATE TABLE rooms (id TEXT PRIMARY KEY, seq INTEGER NOT NULL, deadline INTEGER NOT NULL,"
         " seen_0 INTEGER NOT NULL, seen_1 INTEGER NOT NULL) STRICT, WITHOUT ROWID",
         DEADLINE_INDEX,
         "CREATE TABLE events (room TEXT, seq INTEGER, data TEXT NOT NULL,"
         " PRIMARY KEY (room, seq)) STRICT, WITHOUT ROWID",
         "CREATE TABLE servers (id INTEGER PRIMARY KEY, seen INTEGER NOT NULL) STRICT",
         "CREATE TABLE presence (room TEXT, server INTEGER, seat_0 INTEGER NOT NULL,"
         " seat_1 INTEGER NOT NULL, spectators INTEGER NOT NULL,"
         " PRIMARY KEY (room, server)) STRICT, WITHOUT ROWID"),
     LIST("CREATE TABLE schema_versions (version bigint PRIMARY KEY)",
          "CREATE FUNCTION now_ms() RETURNS bigint LANGUAGE sql"
          " AS 'SELECT (date_part(''epoch'', clock_timestamp()) * 1000)::bigint'",
          "CREATE TABLE heartbeat (at_ms bigint NOT NULL, downtime_ms bigint NOT NULL,"
          " secret text NOT NULL)",
          "INSERT INTO heartbeat (at_ms, downtime_ms, secret)"
          " VALUES (now_ms(), 0, md5(gen_random_uuid()::text))",
          "CREATE TABLE rooms (id text COLLATE \"C\" PRIMARY KEY, seq bigint NOT NULL,"
          " deadline bigint NOT NULL, seen_0 bigint NOT NULL, seen_1 bigint NOT NULL)",
          DEADLINE_INDEX,
          "CREATE TABLE events (room text COLLATE \"C\", seq bigint, data text NOT NULL,"
          " PRIMARY KEY (room, seq))",
          "CREATE TABLE servers (id bigint PRIMARY KEY, seen bigint NOT NULL)",
          "CREATE TABLE presence (room text COLLATE \"C\", server bigint, seat_0 bigint NOT NULL,"
          " seat_1 bigint NOT NULL, spectators bigint NOT NULL, PRIMARY KEY (room, server))")},
    {ROOMS_BECOME_ENTITIES("INTEGER"), ROOMS_BECOME_ENTITIES("bigint")},
    {(const char *const[]){NULL}, (const char *const[]){NULL}},
};

const Table *table_number(const Database *database, int number) {
    const Records *const *rest = database->records;
    for (const Records *records = &OWN; records; records = *rest++)
        for (const Table *const *table = records->tables; table && *table; table++)
            if (number-- == 0)
                return *table;
    return NULL;
}

const Table *table_in(const Database *database, const Table *table) {
    while (table && table->since > database->version)
        table = table->previous;
    return table;
}

typedef struct {
    char name[64];
    char type[8];
} Column;

static bool next_column(const char **list, Column *column) {
    *list += strspn(*list, ", ");
    bool found = sscanf(*list, "%63s %7[a-z]", column->name, column->type) == 2;
    *list += strcspn(*list, ",");
    return found;
}

int table_write_columns(const Table *table, int max, Text *sql) {
    int count = 0;
    Column column;
    for (const char *list = table->columns; count < max && next_column(&list, &column);)
        text_format(sql, "%s%s", count++ ? ", " : "", column.name);
    return count;
}

static void run_and_clear(Database *database, Text *sql) {
    if (sql->failed)
        database_fail(database, "out of memory");
    RUN(database, text_string(sql), .once = true);
    text_free(sql);
}

// Text sorts by its bytes in both databases, so that both give the same pages and copies.
static void create_table(Database *database, const Table *table) {
    static const char *const types[2][2] = {{"INTEGER", "TEXT"}, {"bigint", "text COLLATE \"C\""}};
    bool is_postgres = database->driver.is_postgres;
    Text sql = {0};
    Column column;
    text_format(&sql, "CREATE TABLE %s (", table->name);
    for (const char *list = table->columns; next_column(&list, &column);)
        text_format(&sql, "%s %s NOT NULL, ", column.name,
                    types[is_postgres][strcmp(column.type, "text") == 0]);
    text_format(&sql, "PRIMARY KEY (%s))%s", table->key, is_postgres ? "" : " STRICT");
    run_and_clear(database, &sql);
    for (int i = 0; table->indexes && table->indexes[i]; i++) {
        bool bare = table->indexes[i][0] != '(';
        text_format(&sql, "CREATE INDEX %s_%d ON %s %s%s%s", table->name, i + 1, table->name,
                    bare ? "(" : "", table->indexes[i], bare ? ")" : "");
        run_and_clear(database, &sql);
    }
}

void schema_advance(Database *database, int version) {
    const Driver *driver = &database->driver;
    if (database->version && driver->stop_writers)
        RUN(database, driver->stop_writers, .once = true);
    while (database->version < version) {
        for (const char *const *sql = STEPS[database->version++][driver->is_postgres]; *sql; sql++)
            RUN(database, *sql, .once = true);
        const Table *table = NULL;
        // The first version had no tables but those of its step.
        for (int i = 0; database->version > 1 && (table = table_number(database, i)); i++) {
            table = table_in(database, table);
            if (table && table->since == database->version && !table->previous)
                create_table(database, table);
        }
    }
    Text sql = {0};
    text_format(&sql, "%s%d", driver->write_version, version);
    run_and_clear(database, &sql);
}
