#include "apps/cli/database_flag.h"

static int run_backup(const Arguments *arguments) {
    if (store_is_postgres(arguments->operands[0]))
        return command_misused(arguments, "COPY is a file; makhos copy writes to PostgreSQL");
    return database_copy_with(arguments, store_backup);
}

const Command backup_command = {
    .name = "backup",
    .summary = "Save a consistent copy of the database while the server runs",
    .details = "COPY is a new SQLite file, whichever database is in use, and is read back and "
               "checked. To restore it, use makhos restore.",
    .example = "makhos backup rooms-monday.db",
    .operands = "COPY",
    .flags = FLAGS(DATABASE_FLAG, JSON_FLAG),
    .run = run_backup,
};
