// SQLite goes on writing to a file that has been deleted or moved, so each transaction ends by
// checking that the path still leads to it. If not, the file is closed, and each later transaction
// tries to open what is at the path.
#include "server/db/database.h"

#include "platform/os/clock.h"
#include "platform/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BUSY_MS = 2000,
    LOCK_POLL_MS = 5,
    CHECKED_BYTES = 8 << 20, // a larger file is only sampled, so that starting stays quick
};

// Our own locks on bytes of the file, far from SQLite's. WRITER keeps two connections from writing
// and checkpointing at the same instant, which can corrupt the log in SQLite up to 3.51.2.
// A backup holds BACKUP, and whoever would delete waits for it, since its snapshot keeps the rows.
enum { LOCK_OWNER, LOCK_WRITER, LOCK_BACKUP };

enum { MAIN_FILE, LOG_FILE, INDEX_FILE, FILES };

typedef struct {
    Database database;
    char *path;
    StoreAccess access;
    sqlite3 *handle;
    Text paths[FILES];
    struct stat opened[FILES];
    int orphan; // a file that was deleted, kept open so that its host can still save it
    int file;   // closed last, since closing any descriptor of a file drops SQLite's locks on it
    bool read_only;
    bool light;
    bool writing;
    bool damaged;
    bool has_io_failure; // in this transaction
    int64_t data_version;
    bool reopened;
} Sqlite;

static bool acquire_writer_lock(Sqlite *self, int timeout_ms) {
    int64_t deadline_ms = clock_steady_ms() + timeout_ms;
    while (!file_set_lock(self->file, LOCK_WRITER, FILE_EXCLUSIVE, false)) {
        if (errno != EAGAIN || clock_steady_ms() >= deadline_ms)
            return false;
        usleep(LOCK_POLL_MS * 1000);
    }
    return true;
}

static bool fail_damaged(Sqlite *self, const char *cause) {
    self->damaged = true;
    sqlite3_db_config(self->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return database_fail(&self->database, "damaged (%s), so it was left as it is: restore a backup",
                         cause);
}

static void fail(Sqlite *self) {
    int code = sqlite3_errcode(self->handle);
    int cause = sqlite3_system_errno(self->handle);
    self->has_io_failure |= code != SQLITE_ERROR && code != SQLITE_CONSTRAINT &&
                            code != SQLITE_MISMATCH && code != SQLITE_TOOBIG &&
                            code != SQLITE_RANGE;
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        fail_damaged(self, sqlite3_errmsg(self->handle));
    else if (code == SQLITE_IOERR && cause)
        database_fail(&self->database, "%s (%s)", sqlite3_errmsg(self->handle), strerror(cause));
    else
        database_fail(&self->database, "%s", sqlite3_errmsg(self->handle));
}

static sqlite3_stmt *prepare(Sqlite *self, const Query *query) {
    intptr_t *cached_statement =
        query->once ? NULL : database_statement(&self->database, query->sql);
    if (cached_statement && *cached_statement)
        return (sqlite3_stmt *)*cached_statement; // NOLINT(performance-no-int-to-ptr)
    char *sql = strdup(query->sql);
    for (char *at = sql; at && (at = strchr(at, '$'));)
        *at = '?';
    sqlite3_stmt *statement = NULL;
    if (sql && sqlite3_prepare_v2(self->handle, sql, -1, &statement, NULL) == SQLITE_OK &&
        cached_statement)
        *cached_statement = (intptr_t)statement;
    free(sql);
    return statement;
}

static void deliver_row(Database *database, sqlite3_stmt *statement, const Query *query) {
    SqlValue columns[MAX_VALUES];
    int count = sqlite3_column_count(statement);
    const char *names[MAX_VALUES];
    for (int i = 0; i < count; i++) {
        names[i] = sqlite3_column_name(statement, i);
        columns[i] = sqlite3_column_type(statement, i) == SQLITE_TEXT
                         ? TEXT((const char *)sqlite3_column_text(statement, i))
                         : NUMBER(sqlite3_column_int64(statement, i));
    }
    query->on_row(query->context, (Row){true, count, names, columns, database});
}

static void run(Database *database, const Query *query) {
    Sqlite *self = (Sqlite *)database;
    sqlite3_stmt *statement = prepare(self, query);
    if (!statement) {
        fail(self);
        return;
    }
    for (int i = 0; i < sqlite3_bind_parameter_count(statement); i++) {
        const SqlValue *value = &query->values[i];
        if (value->text)
            sqlite3_bind_text(statement, i + 1, value->text, -1, SQLITE_STATIC);
        else
            sqlite3_bind_int64(statement, i + 1, value->number);
    }
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW)
        if (query->on_row)
            deliver_row(database, statement, query);
    if (status != SQLITE_DONE)
        fail(self);
    else if (query->changes)
        *query->changes = sqlite3_changes(self->handle);
    (query->once ? sqlite3_finalize : sqlite3_reset)(statement);
}

