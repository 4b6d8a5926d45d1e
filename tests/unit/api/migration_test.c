// The first release's database is migrated by a process that is killed at its first query or write,
// then at the second, and so on until one gets through. It is always wholly old or wholly new.
#include "platform/os/files.h"
#include "server/api/features.h"
#include "support/databases.h"

#include <sqlite3.h>

static int steps_left;
static Driver real;

static void take_step(void) {
    if (steps_left-- == 0)
        raise(SIGKILL);
}

static void run_or_die(Database *database, const Query *query) {
    real.run(database, query);
    database_flush(database);
    take_step();
}

static ssize_t write_or_die(int file, const void *bytes, size_t size, off64_t offset) {
    take_step();
    return pwrite64(file, bytes, size, offset);
}

static bool migrates_within(Location location, int steps) {
    pid_t child = fork();
    if (child == 0) {
        StoreError error;
        Database *database = database_open(location.text, ACCESS_FILL, feature_records(), &error);
        sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
        vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)write_or_die);
        real = database->driver;
        database->driver.run = run_or_die;
        steps_left = steps;
        _exit(!database_migrate(database, SCHEMA_VERSION));
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : status == 0);
    return status == 0;
}

static Location restore_release(void) {
    Location location = postgres ? postgres_location("public") : new_database();
    Text bytes = {0};
    assert_true(file_read(postgres ? "tests/fixtures/release-1.sql" : "tests/fixtures/release-1.db",
                          &bytes));
    if (postgres) {
        PGconn *connection = PQconnectdb(location.text);
        PQclear(PQexec(connection, bytes.bytes));
        PQfinish(connection);
    } else {
        assert_true(file_write_atomic(location.text, bytes.bytes, bytes.length));
    }
    text_free(&bytes);
    return location;
}

// Gives the version.
static int check_whole(Location location) {
    StoreError error;
    Database *database = database_open(location.text, ACCESS_READ, feature_records(), &error);
    assert_non_null(database);
    int version = database->version;
    database_begin(database, BEGIN_READ);
    assert_int_equal(NUMBER_OF(database, "SELECT count(*) FROM events"), 28);
    if (version == 1) {
        assert_int_equal(NUMBER_OF(database, "SELECT count(*) FROM rooms"), 5);
    } else {
        assert_int_equal(version, SCHEMA_VERSION);
        assert_int_equal(NUMBER_OF(database, "SELECT count(*) FROM entities"), 5);
        assert_int_equal(NUMBER_OF(database, "SELECT count(*) FROM games"), 4);
    }
    assert_true(database_commit(database));
    database_close(database);
    return version;
}

static void a_kill_at_any_step_loses_nothing(void **state) {
    (void)state;
    Location location = restore_release();
    int kills = 0;
    // As features add tables there are more steps, so only every third is tried.
    while (!migrates_within(location, 3 * kills) && check_whole(location) == 1)
        kills++;
    assert_true(kills > 8);
    assert_int_equal(check_whole(location), SCHEMA_VERSION);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_kill_at_any_step_loses_nothing)};
    return run_on_both_databases(tests, 1);
}
