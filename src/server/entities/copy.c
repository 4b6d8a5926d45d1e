// Copies every durable row through the drivers, so it works in any direction between databases.
#include "server/entities/maintenance.h"

#include "platform/os/files.h"
#include "platform/os/process.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// One pass over every lasting row, in an order that both databases agree on.
typedef struct {
    crypto_generichash_state hash;

    Database *target; // or NULL, only to read
    CopyTotals totals;
    int64_t expected_events;
    uint8_t digest[32];
} Pass;

static void take_row(Pass *pass, const char *insert, const SqlValue *columns, int count) {
    Query query = {insert};
    for (int i = 0; i < count; i++) {
        const SqlValue *value = &columns[i];
        query.values[i] = *value;
        if (value->text)
            crypto_generichash_update(&pass->hash, (const uint8_t *)value->text,
                                      strlen(value->text) + 1);
        else
            crypto_generichash_update(&pass->hash, (const uint8_t *)&value->number,
                                      sizeof value->number);
    }
    if (pass->target)
        database_run(pass->target, &query);
}

static void write_placeholders(Text *sql, int count) {
    for (int i = 1; i <= count; i++)
        text_format(sql, "%s$%d", i > 1 ? ", " : "(", i);
    text_append(sql, ")");
}

// The SQL that reads a table a page at a time and writes it. Each row is read with its key after
// it.
typedef struct {
    Text first, next, insert;
    int columns, keys;
} Paging;

static Paging plan_paging(const Table *table) {
    Paging paging = {.keys = 1};

    for (const char *at = table->key; *at; at++)
        paging.keys += *at == ',';
    text_append(&paging.first, "SELECT ");
    paging.columns = table_write_columns(table, MAX_VALUES, &paging.first);
    text_format(&paging.first, ", %s FROM %s", table->key, table->name);
    text_format(&paging.next, "%s WHERE (%s) > ", text_string(&paging.first), table->key);
    write_placeholders(&paging.next, paging.keys);
    text_format(&paging.first, " ORDER BY %s LIMIT 200", table->key);
    text_format(&paging.next, " ORDER BY %s LIMIT 200", table->key);
    text_format(&paging.insert, "INSERT INTO %s (", table->name);
    table_write_columns(table, paging.columns, &paging.insert);
    text_append(&paging.insert, ") VALUES ");
    write_placeholders(&paging.insert, paging.columns);
    return paging;
}

static bool target_failed(const Pass *pass) {
    return pass->target && pass->target->failed;
}

static void read_table(Database *source, Pass *pass, const Table *table) {
    Paging paging = plan_paging(table);
    Query query = {text_string(&paging.first)};
    Text last_key[MAX_VALUES] = {0};
    for (Rows rows; !target_failed(pass) && (rows = database_select(source, &query)).count;) {
        for (int i = 0; i < rows.count; i++) {
            const SqlValue *row = rows.at[i].values;
            take_row(pass, text_string(&paging.insert), row, paging.columns);
            pass->totals.events += table == &EVENTS;
            if (table == &ENTITIES) {
                pass->totals.rooms += !strchr(row_text(rows.at[i], "id"), ':');
                pass->expected_events += row_number(rows.at[i], "seq");
            }
        }
        query.sql = text_string(&paging.next);
        for (int i = 0; i < paging.keys; i++) {
            SqlValue last = rows.at[rows.count - 1].values[paging.columns + i];
            text_clear(&last_key[i]);
            text_append(&last_key[i], last.text ? last.text : "");
            query.values[i] = last.text ? TEXT(text_string(&last_key[i])) : last;
            if (last_key[i].failed)
                database_fail(source, "out of memory");
        }
        database_release(source, NULL);
    }
    for (int i = 0; i < paging.keys; i++)
        text_free(&last_key[i]);
    text_free(&paging.first);
    text_free(&paging.next);
    text_free(&paging.insert);
}