static void now_ms(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    (void)values;
    sqlite3_result_int64(context, clock_unix_ms());
}

static void take_integrity_result(void *context, Row row) {
    if (!row.values[0].text || strcmp(row.values[0].text, "ok") != 0)
        fail_damaged(context, "its pages do not add up");
}

static int64_t query_number(Sqlite *self, const char *sql) {
    int64_t number = 0;
    RUN(&self->database, sql, .on_row = row_to_number, .context = &number, .once = true);
    return number;
}

#define ENDS_OF(heads, key)                                                                        \
    "SELECT (SELECT min(id) FROM " heads "), (SELECT max(id) FROM " heads "),"                     \
    " (SELECT min(" key ") FROM events), (SELECT max(" key ") FROM events)"

// Only reads.
static bool check_integrity(Sqlite *self) {
    Database *database = &self->database;
    int version = database_version(database);
    if (!version)
        return !database->failed;
    if (query_number(self, "PRAGMA page_count") * query_number(self, "PRAGMA page_size") <=
        CHECKED_BYTES)
        RUN(database, "PRAGMA quick_check(1)", .on_row = take_integrity_result, .context = self,
            .once = true);
    query_number(self, version == 1 ? ENDS_OF("rooms", "room") : ENDS_OF("entities", "entity"));
    if (query_number(self, "SELECT count(*) FROM heartbeat") != 1 && !database->failed)
        fail_damaged(self, "its heartbeat row is missing");
    return !database->failed;
}

static bool is_shared(StoreAccess access) {
    return access == ACCESS_BESIDE || access == ACCESS_READ;
}

// Even to read, SQLite makes its log beside the file unless it is told otherwise.
static bool is_write_protected(const char *path) {
    char *full = realpath(path, NULL);
    bool protected = full && (access(full, W_OK) != 0 || access(dirname(full), W_OK) != 0);
    free(full);
    return protected;
}

