#include "server/db/backup.h"

#include "base/date.h"
#include "platform/os/clock.h"
#include "platform/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DAY_MS = 86400000, BUSY_TIMEOUT_MS = 5000, RESERVED_DISK_BYTES = 64 << 20 };

static const char PARTIAL_SUFFIX[] = ".partial";

static const char *get_file_name(const char *path) {
    for (const char *separator = NULL; (separator = strpbrk(path, PATH_SEPARATORS));)
        path = separator + 1;
    return path;
}

// The length of the file's name without ".db".
static int get_stem_length(const char *name) {
    size_t length = strlen(name);
    return (int)(length > 3 && strcmp(name + length - 3, ".db") == 0 ? length - 3 : length);
}

void backup_get_directory(const char *location, Text *path) {
    text_format(path, "%.*sbackups", (int)(get_file_name(location) - location), location);
}

static void append_stem_path(const char *location, Text *path) {
    const char *name = get_file_name(location);
    backup_get_directory(location, path);
    text_format(path, "/%.*s", get_stem_length(name), name);
}

void backup_get_journal_path(const char *location, Text *path) {
    append_stem_path(location, path);
    text_append(path, ".journal");
}

bool backup_get_new_path(const char *location, const char *label, Text *path, StoreError *error) {
    backup_get_directory(location, path);
    if (!directory_create(text_string(path)))
        return store_error_set(error, "%s: %s", text_string(path), strerror(errno));
    // Two backups in one second get different names.
    for (int64_t at = clock_unix_ms(); !path->failed && access(path->bytes, F_OK) == 0;
         at += 1000) {
        int second = (int)(at % DAY_MS / 1000);
        text_clear(path);
        append_stem_path(location, path);
        text_format(path, "-%s-%02d%02d%02d-%s.db", date_write((Date)(at / DAY_MS)).text,
                    second / 3600, second / 60 % 60, second % 60, label);
    }
    return !path->failed || store_error_set(error, "out of memory");
}

typedef struct {
    const char *path;
    const char *suffix; // what follows the time, such as "daily.db"
    int64_t at;
} BackupFile;

// False for a file that is not a backup of `location`.
static bool parse_backup_name(const char *location, const char *name, BackupFile *file) {
    const char *stem = get_file_name(location);
    int length = get_stem_length(stem);
    char date_text[11];
    char time_text[7];
    int end = 0;
    Date date = 0;
    if (strncmp(name, stem, (size_t)length) != 0 ||
        sscanf(name + length, "-%10[0-9-]-%6[0-9]-%n", date_text, time_text, &end) != 2 ||
        end != (int)strlen("-2027-01-08-145900-") || !date_read(date_text, &date, &(Message){0}))
        return false;
    int seconds = 0;
    for (const char *digits = time_text; *digits; digits += 2)
        seconds = 60 * seconds + 10 * (digits[0] - '0') + (digits[1] - '0');
    file->at = (int64_t)date * DAY_MS + seconds * 1000LL;
    file->suffix = name + length + end;
    return true;
}

// Newest first.
static void visit_backups(const char *location,
                          void (*visit)(void *context, const BackupFile *file), void *context) {
    Text path = {0};
    DirectoryListing listing = {0};
    backup_get_directory(location, &path);
    directory_list(text_string(&path), &listing);
    for (size_t i = listing.count; i-- > 0;) {
        text_clear(&path);
        backup_get_directory(location, &path);
        text_format(&path, "/%s", listing.names[i]);
        BackupFile file = {text_string(&path)};
        if (!path.failed && parse_backup_name(location, listing.names[i], &file))
            visit(context, &file);
    }
    directory_listing_free(&listing);
    text_free(&path);
}

static bool is_daily(const BackupFile *file) {
    return strcmp(file->suffix, "daily.db") == 0;
}

static void add_to_status(void *context, const BackupFile *file) {
    BackupStatus *status = context;
    struct stat info;
    if (stat(file->path, &info) != 0)
        return;
    status->bytes += info.st_size;
    if (strstr(file->suffix, PARTIAL_SUFFIX) || strncmp(file->suffix, "replaced", 8) == 0)
        return;
    if (!status->count++)
        status->last_at = file->at;
    if (!status->last_daily_at && is_daily(file))
        status->last_daily_at = file->at;
}

BackupStatus backup_get_status(const char *location) {
    BackupStatus status = {0};
    if (!store_is_postgres(location))
        visit_backups(location, add_to_status, &status);
    return status;
}

typedef struct {
    const char *new_path;
    const char *new_suffix;
    int daily_count; // counting the new backup
} Rotation;

