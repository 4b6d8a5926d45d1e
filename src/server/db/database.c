#include "server/db/database.h"

#include "platform/os/files.h"
#include "platform/os/log.h"

#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <uthash.h>

typedef struct Statement {
    UT_hash_handle hh;
    intptr_t prepared;
    char sql[];
} Statement;

typedef struct Block {
    struct Block *next;
    max_align_t data[];
} Block;

bool store_error_set(StoreError *error, const char *format, ...) {
    error->cause = 0;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}

bool database_fail(Database *database, const char *format, ...) {
    if (database->failed)
        return false;
    database->failed = true;
    char cause[400];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    (void)snprintf(database->error.message, sizeof database->error.message, "%s: %.*s",
                   database->name, (int)strcspn(cause, "\r\n"), cause);
    database->error.cause = (int)strlen(database->name) + 2;
    return false;
}

void database_begin(Database *database, Transaction transaction) {
    database->failed = false;
    text_clear(&database->changes.keys);
    text_clear(&database->journal);
    database->changes.all = false;
    database->driver.begin(database, transaction);
}

static bool is_utf8(const char *text) {
    for (ssize_t width = 0; *text; text += width)
        if ((width = utf8proc_iterate((const uint8_t *)text, -1, &(int32_t){0})) < 0)
            return false;
    return true;
}

// PostgreSQL fails on text that is not UTF-8, and one stranger's URL must not fail a whole batch.
void database_run(Database *database, const Query *query) {
    Query sanitized = *query;
    for (SqlValue *value = sanitized.values; value < sanitized.values + MAX_VALUES; value++)
        if (value->text && !is_utf8(value->text))
            value->text = "\uFFFD";
    if (!database->failed)
        database->driver.run(database, &sanitized);
}

bool database_flush(Database *database) {
    if (!database->failed)
        database->driver.flush(database);
    return !database->failed;
}

void database_drop_cache(Database *database) {
    if (database->cache)
        database->free_cache(database->cache);
    database->cache = NULL;
}

bool database_recover(Database *database) {
    StoreError error = database->error;
    database->failed = !database->driver.recover(database);
    database->error = error;
    return !database->failed;
}

int64_t database_get_size(Database *database) {
    return NUMBER_OF(database, database->driver.read_size);
}

static void write_journal(const Database *database) {
    const char *path = text_string(&database->journal_path);
    if (!file_append(path, database->journal.bytes, database->journal.length))
        log_line("error", "%s: %s; a restore would undo this deletion or ban", path,
                 strerror(errno));
}

bool database_commit(Database *database) {
    database->driver.end(database);
    if (!database->failed && database->journal.length && database->journal_path.length)
        write_journal(database);
    text_clear(&database->journal);
    database_release(database, NULL);
    if (database->failed)
        database_drop_cache(database);
    return !database->failed;
}

void database_close(Database *database) {
    if (!database)
        return;
    database_release(database, NULL);
    database_drop_cache(database);
    text_free(&database->changes.keys);
    text_free(&database->journal);
    text_free(&database->journal_path);
    database->driver.close(database);
}

bool database_close_with_error(Database *database, StoreError *error) {
    bool failed = database->failed;
    if (failed)
        *error = database->error;
    database_close(database);
    return !failed;
}

intptr_t *database_statement(Database *database, const char *sql) {
    Statement *statement = NULL;
    size_t length = strlen(sql);
    HASH_FIND(hh, database->statements, sql, length, statement);
    if (!statement && (statement = calloc(1, sizeof *statement + length))) {
        memcpy(statement->sql, sql, length);
        HASH_ADD(hh, database->statements, sql, length, statement);
    }
    if (!statement)
        database_fail(database, "out of memory");
    return statement ? &statement->prepared : NULL;
}

void database_drop_statements(Database *database) {
    Statement *statement = database->statements;
    HASH_CLEAR(hh, database->statements);
    for (Statement *next = NULL; statement; statement = next) {
        next = statement->hh.next;
        free(statement);
    }
}

SqlValue row_value(Row row, const char *name) {
    for (int i = 0; i < row.count; i++)
        if (strcmp(row.names[i], name) == 0)
            return row.values[i];
    if (!row.found)
        return (SqlValue){0};
    database_fail(row.database, "the query has no column named %s", name);
    return TEXT("");
}

void row_to_number(void *context, Row row) {
    *(int64_t *)context = row.values[0].number;
}

int database_changed(Database *database, Query *query) {
    int changes = 0;
    query->changes = &changes;
    database_run(database, query);
    query->changes = NULL;
    return database_flush(database) ? changes : 0;
}

