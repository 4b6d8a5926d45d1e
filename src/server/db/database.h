// SQL that is written once, over the little that differs between SQLite and PostgreSQL.
//
// Queries are queued, so that PostgreSQL can take a whole transaction in one round trip. Their
// rows and counts have arrived only once database_flush or database_commit has returned true. After
// a failure the rest are skipped, and database_commit rolls back, so only that need be checked.
#pragma once

#include "domain/entity/entity.h"

enum { SCHEMA_VERSION = 3, MAX_VALUES = 40 };

typedef struct {
    char message[768]; // names the database
    int cause;         // where the message goes on after that name
} StoreError;

// Returns false.
__attribute__((format(printf, 2, 3))) bool store_error_set(StoreError *error, const char *format,
                                                           ...);

typedef struct {
    const char *text; // NULL for a number, and for SQL's NULL
    int64_t number;
} SqlValue;

#define TEXT(value) ((SqlValue){.text = (value)})
#define NUMBER(value) ((SqlValue){.number = (value)})

typedef struct Database Database;

typedef struct {
    bool found; // false for the row that SELECT_ONE did not find, whose columns are all NULL
    int count;
    const char *const *names;
    const SqlValue *values;
    Database *database;
} Row;

// A name that the row lacks fails the transaction. SQL's NULL gives NULL and 0.
SqlValue row_value(Row row, const char *name);

static inline const char *row_text(Row row, const char *name) {
    return row_value(row, name).text;
}

static inline int64_t row_number(Row row, const char *name) {
    return row_value(row, name).number;
}

typedef void RowHandler(void *context, Row row);

typedef struct {
    const char *sql; // with $1, $2...; kept prepared, so it must not vary without end
    SqlValue values[MAX_VALUES];
    RowHandler *on_row;
    void *context;
    int *changes;
    bool once; // not kept prepared
} Query;

typedef enum {
    BEGIN_READ,
    BEGIN_SNAPSHOT,
    BEGIN_WRITE,
    BEGIN_LIGHT_WRITE, // a power cut may undo it
    BEGIN_MIGRATION,   // waits for any other migration
} Transaction;

typedef enum {
    ACCESS_SERVE,      // creates it if need be; rejects a file that a server holds
    ACCESS_FILL,       // the same, for a command that may take long
    ACCESS_BESIDE,     // it must exist, and may be in use
    ACCESS_READ,       // the same, only to read
    ACCESS_READ_ALONE, // as ACCESS_READ, but rejects a file that a server holds
} StoreAccess;

static inline bool access_creates(StoreAccess access) {
    return access == ACCESS_SERVE || access == ACCESS_FILL;
}

// Hints that entities were written to.
typedef struct {
    Text keys; // each followed by a space
    bool all;
} Changes;

typedef struct {
    bool is_postgres;
    const char *recognize; // gives 1 for ours, 0 for an empty database, -1 for another program's
    const char *read_size; // in bytes
    const char *read_version;
    const char *write_version; // the number follows
    // These two are NULL where no server can be running during a migration.
    const char *stop_writers;
    const char *fail_if_newer; // than $1

    void (*begin)(Database *database, Transaction transaction);
    void (*run)(Database *database, const Query *query);
    void (*flush)(Database *database);
    void (*end)(Database *database);
    // After a failure: discards the queued queries, and says whether the transaction can go on.
    bool (*recover)(Database *database);
    // Tells the other servers, if the transaction commits.
    void (*announce)(Database *database, const Changes *changes);
    // Adds what others have changed. The descriptor, or -1, is readable when there is some.
    void (*listen)(Database *database, Changes *changes);
    int (*descriptor)(Database *database);
    // Removes what is left of deleted rows, where that can be done. False if a reader is in the
    // way.
    bool (*scrub)(Database *database);
    void (*close)(Database *database);
} Driver;