// A migration that keeps failing must not fill the disk, so its backup replaces the previous one.
static void delete_if_expired(void *context, const BackupFile *file) {
    Rotation *rotation = context;
    if (strcmp(file->path, rotation->new_path) == 0)
        return;
    if (is_daily(file) ? ++rotation->daily_count > DAILY_BACKUP_COUNT
                       : strcmp(file->suffix, rotation->new_suffix) == 0 ||
                             clock_unix_ms() - file->at > (int64_t)OTHER_BACKUP_DAYS * DAY_MS)
        unlink(file->path);
}

static void delete_if_partial(void *context, const BackupFile *file) {
    (void)context;
    if (strstr(file->suffix, PARTIAL_SUFFIX))
        unlink(file->path);
}

// Runs one statement on a connection of its own, and compares its first value with `expected`,
// which is NULL if it has no rows. The connection goes through SQLite alone: closing a descriptor
// that was opened beside it would drop this process's locks on the file.
static bool run_statement(const char *path, const char *sql, const char *parameter,
                          const char *expected, StoreError *error) {
    sqlite3 *handle = NULL;
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_open_v2(path, &handle, SQLITE_OPEN_READONLY, NULL);
    sqlite3_busy_timeout(handle, BUSY_TIMEOUT_MS);
    if (status == SQLITE_OK)
        status = sqlite3_prepare_v2(handle, sql, -1, &statement, NULL);
    if (status == SQLITE_OK && parameter)
        status = sqlite3_bind_text(statement, 1, parameter, -1, SQLITE_STATIC);
    if (status == SQLITE_OK)
        status = sqlite3_step(statement);
    const char *value =
        status == SQLITE_ROW ? (const char *)sqlite3_column_text(statement, 0) : NULL;
    bool is_expected = expected ? value && strcmp(value, expected) == 0 : status == SQLITE_DONE;
    if (!is_expected)
        store_error_set(error, "%s: %s", path, value ? value : sqlite3_errmsg(handle));
    sqlite3_finalize(statement);
    sqlite3_close(handle);
    return is_expected;
}

static bool create_private_file(const char *path, StoreError *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    return (file >= 0 && close(file) == 0) ||
           store_error_set(error, "%s: %s", path, strerror(errno));
}

bool backup_write_snapshot(const char *source, const char *path, StoreError *error) {
    static const char recognize[] = "SELECT iif(application_id = " SQLITE_APPLICATION_ID
                                    ", 'ok', 'not a Makhos database') FROM pragma_application_id";
    Text text = {0};
    text_format(&text, "%s%s", path, PARTIAL_SUFFIX);
    const char *partial = text_string(&text);
    bool is_written = run_statement(source, recognize, NULL, "ok", error) &&
                      create_private_file(partial, error) &&
                      run_statement(source, "VACUUM INTO ?", partial, NULL, error) &&
                      run_statement(partial, "PRAGMA integrity_check(1)", NULL, "ok", error) &&
                      ((file_sync(partial) && file_replace(partial, path)) ||
                       store_error_set(error, "%s: %s", path, strerror(errno)));
    if (!is_written)
        unlink(partial);
    text_free(&text);
    return is_written;
}

// A backup that filled the disk would stop the games.
static bool check_free_space(const char *location, StoreError *error) {
    Text directory = {0};
    backup_get_directory(location, &directory);
    struct stat info = {0};
    stat(location, &info);
    int64_t free_bytes = directory_get_free_bytes(text_string(&directory));
    int64_t needed_bytes = (int64_t)info.st_size + RESERVED_DISK_BYTES;
    bool has_space = free_bytes < 0 || free_bytes >= needed_bytes ||
                     store_error_set(error, "%s: a backup needs %d MB, and %d MB are free",
                                     text_string(&directory), (int)(needed_bytes >> 20),
                                     (int)(free_bytes >> 20));
    text_free(&directory);
    return has_space;
}

bool backup_create(const char *location, const char *label, StoreError *error) {
    Text path = {0};
    visit_backups(location, delete_if_partial, NULL);
    bool is_created = backup_get_new_path(location, label, &path, error) &&
                      check_free_space(location, error) &&
                      backup_write_snapshot(location, path.bytes, error);
    BackupFile file = {0};
    if (is_created && parse_backup_name(location, get_file_name(path.bytes), &file))
        visit_backups(location, delete_if_expired,
                      &(Rotation){path.bytes, file.suffix, is_daily(&file)});
    text_free(&path);
    return is_created;
}