static bool lock_file(Sqlite *self, bool creates) {
    Database *database = &self->database;
    const char *path = self->path;
    StoreAccess access = self->access;
    self->read_only =
        (access == ACCESS_READ || access == ACCESS_READ_ALONE) && is_write_protected(path);
    int mode = self->read_only ? O_RDONLY : O_RDWR | (creates ? O_CREAT : 0);
    self->file = open(path, mode | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (self->file < 0)
        return database_fail(database, "%s", strerror(errno));
    if (is_shared(access))
        file_set_lock(self->file, LOCK_BACKUP, access == ACCESS_READ ? FILE_SHARED : FILE_EXCLUSIVE,
                      true);
    database->exclusive = file_set_lock(self->file, LOCK_OWNER,
                                        self->read_only ? FILE_SHARED : FILE_EXCLUSIVE, false);
    if (!database->exclusive && errno != EAGAIN)
        return database_fail(database, "cannot lock it: %s", strerror(errno));
    if (!database->exclusive && !is_shared(access))
        return database_fail(database, "another Makhos server is using it");
    // It may be read without SQLite's locks, so ours keep every writer out until it is closed.
    if (self->read_only && database->exclusive &&
        !file_set_lock(self->file, LOCK_WRITER, FILE_SHARED, true))
        return database_fail(database, "cannot lock it: %s", strerror(errno));
    return true;
}

// An immutable file needs no log, so it can be read where nothing can be written.
static int open_handle(Sqlite *self, const char *full_path, bool immutable) {
    Text uri = {0};
    text_append(&uri, "file:");
    for (const char *at = full_path; *at; at++)
        text_format(&uri, strchr("%?#", *at) ? "%%%02x" : "%c", *at);
    text_append(&uri, immutable ? "?immutable=1" : "");
    int mode = self->read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
    int status = uri.failed ? SQLITE_NOMEM
                            : sqlite3_open_v2(uri.bytes, &self->handle,
                                              mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
    text_free(&uri);
    return status;
}

static bool connect_to(Sqlite *self) {
    // A full path is never mistaken for ":memory:".
    char *full = realpath(self->path, NULL);
    if (!full)
        return database_fail(&self->database, "%s", strerror(errno));
    static const char *const endings[FILES] = {"", "-wal", "-shm"};
    for (int i = 0; i < FILES; i++) {
        text_clear(&self->paths[i]);
        text_format(&self->paths[i], "%s%s", i == MAIN_FILE ? self->path : full, endings[i]);
    }
    const Text *log = &self->paths[LOG_FILE];
    bool had_log = log->failed || access(log->bytes, F_OK) == 0;
    int status = open_handle(self, full, self->read_only && self->database.exclusive && !had_log);
    free(full);
    if (status != SQLITE_OK)
        return database_fail(&self->database, "%s", sqlite3_errstr(status));
    sqlite3_busy_timeout(self->handle, BUSY_MS);
    sqlite3_create_function(self->handle, "now_ms", 0, SQLITE_UTF8, NULL, now_ms, NULL, NULL);
    if (!check_integrity(self)) {
        // Closing would fold a log into the file, or else remove the empty one just made.
        sqlite3_db_config(self->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_log, NULL);
        return false;
    }
    if (self->database.version && database_version(&self->database) != self->database.version)
        return database_fail(&self->database,
                             "the file in its place is empty or of another version");
    if (access_creates(self->access))
        query_number(self, "PRAGMA journal_mode = WAL");
    query_number(self, "PRAGMA synchronous = FULL");
    query_number(self, "PRAGMA secure_delete = ON");
    query_number(self, "PRAGMA temp_store = MEMORY");
    query_number(self, "PRAGMA cache_size = -16000");
    query_number(self, "PRAGMA journal_size_limit = 33554432");
    self->data_version = query_number(self, "PRAGMA data_version");
    return !self->database.failed;
}

static void disconnect(Sqlite *self) {
    database_drop_statements(&self->database);
    for (sqlite3_stmt *each = NULL; self->handle && (each = sqlite3_next_stmt(self->handle, NULL));)
        sqlite3_finalize(each);
    sqlite3_close(self->handle);
    if (self->file >= 0)
        close(self->file);
    self->handle = NULL;
    self->file = -1;
    self->light = self->damaged = false;
}

static bool open_files(Sqlite *self, bool creates) {
    if (!lock_file(self, creates) || !connect_to(self)) {
        disconnect(self);
        return false;
    }
    for (int i = 0; i < FILES; i++)
        stat(text_string(&self->paths[i]), &self->opened[i]);
    fstat(self->file, &self->opened[MAIN_FILE]);
    if (is_shared(self->access) && !self->read_only)
        file_set_lock(self->file, LOCK_OWNER, FILE_UNLOCKED, false);
    return true;
}

// SQLite holds all three open, so their inodes cannot pass to other files.
static bool is_at_path(const Sqlite *self) {
    for (int i = 0; OPEN_FILES_CAN_MOVE && self->access == ACCESS_SERVE && i < FILES; i++) {
        struct stat named;
        if (stat(text_string(&self->paths[i]), &named) != 0 ||
            named.st_ino != self->opened[i].st_ino || named.st_dev != self->opened[i].st_dev)
            return false;
    }
    return true;
}

// Waits for no reader, since that would hold up every writer.
static bool scrub(Database *database) {
    Sqlite *self = (Sqlite *)database;
    if (!self->handle || !acquire_writer_lock(self, LOCK_POLL_MS))
        return false;
    sqlite3_busy_timeout(self->handle, 0);
    int status =
        sqlite3_wal_checkpoint_v2(self->handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(self->handle, BUSY_MS);
    file_set_lock(self->file, LOCK_WRITER, FILE_UNLOCKED, false);
    return status == SQLITE_OK;
}

static void set_orphan(Sqlite *self, int descriptor) {
    if (self->orphan >= 0)
        close(self->orphan);
    self->orphan = descriptor;
}

static void fail_missing(Sqlite *self) {
    if (self->orphan < 0)
        database_fail(&self->database, "its files were moved or deleted while in use: put it back");
    else
        database_fail(&self->database,
                      "its file was deleted while in use: before stopping this server, copy "
                      "/proc/%d/fd/%d to its place",
                      (int)getpid(), self->orphan);
}

// The log is first folded into the file, so that the file is whole wherever it has gone, and no
// log is left to spoil one that takes its place. Until that succeeds, all stay open.
static void release_moved_file(Sqlite *self) {
    if (scrub(&self->database)) {
        struct stat held;
        if (fstat(self->file, &held) == 0 && !held.st_nlink)
            set_orphan(self, file_duplicate(self->file));
        sqlite3_db_config(self->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
        disconnect(self);
    }
    fail_missing(self);
}

static void begin(Database *database, Transaction transaction) {
    Sqlite *self = (Sqlite *)database;
    self->has_io_failure = false;
    if (self->handle && !is_at_path(self)) {
        release_moved_file(self);
    } else if (!self->handle && access(self->path, F_OK) != 0) {
        fail_missing(self);
    } else if (!self->handle && open_files(self, false)) {
        self->reopened = true;
        set_orphan(self, -1);
    }
    if (transaction < BEGIN_WRITE || database->failed) {
        RUN(database, "BEGIN");
        return;
    }
    if (self->damaged)
        fail_damaged(self, "an earlier read failed");
    bool light = transaction == BEGIN_LIGHT_WRITE;
    if (light != self->light)
        RUN(database, light ? "PRAGMA synchronous = NORMAL" : "PRAGMA synchronous = FULL",
            .once = true);
    if (!database->failed)
        self->light = light;
    self->writing = acquire_writer_lock(self, BUSY_MS);
    if (!self->writing)
        database_fail(database, "database is locked");
    RUN(database, "BEGIN IMMEDIATE");
}

static void end(Database *database) {
    Sqlite *self = (Sqlite *)database;
    RUN(database, "COMMIT");
    if (self->handle && !sqlite3_get_autocommit(self->handle))
        sqlite3_exec(self->handle, "ROLLBACK", NULL, NULL, NULL);
    if (self->writing)
        file_set_lock(self->file, LOCK_WRITER, FILE_UNLOCKED, false);
    if (self->writing && !is_at_path(self))
        release_moved_file(self);
    self->writing = false;
}

static bool recover(Database *database) {
    const Sqlite *self = (Sqlite *)database;
    return !self->has_io_failure && self->handle && !sqlite3_get_autocommit(self->handle);
}

static void flush(Database *database) {
    (void)database;
}

static void announce(Database *database, const Changes *changes) {
    (void)database;
    (void)changes;
}

// The only other writers are a host's commands.
static void listen(Database *database, Changes *changes) {
    Sqlite *self = (Sqlite *)database;
    int64_t version = self->data_version;
    if (self->handle)
        run(database,
            &(Query){"PRAGMA data_version", .on_row = row_to_number, .context = &version});
    changes->all |= version != self->data_version || self->reopened;
    database->needs_scrub |= version != self->data_version; // a reader may have thwarted `forget`
    self->data_version = version;
    self->reopened = false;
}

static int descriptor(Database *database) {
    (void)database;
    return -1;
}

static void close_database(Database *database) {
    Sqlite *self = (Sqlite *)database;
    if (self->handle && !is_at_path(self))
        release_moved_file(self);
    disconnect(self);
    set_orphan(self, -1);
    for (int i = 0; i < FILES; i++)
        text_free(&self->paths[i]);
    free(self->path);
    free(self);
}

static const Driver DRIVER = {
    .recognize = "SELECT CASE WHEN application_id = " SQLITE_APPLICATION_ID " THEN 1"
                 " WHEN application_id OR user_version OR EXISTS (SELECT 1 FROM sqlite_schema)"
                 " THEN -1 ELSE 0 END FROM pragma_application_id, pragma_user_version",
    .read_size = "SELECT (page_count - freelist_count) * page_size"
                 " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    .read_version = "PRAGMA user_version",
    .write_version = "PRAGMA user_version = ",
    .begin = begin,
    .run = run,
    .flush = flush,
    .end = end,
    .recover = recover,
    .announce = announce,
    .listen = listen,
    .descriptor = descriptor,
    .scrub = scrub,
    .close = close_database,
};

bool sqlite_check_unused(const char *path, StoreError *error) {
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return errno == ENOENT || store_error_set(error, "%s: %s", path, strerror(errno));
    bool is_unused = file_set_lock(file, LOCK_OWNER, FILE_EXCLUSIVE, false) &&
                     file_set_lock(file, LOCK_BACKUP, FILE_EXCLUSIVE, false);
    close(file);
    return is_unused ||
           store_error_set(error, "%s: a Makhos server or command is using it; stop that first",
                           path);
}

Database *sqlite_open(const char *path, StoreAccess access, StoreError *error) {
    Sqlite *self = malloc(sizeof *self);
    char *copy = strdup(path);
    if (!self || !copy) {
        free(self);
        free(copy);
        *error = (StoreError){"out of memory"};
        return NULL;
    }
    *self = (Sqlite){{DRIVER}, copy, access, .orphan = -1, .file = -1};
    Database *database = &self->database;
    (void)snprintf(database->name, sizeof database->name, "%s", path);
    if (open_files(self, access_creates(access)))
        return database;
    *error = database->error;
    close_database(database);
    return NULL;
}