int64_t database_number(Database *database, Query *query) {
    int64_t number = 0;
    query->on_row = row_to_number;
    query->context = &number;
    database_run(database, query);
    query->context = NULL;
    return database_flush(database) ? number : 0;
}

static void *allocate(Database *database, size_t size) {
    Block *block = malloc(sizeof *block + size);
    if (!block) {
        database_fail(database, "out of memory");
        return NULL;
    }
    block->next = database->blocks;
    database->blocks = block;
    return block->data;
}

void database_release(Database *database, const Block *mark) {
    for (Block *block = NULL; (block = database->blocks) != mark;) {
        database->blocks = block->next;
        free(block);
    }
}

typedef struct {
    Database *database;
    const char **names; // shared by all rows
    int count;
} Selection;

static const char **copy_names(Database *database, Row row) {
    size_t size = (size_t)row.count * sizeof(char *);
    for (int i = 0; i < row.count; i++)
        size += strlen(row.names[i]) + 1;
    const char **names = (const char **)allocate(database, size);
    char *texts = names ? (char *)(names + row.count) : NULL;
    for (int i = 0; names && i < row.count; i++) {
        names[i] = texts;
        texts = stpcpy(texts, row.names[i]) + 1;
    }
    return names;
}

// Each row is one block: the Row, its values, and then their texts.
static void copy_row(void *context, Row row) {
    Selection *selection = context;
    if (!selection->names)
        selection->names = copy_names(selection->database, row);
    size_t size = sizeof row + (size_t)row.count * sizeof(SqlValue);
    for (int i = 0; i < row.count; i++)
        size += row.values[i].text ? strlen(row.values[i].text) + 1 : 0;
    Row *copy = allocate(selection->database, size);
    if (!copy)
        return;
    SqlValue *values = (SqlValue *)(copy + 1);
    char *texts = (char *)(values + row.count);
    for (int i = 0; i < row.count; i++) {
        values[i] = row.values[i].text ? TEXT(texts) : row.values[i];
        if (row.values[i].text)
            texts = stpcpy(texts, row.values[i].text) + 1;
    }
    *copy = (Row){true, row.count, selection->names, values, selection->database};
    selection->count++;
}

Rows database_select(Database *database, Query *query) {
    Selection selection = {database};
    query->on_row = copy_row;
    query->context = &selection;
    database_run(database, query);
    database_flush(database);
    query->context = NULL;
    const Block *block = database->blocks;
    Row *rows = allocate(database, (size_t)selection.count * sizeof *rows);
    if (database->failed)
        return (Rows){0};
    for (int i = selection.count - 1; i >= 0; i--, block = block->next)
        rows[i] = *(const Row *)block->data;
    return (Rows){selection.count, rows};
}

uint64_t keyed_hash(const char *secret, const void *bytes, size_t size) {
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, bytes, size, (const uint8_t *)secret, strlen(secret));
    uint64_t bits = 0;
    for (size_t i = 0; i < sizeof bits; i++)
        bits = bits << 8 | hash[i];
    return bits;
}

uint64_t database_keyed_hash(const Database *database, const void *bytes, size_t size) {
    return keyed_hash(database->secret, bytes, size);
}

static void reject_newer(Database *database, int64_t version) {
    if (version > SCHEMA_VERSION)
        database_fail(database,
                      "made by a newer version of Makhos (schema %" PRId64
                      "; this one knows %d), so it was left as it is",
                      version, SCHEMA_VERSION);
}

int database_version(Database *database) {
    const Driver *driver = &database->driver;
    int64_t ownership = database_number(database, &(Query){driver->recognize, .once = true});
    int64_t version =
        ownership > 0 ? database_number(database, &(Query){driver->read_version, .once = true}) : 0;
    if (ownership && version < 1)
        database_fail(database, "not a Makhos database, so it was left as it is");
    reject_newer(database, version);
    return database->failed ? 0 : (int)version;
}

static void take_version(void *context, Row row) {
    reject_newer(context, row.values[0].number);
}

// The first query names the cause. The second stops a commit that is sent before the answer comes.
void database_check_version(Database *database) {
    const Driver *driver = &database->driver;
    if (!driver->fail_if_newer)
        return;
    RUN(database, driver->read_version, .on_row = take_version, .context = database);
    RUN(database, driver->fail_if_newer, {NUMBER(SCHEMA_VERSION)});
}

bool store_is_postgres(const char *location) {
    return strncmp(location, "postgresql://", 13) == 0 || strncmp(location, "postgres://", 11) == 0;
}
