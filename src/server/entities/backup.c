#include "server/entities/backup.h"

#include "platform/os/files.h"
#include "server/entities/maintenance.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

// `line` is "ACTION KEY BORN". Returns whether it changed anything.
static bool apply_journal_line(Database *database, char *line, bool is_superseded) {
    char *rest = NULL;
    const char *action = strtok_r(line, " ", &rest);
    const char *key = strtok_r(NULL, " ", &rest);
    const char *born = strtok_r(NULL, " ", &rest);
    if (!born)
        return false; // truncated by a crash
    if (strcmp(action, JOURNAL_TOMBSTONE) == 0) {
        tombstone_add(database, key);
        return false;
    }
    const Kind *kind = kind_of_key(database->records, key);
    if (!kind || !NUMBER_OF(database, "SELECT 1 FROM entities WHERE id = $1 AND born = $2",
                            TEXT(key), NUMBER(strtoll(born, NULL, 10))))
        return false;
    const char *id = key + strlen(kind->prefix);
    if (strcmp(action, JOURNAL_DELETE) == 0)
        return entity_delete(database, kind, id);
    return !is_superseded && kind->reapply && kind->reapply(database, id, action);
}

// Only the last of an entity's actions counts, so that a ban that was lifted resigns no games.
static bool has_later_line(const char *line, const char *rest) {
    const char *key = strchr(line, ' ');
    bool is_deletion = strncmp(line, JOURNAL_DELETE, strlen(JOURNAL_DELETE)) == 0;
    return key && rest && !is_deletion && strstr(rest, key);
}

static void apply_journal(Database *database, const char *location, RestoreResult *result) {
    Text path = {0};
    Text journal = {0};
    backup_get_journal_path(location, &path);
    if (!file_read(text_string(&path), &journal) && errno != ENOENT)
        database_fail(database, "%s: %s", text_string(&path), strerror(errno));
    char *rest = NULL;
    for (char *line = journal.length ? strtok_r(journal.bytes, "\r\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        result->reapplied_count += apply_journal_line(database, line, has_later_line(line, rest));
        database_release(database, NULL);
    }
    text_free(&journal);
    text_free(&path);
}

// Migrates the copy at `path`, and applies the journal of the database at `location` to it.
static bool prepare_copy(const char *path, const char *location, const Records *const *records,
                         RestoreResult *result, StoreError *error) {
    Database *database = database_open(path, ACCESS_FILL, records, error);
    if (!database)
        return false;
    text_clear(&database->journal_path); // the journal has these entries already
    if (database_migrate(database, SCHEMA_VERSION)) {
        database_begin_alone(database);
        apply_journal(database, location, result);
        if (database_commit(database) && !database->driver.scrub(database))
            database_fail(database, "its write-ahead log cannot be checkpointed");
    }
    return database_close_with_error(database, error);
}

static bool move_with_suffix(const char *from, const char *to, const char *suffix,
                             StoreError *error) {
    Text source = {0};
    Text target = {0};
    text_format(&source, "%s%s", from, suffix);
    text_format(&target, "%s%s", to, suffix);
    bool is_moved = access(text_string(&source), F_OK) != 0 ||
                    file_replace(text_string(&source), text_string(&target)) ||
                    store_error_set(error, "%s: %s", text_string(&source), strerror(errno));
    text_free(&source);
    text_free(&target);
    return is_moved;
}

// The write-ahead log goes with its database. Left behind, it would corrupt the restored one.
static bool move_aside(const char *location, RestoreResult *result, StoreError *error) {
    Text *path = &result->replaced_path;
    bool existed = access(location, F_OK) == 0;
    bool is_moved = backup_get_new_path(location, "replaced", path, error) &&
                    move_with_suffix(location, path->bytes, "", error) &&
                    move_with_suffix(location, path->bytes, "-wal", error) &&
                    move_with_suffix(location, path->bytes, "-shm", error);
    if (!existed)
        text_clear(path);
    return is_moved;
}

// A restore run as root must leave the service able to open what it creates.
static void assign_owner(const char *location, const char *path) {
    Text backups = {0};
    Text directory = {0};
    backup_get_directory(location, &backups);
    text_format(&directory, "%s/..", text_string(&backups));
    const char *model = access(location, F_OK) == 0 ? location : text_string(&directory);
    if (directory_create_one(text_string(&backups)))
        file_copy_owner(model, text_string(&backups));
    file_copy_owner(model, path);
    text_free(&backups);
    text_free(&directory);
}

bool backup_restore(const char *location, const char *backup, const Records *const *records,
                    RestoreResult *result, StoreError *error) {
    if (access(backup, F_OK) != 0)
        return store_error_set(error, "%s: %s", backup, strerror(errno));
    Text text = {0};
    text_format(&text, "%s.restoring", location);
    const char *path = text_string(&text);
    FileCleaner cleaner;
    bool is_restored = sqlite_check_unused(location, error) &&
                       (file_cleaner_start(&cleaner, path) ||
                        store_error_set(error, "%s: %s", path, strerror(errno)));
    if (is_restored) {
        is_restored = backup_write_snapshot(backup, path, error) &&
                      prepare_copy(path, location, records, result, error) &&
                      sqlite_check_unused(location, error);
        if (is_restored)
            assign_owner(location, path);
        is_restored = is_restored && move_aside(location, result, error) &&
                      move_with_suffix(path, location, "", error);
        file_cleaner_finish(&cleaner);
    }
    text_free(&text);
    return is_restored;
}
