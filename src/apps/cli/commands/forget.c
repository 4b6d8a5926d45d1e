#include "apps/cli/database_flag.h"
#include "domain/room/code.h"
#include "server/entities/maintenance.h"

static int run_forget(const Arguments *arguments) {
    const char *id = arguments->operands[0];
    Entity forgotten = {0};
    Text database = {0};
    StoreError error;
    int status = database_location(arguments, false, &database);
    if (status == STATUS_OK &&
        !store_forget(database.bytes, feature_records(), id, &forgotten, &error))
        status = command_fail(arguments, "%s", error.message);
    if (status == STATUS_OK && !forgotten.kind)
        status = command_fail(arguments,
                              "there is no room, player, tournament or study '%s' (a "
                              "room's code is %d of the characters %s)",
                              id, CODE_LENGTH, CODE_ALPHABET);
    if (status == STATUS_OK)
        printf("Forgot %s %s\n", forgotten.kind->name, forgotten.id);
    text_free(&database);
    return status;
}

const Command forget_command = {
    .name = "forget",
    .summary = "Delete a room, a player, a tournament or a study, and all its names",
    .details =
        "Servers may be running. It waits for a backup of a SQLite file that is under "
        "way. Earlier backups hold it until they are rotated, but makhos restore deletes it again.",
    .example = "makhos forget K7MP-3XQD",
    .operands = "ID",
    .flags = FLAGS(DATABASE_FLAG),
    .run = run_forget,
};
