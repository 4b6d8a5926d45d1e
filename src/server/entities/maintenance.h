// Opening and migrating a database, and what a host does to it from the command line. A location is
// a file or a postgresql:// URL. The records, a list that ends with NULL, say what it holds.
#pragma once

#include "server/entities/event_log.h"

// A server's database is brought to the latest version. Others stay at theirs, which is 0 for a new
// one.
Database *database_open(const char *location, StoreAccess access, const Records *const *records,
                        StoreError *error);

// For commands: the same, but it rejects a database that a server has not migrated yet.
Database *database_open_current(const char *location, StoreAccess access,
                                const Records *const *records, StoreError *error);

// Whole or not at all, with the derived rows rebuilt. A later version is left as it is.
bool database_migrate(Database *database, int version);

// Begins a write that runs alone among all servers, and sets `now` and `secret`.
void database_begin_alone(Database *database);

// Removes whatever has this id, as entity_remove does, and gives its kind and id. Servers may be
// running.
bool store_forget(const char *location, const Records *const *records, const char *id,
                  Entity *forgotten, StoreError *error);

typedef struct {
    int64_t rooms;
    int64_t events;
} CopyTotals;

// Copies a whole database, in any direction between SQLite and PostgreSQL.
typedef bool Copier(const char *from, const char *to, const Records *const *records,
                    CopyTotals *totals, StoreError *error);

// Copies a snapshot into a database that holds nothing, reads it back, and commits if they match.
Copier store_copy;

// The same while a server runs, into a new file that appears whole or not at all.
Copier store_backup;