struct Database {
    Driver driver;
    const struct Records *const *records; // what it holds; ends with NULL
    int version;                          // of its schema
    char name[320];                       // for messages: never holds a password
    bool exclusive;                       // no other server can be using it
    bool no_timeout;                      // its queries have no time limit
    bool needs_scrub;
    char secret[33]; // shared by the servers of one database
    struct Statement *statements;
    Text journal_path; // empty for no journal
    void *cache;       // made from rows that may not be committed yet
    void (*free_cache)(void *cache);
    uint64_t cache_version; // incremented by each change to `cache`

    // Of this transaction.
    bool failed;
    StoreError error;
    CommandContext now; // with no presence
    Changes changes;    // made other than by a cache's own job
    Text journal;       // lines for the journal file, which are appended after the commit
    struct Block *blocks;
};

void database_begin(Database *database, Transaction transaction);
void database_run(Database *database, const Query *query);
bool database_flush(Database *database);
bool database_commit(Database *database);
void database_close(Database *database);

// Closes it, and returns false with its error if its last transaction failed.
bool database_close_with_error(Database *database, StoreError *error);

// Clears a failure that only a statement caused, such as a violated constraint. The caller must
// then roll back to a savepoint. False if the connection or the disk failed.
bool database_recover(Database *database);

// The bytes that its data takes.
int64_t database_get_size(Database *database);

// Whenever writes are undone.
void database_drop_cache(Database *database);

#define RUN(database, ...) database_run(database, &(Query){__VA_ARGS__})

// Notes the first failure of a transaction as "NAME: message". Returns false.
__attribute__((format(printf, 2, 3))) bool database_fail(Database *database, const char *format,
                                                         ...);

// A RowHandler whose context is an int64_t.
RowHandler row_to_number;

typedef struct {
    int count;
    const Row *at;
} Rows;

// Each takes the SQL and then its values. All but EXEC wait for the answer, which is nothing or 0
// after a failure. Rows last until the job ends.
#define EXEC(database, ...) database_run(database, QUERY(__VA_ARGS__, {0}))
#define CHANGED(database, ...) database_changed(database, QUERY(__VA_ARGS__, {0}))
#define NUMBER_OF(database, ...) database_number(database, QUERY(__VA_ARGS__, {0}))
#define SELECT(database, ...) database_select(database, QUERY(__VA_ARGS__, {0}))
#define SELECT_ONE(database, ...) get_first_row(SELECT(database, __VA_ARGS__))
#define QUERY(sql, ...) (&(Query){sql, {__VA_ARGS__}})

static inline Row get_first_row(Rows rows) {
    return rows.count ? rows.at[0] : (Row){0};
}

int database_changed(Database *database, Query *query);
int64_t database_number(Database *database, Query *query);
Rows database_select(Database *database, Query *query);

// Frees the rows selected since `blocks` had this value.
void database_release(Database *database, const struct Block *mark);

// For ids: a retry gets the same number, and nobody without the database can foresee it.
uint64_t keyed_hash(const char *secret, const void *bytes, size_t size);
uint64_t database_keyed_hash(const Database *database, const void *bytes, size_t size);

// Only reads. Gives 0 for an empty database, and fails for a newer one or another program's.
int database_version(Database *database);

// Fails the transaction if a newer version has migrated the database since it was opened. In a
// write it follows the update of the heartbeat row, which waits for any migration.
void database_check_version(Database *database);

// The two drivers. Others use database_open.
#define SQLITE_APPLICATION_ID "0x4d4b4853" // "MKHS"
Database *sqlite_open(const char *path, StoreAccess access, StoreError *error);
Database *postgres_open(const char *url, StoreAccess access, StoreError *error);
// False if a server or a command holds the file, which may be missing or damaged.
bool sqlite_check_unused(const char *path, StoreError *error);
bool store_is_postgres(const char *location);

// For drivers: the slot for the prepared statement of `sql`, initially 0. NULL after a failure.
intptr_t *database_statement(Database *database, const char *sql);
void database_drop_statements(Database *database);
