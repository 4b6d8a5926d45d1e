#include "server/entities/rebuild.h"
#include "apps/cli/database_flag.h"

#include <inttypes.h>

static int run_rebuild(const Arguments *arguments) {
    Text database = {0};
    StoreError error;
    int64_t changed_rows = 0;
    int status = database_location(arguments, false, &database);
    if (status == STATUS_OK &&
        !store_rebuild(database.bytes, feature_records(), &changed_rows, &error))
        status = command_fail(arguments, "%s", error.message);
    if (status == STATUS_OK)
        printf("Rebuilt; row changes: %" PRId64 "\n", changed_rows);
    text_free(&database);
    return status;
}

const Command rebuild_command = {
    .name = "rebuild",
    .summary = "Work out the lists of games and the ratings again from the event logs",
    .details = "Servers may be running, and go on taking moves. It needs free disk space for a "
               "temporary copy of the database.",
    .example = "makhos rebuild --db rooms.db",
    .flags = FLAGS(DATABASE_FLAG),
    .run = run_rebuild,
};
