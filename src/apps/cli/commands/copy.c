#include "apps/cli/database_flag.h"

static int run_copy(const Arguments *arguments) {
    return database_copy_with(arguments, store_copy);
}

const Command copy_command = {
    .name = "copy",
    .summary = "Copy the data into an empty database, and verify it",
    .details = "This moves a site from SQLite to PostgreSQL, or back. TARGET is a "
               "file or a postgresql:// URL. Stop the servers first.",
    .example = "makhos copy --db rooms.db postgresql:///makhos",
    .operands = "TARGET",
    .flags = FLAGS(DATABASE_FLAG, JSON_FLAG),
    .run = run_copy,
};
