// Runs a group of tests on SQLite, and again on a PostgreSQL started in a temporary folder.
#pragma once

#include "server/entities/maintenance.h"
#include "server/entities/store.h"
#include "support/positions.h"

#include <ftw.h>
#include <libpq-fe.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    char text[160];
} Location;

static char database_directory[] = "/tmp/makhos-test-XXXXXX";
static pid_t postgres;

static inline Location postgres_location(const char *schema) {
    Location location;
    snprintf(location.text, sizeof location.text,
             "postgresql:///postgres?host=%s&user=makhos&options=-csearch_path%%3D%s",
             database_directory, schema);
    return location;
}

// An empty database of the kind being tested.
static inline Location new_database(void) {
    static int count;
    if (!count)
        assert_non_null(mkdtemp(database_directory));
    Location location;
    snprintf(location.text, sizeof location.text, "%s/%d.db", database_directory, ++count);
    if (!postgres)
        return location;
    char sql[32];
    snprintf(sql, sizeof sql, "CREATE SCHEMA s%d", count);
    location = postgres_location(strrchr(sql, ' ') + 1);
    PGconn *connection = PQconnectdb(location.text);
    PQclear(PQexec(connection, sql));
    PQfinish(connection);
    return location;
}

static inline int start_postgres(void **state) {
    (void)state;
    char *words[] = {"tests/support/postgres.sh", database_directory, NULL};
    if (posix_spawn(&postgres, words[0], NULL, NULL, words, environ) != 0)
        return -1;
    while (PQping(postgres_location("public").text) != PQPING_OK) {
        if (waitpid(postgres, NULL, WNOHANG))
            return -1;
        usleep(50000);
    }
    return 0;
}

static inline int stop_postgres(void **state) {
    (void)state;
    return kill(postgres, SIGQUIT) == 0 && waitpid(postgres, NULL, 0) == postgres ? 0 : -1;
}

static inline int remove_entry(const char *path, const struct stat *about, int kind,
                               struct FTW *walk) {
    (void)about;
    (void)kind;
    (void)walk;
    return remove(path);
}

static inline int run_on_both_databases(const struct CMUnitTest *tests, size_t count) {
    int failed = _cmocka_run_group_tests("SQLite", tests, count, NULL, NULL);
    failed += _cmocka_run_group_tests("PostgreSQL", tests, count, start_postgres, stop_postgres);
    nftw(database_directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return failed;
}
