// The logs are replayed in a scratch copy of a snapshot, which takes no lock on the live database.
// Only the rows that came out different are then written to it, in short transactions, and each
// only if the live row is still as the snapshot had it. A server may have derived more rows from a
// wrong one meanwhile, so this repeats until a snapshot has no difference.
#include "server/entities/rebuild.h"

#include "platform/os/clock.h"
#include "platform/os/files.h"
#include "server/entities/maintenance.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_PASSES = 6, TRANSACTION_MS = 20, PAUSE_MS = 20 };

typedef struct {
    Database *live;
    int64_t transaction_started_ms; // 0 outside a transaction
    Text delete_sql;
    Text insert_sql;
    int column_count;
    bool was_deleted; // the old version of the row, which comes just before the new one
    int64_t difference_count;
} Patch;

// The pause lets a server that polls for the write lock take it.
static void commit_patch(Patch *patch) {
    Database *live = patch->live;
    if (!patch->transaction_started_ms)
        return;
    live->changes.all = true;
    if (!live->failed)
        live->driver.announce(live, &live->changes);
    database_commit(live);
    patch->transaction_started_ms = 0;
    usleep(PAUSE_MS * 1000);
}

static void apply_difference(void *context, Row row) {
    Patch *patch = context;
    if (patch->live->failed)
        return;
    if (!patch->transaction_started_ms) {
        database_begin_alone(patch->live);
        patch->transaction_started_ms = clock_steady_ms();
    }
    bool is_new = row_number(row, "is_new_version");
    bool is_replacement = row_number(row, "version_count") > 1;
    Query query = {text_string(is_new ? &patch->insert_sql : &patch->delete_sql)};
    memcpy(query.values, row.values, (size_t)patch->column_count * sizeof(SqlValue));
    patch->difference_count++;
    if (!is_new)
        patch->was_deleted = database_changed(patch->live, &query);
    else if (!is_replacement || patch->was_deleted)
        database_changed(patch->live, &query);
    if ((is_new || !is_replacement) &&
        clock_steady_ms() - patch->transaction_started_ms >= TRANSACTION_MS)
        commit_patch(patch);
}

static void patch_table(Database *scratch, const Table *table, Patch *patch) {
    Text columns = {0};
    Text parameters = {0};
    Text select = {0};
    patch->column_count = table_write_columns(table, MAX_VALUES, &columns);
    for (int i = 1; i <= patch->column_count; i++)
        text_format(&parameters, "%s$%d", i > 1 ? ", " : "", i);
    const char *name = table->name;
    const char *names = text_string(&columns);
    text_format(&patch->delete_sql, "DELETE FROM %s WHERE (%s) = (%s)", name, names,
                text_string(&parameters));
    text_format(&patch->insert_sql, "INSERT INTO %s (%s) VALUES (%s) ON CONFLICT DO NOTHING", name,
                names, text_string(&parameters));
    text_format(
        &select,
        "SELECT %s, is_new_version, count(*) OVER (PARTITION BY %s) AS version_count FROM"
        " (SELECT *, 0 AS is_new_version FROM (SELECT * FROM old_%s EXCEPT SELECT * FROM %s)"
        " UNION ALL SELECT *, 1 FROM (SELECT * FROM %s EXCEPT SELECT * FROM old_%s))"
        " ORDER BY %s, is_new_version",
        names, table->key, name, name, name, name, table->key);
    RUN(scratch, text_string(&select), .on_row = apply_difference, .context = patch, .once = true);
    commit_patch(patch);
    text_free(&columns);
    text_free(&parameters);
    text_free(&select);
    text_free(&patch->delete_sql);
    text_free(&patch->insert_sql);
}

static void rebuild_scratch(Database *scratch) {
    const Table *table = NULL;
    for (int i = 0; (table = table_number(scratch, i)); i++) {
        char sql[192];
        (void)snprintf(sql, sizeof sql, "CREATE TABLE old_%s AS SELECT * FROM %s", table->name,
                       table->name);
        if (table->derived)
            RUN(scratch, sql, .once = true);
    }
    entities_rebuild(scratch);
}

static bool run_pass(const char *location, const char *scratch_path, const Records *const *records,
                     Patch *patch, StoreError *error) {
    Database *scratch = store_backup(location, scratch_path, records, &(CopyTotals){0}, error)
                            ? database_open(scratch_path, ACCESS_FILL, records, error)
                            : NULL;
    if (!scratch)
        return false;
    RUN(scratch, "PRAGMA temp_store = FILE", .once = true); // the comparison sorts whole tables
    database_begin_alone(scratch);
    rebuild_scratch(scratch);
    patch->live = database_open_current(location, ACCESS_BESIDE, records, error);
    const Table *table = NULL;
    for (int i = 0; patch->live && (table = table_number(scratch, i)); i++)
        if (table->derived)
            patch_table(scratch, table, patch);
    bool is_patched = patch->live && database_close_with_error(patch->live, error);
    database_commit(scratch);
    StoreError scratch_error;
    if (!database_close_with_error(scratch, &scratch_error) && is_patched) {
        *error = scratch_error;
        return false;
    }
    return is_patched;
}

static void get_scratch_path(const char *location, Text *path) {
    const char *directory = getenv("TMPDIR");
    if (store_is_postgres(location))
        text_format(path, "%s/makhos", directory && *directory ? directory : "/var/tmp");
    else
        text_append(path, location);
    text_format(path, ".rebuild-%016llx", (unsigned long long)clock_seed());
}

bool store_rebuild(const char *location, const Records *const *records, int64_t *changed_rows,
                   StoreError *error) {
    *changed_rows = 0;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        Text path = {0};
        Patch patch = {0};
        FileCleaner cleaner;
        get_scratch_path(location, &path);
        bool is_done = file_cleaner_start(&cleaner, text_string(&path)) ||
                       store_error_set(error, "%s: %s", text_string(&path), strerror(errno));
        if (is_done) {
            is_done = run_pass(location, text_string(&path), records, &patch, error);
            file_cleaner_finish(&cleaner);
        }
        text_free(&path);
        *changed_rows += patch.difference_count;
        if (!is_done || !patch.difference_count)
            return is_done;
    }
    return store_error_set(error,
                           "rows still differed after %d passes; rebuild again when fewer "
                           "games are being played",
                           MAX_PASSES);
}
