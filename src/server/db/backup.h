// Automatic backups of a SQLite database. Those of DIRECTORY/NAME.db are in DIRECTORY/backups/:
//
//     NAME-2027-01-08-145900-daily.db      the newest DAILY_BACKUP_COUNT are retained
//     NAME-2027-01-08-145900-schema-2.db   taken before a migration; retained for 30 days
//     NAME-2027-01-08-145900-replaced.db   what a restore replaced; retained for 30 days
//     NAME.journal                         deletions and bans, which a restore applies again
//
// Times are UTC. `location` is the database's path.
#pragma once

#include "server/db/database.h"

enum { DAILY_BACKUP_COUNT = 7, OTHER_BACKUP_DAYS = 30 };

typedef struct {
    int64_t last_at; // Unix ms of the newest backup; 0 if there is none
    int count;
    int64_t bytes;         // of all of them
    int64_t last_daily_at; // 0 if there is none
} BackupStatus;

// All zero for PostgreSQL, which has its own tools.
BackupStatus backup_get_status(const char *location);

// Each appends a path. Only backup_get_new_path creates the directory.
void backup_get_directory(const char *location, Text *path);
void backup_get_journal_path(const char *location, Text *path);
bool backup_get_new_path(const char *location, const char *label, Text *path, StoreError *error);

// Writes a snapshot of `source` to the new file `path`, which appears only after it has passed
// SQLite's integrity check. A server may be writing to `source`, in this process or another.
bool backup_write_snapshot(const char *source, const char *path, StoreError *error);

// Takes a backup with this label, and then deletes those that are no longer retained.
bool backup_create(const char *location, const char *label, StoreError *error);
