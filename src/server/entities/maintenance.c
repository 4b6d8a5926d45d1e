#include "server/entities/maintenance.h"

#include "platform/os/clock.h"
#include "platform/os/files.h"
#include "server/db/backup.h"
#include "server/entities/expiry.h"

#include <sodium.h>
#include <unistd.h>

enum { SCRUB_TIMEOUT_MS = 3000 };

static bool find_version(Database *database, StoreAccess access) {
    database_begin(database, BEGIN_READ);
    database->version = database_version(database);
    if (!database->version && !access_creates(access))
        database_fail(database, "empty, not a Makhos database, so it was left as it is");
    return database_commit(database);
}

bool database_migrate(Database *database, int version) {
    database_begin(database, BEGIN_MIGRATION);
    int before = database->version = database_version(database);
    if (!database->failed && before < version) {
        bool had_no_timeout = database->no_timeout;
        database->no_timeout = before > 0; // a step takes as long as its tables are large
        schema_advance(database, version);
        if (before && version == SCHEMA_VERSION) {
            entities_rebuild(database);
            expiry_schedule_all(database);
        }
        database_flush(database);
        database->no_timeout = had_no_timeout;
    }
    return database_commit(database);
}

static bool back_up_before_migration(Database *database, const char *location) {
    if (!find_version(database, ACCESS_SERVE))
        return false;
    char label[24];
    StoreError error;
    (void)snprintf(label, sizeof label, "schema-%d", database->version);
    return !database->version || database->version == SCHEMA_VERSION ||
           backup_create(location, label, &error) ||
           database_fail(database, "not upgraded, because it could not be backed up first: %s",
                         error.message);
}

// The server creates the journal, so that a command run as root does not become its owner.
static void prepare_journal(Database *database, const char *location, StoreAccess access) {
    backup_get_journal_path(location, &database->journal_path);
    if (access != ACCESS_SERVE && access != ACCESS_BESIDE)
        return;
    Text directory = {0};
    backup_get_directory(location, &directory);
    if (directory_create(text_string(&directory)))
        file_append(text_string(&database->journal_path), "", 0);
    text_free(&directory);
}

Database *database_open(const char *location, StoreAccess access, const Records *const *records,
                        StoreError *error) {
    if (sodium_init() < 0) {
        *error = (StoreError){"there is no source of random numbers"};
        return NULL;
    }
    Database *database =
        (store_is_postgres(location) ? postgres_open : sqlite_open)(location, access, error);
    if (!database)
        return NULL;
    database->records = records;
    bool is_sqlite = !database->driver.is_postgres;
    if (access == ACCESS_SERVE ? (!is_sqlite || back_up_before_migration(database, location)) &&
                                     database_migrate(database, SCHEMA_VERSION)
                               : find_version(database, access)) {
        if (is_sqlite)
            prepare_journal(database, location, access);
        database->no_timeout = access != ACCESS_SERVE;
        return database;
    }
    *error = database->error;
    database_close(database);
    return NULL;
}

Database *database_open_current(const char *location, StoreAccess access,
                                const Records *const *records, StoreError *error) {
    Database *database = database_open(location, access, records, error);
    if (!database || database->version == SCHEMA_VERSION)
        return database;
    database_fail(database, "its schema is %d, not %d: start makhos serve on it once to upgrade it",
                  database->version, SCHEMA_VERSION);
    database_close_with_error(database, error);
    return NULL;
}

// Uses the service clock of the last heartbeat, since only a server can tell an outage from uptime.
void database_begin_alone(Database *database) {
    database_begin(database, BEGIN_WRITE);
    Row heartbeat = SELECT_ONE(
        database,
        "UPDATE heartbeat SET at_ms = at_ms RETURNING at_ms - downtime_ms AS clock, secret");
    database_check_version(database);
    if (heartbeat.found) {
        database->now = (CommandContext){clock_unix_ms(), row_number(heartbeat, "clock")};
        (void)snprintf(database->secret, sizeof database->secret, "%s",
                       row_text(heartbeat, "secret"));
    }
}

static bool delete_any_kind(Database *database, const char *text, Entity *found) {
    for (const Records *const *records = database->records; *records; records++)
        for (const Kind *const *each = (*records)->kinds; each && *each; each++) {
            const Kind *kind = *each;
            *found = (Entity){.kind = kind};
            bool is_id = kind->read_id ? kind->read_id(text, found->id, sizeof found->id)
                                       : snprintf(found->id, sizeof found->id, "%s", text) <
                                             (int)sizeof found->id;
            if (is_id && entity_remove(database, kind, found->id))
                return true;
        }
    return false;
}

static bool scrub_with_retries(Database *database) {
    int64_t deadline_ms = clock_steady_ms() + SCRUB_TIMEOUT_MS;
    while (!database->driver.scrub(database)) {
        if (clock_steady_ms() > deadline_ms)
            return false;
        usleep(50000);
    }
    return true;
}

bool store_forget(const char *location, const Records *const *records, const char *id,
                  Entity *forgotten, StoreError *error) {
    *forgotten = (Entity){0};
    Database *database = database_open_current(location, ACCESS_BESIDE, records, error);
    if (!database)
        return false;
    database_begin_alone(database);
    if (!delete_any_kind(database, id, forgotten))
        *forgotten = (Entity){0};
    if (!database->failed)
        database->driver.announce(database, &database->changes);
    // Even when nothing was found, since an earlier try may have got no further than this.
    if (database_commit(database) && !scrub_with_retries(database))
        database_fail(database, "it is deleted, but another program is reading the database, so it "
                                "is still in the files: when that has finished, forget it again");
    return database_close_with_error(database, error);
}