static bool read_all(Database *source, Pass *pass) {
    crypto_generichash_init(&pass->hash, NULL, 0, sizeof pass->digest);
    Rows heartbeat = SELECT(source, "SELECT at_ms, downtime_ms, secret FROM heartbeat");
    if (heartbeat.count)
        take_row(pass, "UPDATE heartbeat SET at_ms = $1, downtime_ms = $2, secret = $3",
                 heartbeat.at[0].values, 3);
    const Table *table = NULL;
    for (int i = 0; (table = table_number(source, i)); i++)
        if (!table->transient)
            read_table(source, pass, table);
    crypto_generichash_final(&pass->hash, pass->digest, sizeof pass->digest);
    // A pass that the target cut short says nothing about the source.
    if (!target_failed(pass) && pass->totals.events != pass->expected_events)
        database_fail(source, "damaged: its rooms and its events do not agree");
    return !source->failed;
}

static void require_empty(Database *target) {
    if (NUMBER_OF(target, "SELECT 1 FROM entities LIMIT 1"))
        database_fail(target, "it has rooms already; copy into an empty database");
}

static bool copy_rows(Database *source, Database *target, CopyTotals *totals, StoreError *error) {
    Pass copied = {.target = target};
    Pass checked = {0};
    database_begin(source, BEGIN_SNAPSHOT);
    if (database_version(source) != source->version)
        database_fail(source, "it was upgraded just now: try again");
    database_begin_alone(target);
    require_empty(target);
    read_all(source, &copied);
    if (!database_commit(source) && !target->failed) {
        target->failed = true;
        target->error = source->error;
    }
    if (database_flush(target) && read_all(target, &checked) &&
        memcmp(copied.digest, checked.digest, sizeof copied.digest) != 0)
        database_fail(target, "the copy does not match, and was not kept");

    *totals = checked.totals;
    return database_commit(target) || (*error = target->error, false);
}

// Messages call the target by this name, if there is one.
static bool copy_into(Database *source, const char *to, const char *name, CopyTotals *totals,
                      StoreError *error) {
    Database *target = database_open(to, ACCESS_FILL, source->records, error);
    bool copied = target && database_migrate(target, source->version);
    if (target && !copied)
        *error = target->error;
    copied = copied && copy_rows(source, target, totals, error);
    database_close(target);
    if (!copied && name && strncmp(error->message, to, strlen(to)) == 0) {
        StoreError cause = *error;
        (void)snprintf(error->message, sizeof error->message, "%.320s%.440s", name,
                       cause.message + strlen(to));
    }
    return copied;
}

bool store_copy(const char *from, const char *to, const Records *const *records, CopyTotals *totals,
                StoreError *error) {
    Database *source = database_open_current(from, ACCESS_READ_ALONE, records, error);
    bool copied = source && copy_into(source, to, NULL, totals, error);
    database_close(source);
    return copied;
}

static bool fail_with_errno(const char *path, StoreError *error) {
    (void)snprintf(error->message, sizeof error->message, "%s: %s", path, strerror(errno));
    return false;
}

typedef struct {
    Text file, log;
} Partial;

static bool back_up(const char *from, const char *path, const Partial *partial,
                    const Records *const *records, CopyTotals *totals, StoreError *error) {
    Database *source = database_open_current(from, ACCESS_READ, records, error);
    bool done = source && copy_into(source, text_string(&partial->file), path, totals, error);
    database_close(source);
    // Closing folds the log into the file, unless the disk has no room for both.
    if (done && access(text_string(&partial->log), F_OK) == 0) {
        errno = ENOSPC;
        return fail_with_errno(path, error);
    }
    return done &&
           (file_replace(text_string(&partial->file), path) || fail_with_errno(path, error));
}

bool store_backup(const char *from, const char *path, const Records *const *records,
                  CopyTotals *totals, StoreError *error) {
    errno = EEXIST;
    if (access(path, F_OK) == 0)
        return fail_with_errno(path, error);
    process_ignore_write_signals();
    Partial partial = {0};
    text_format(&partial.file, "%s.partial-%d", path, (int)getpid());
    text_format(&partial.log, "%s-wal", text_string(&partial.file));
    // An unfinished copy holds names that `forget` would never reach.
    FileCleaner cleaner;
    bool done =
        file_cleaner_start(&cleaner, text_string(&partial.file)) || fail_with_errno(path, error);
    if (done) {
        done = back_up(from, path, &partial, records, totals, error);
        file_cleaner_finish(&cleaner);
    }
    text_free(&partial.file);
    text_free(&partial.log);
    return done;
}
