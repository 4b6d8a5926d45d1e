#include "apps/cli/database_flag.h"
#include "server/entities/backup.h"

static int run_restore(const Arguments *arguments) {
    Text location = {0};
    RestoreResult result = {0};
    StoreError error;
    int status = database_location(arguments, true, &location);
    if (status == STATUS_OK && store_is_postgres(location.bytes))
        status = command_misused(arguments, "--db must be a SQLite file; to restore into an empty "
                                            "PostgreSQL database, use makhos copy");
    if (status == STATUS_OK &&
        !backup_restore(location.bytes, arguments->operands[0], feature_records(), &result, &error))
        status = command_fail(arguments, "%s", error.message);
    if (status == STATUS_OK)
        printf("Restored %s\nDeletions and bans applied again: %d\n", location.bytes,
               result.reapplied_count);
    if (status == STATUS_OK && result.replaced_path.length)
        printf("The replaced database is kept for %d days at %s\n", OTHER_BACKUP_DAYS,
               result.replaced_path.bytes);
    text_free(&result.replaced_path);
    text_free(&location);
    return status;
}

const Command restore_command = {
    .name = "restore",
    .summary = "Replace the database with a backup, keeping what it replaces",
    .details = "Stop the server first. The backup is verified and upgraded, and whatever was "
               "deleted or banned since it was taken is deleted or banned again.",
    .example = "makhos restore --db rooms.db backups/rooms-2027-01-08-030000-daily.db",
    .operands = "BACKUP",
    .flags = FLAGS(DATABASE_FLAG),
    .run = run_restore,
};
