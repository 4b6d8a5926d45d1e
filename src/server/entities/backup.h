// Restores a backup. server/db/backup.h, which this includes, takes and lists them.
#pragma once

#include "server/db/backup.h"
#include "server/entities/event_log.h"

typedef struct {
    int reapplied_count; // deletions and bans that the backup did not have
    Text replaced_path;  // where the previous database went; empty if there was none
} RestoreResult;

// Replaces the SQLite database at `location`, which may be missing or damaged, with a migrated copy
// of `backup` to which the journal has been applied. No server may be using it.
bool backup_restore(const char *location, const char *backup, const Records *const *records,
                    RestoreResult *result, StoreError *error);
