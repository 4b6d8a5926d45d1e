#include "apps/cli/database_flag.h"
#include "server/api/players/players.h"
#include "server/entities/maintenance.h"

static int change_ban(const Arguments *arguments, Database *database) {
    const char *typed = arguments->operands[0];
    bool lifts = flag_on(arguments, "lift");
    ProfileRequest request = {lifts ? PROFILE_UNBAN : PROFILE_BAN};
    PlayerId id;
    DomainError error;
    database_begin_alone(database);
    bool found = PLAYER_KIND.read_id(typed, id.text, sizeof id.text) &&
                 entity_execute(database, &PLAYER_KIND, id.text, &request, &error);
    if (!database->failed)
        database->driver.announce(database, &database->changes);
    if (!database_commit(database))
        return command_fail(arguments, "%s", database->error.message);
    if (!found)
        return command_fail(
            arguments, "there is no player '%s' (the id follows /p/ in the address of their page)",
            typed);
    printf("%s player %s\n", lifts ? "Lifted the ban on" : "Banned", id.text);
    return STATUS_OK;
}

static int run_ban(const Arguments *arguments) {
    Text location = {0};
    StoreError error;
    int status = database_location(arguments, false, &location);
    if (status == STATUS_OK) {
        Database *database =
            database_open_current(location.bytes, ACCESS_BESIDE, feature_records(), &error);
        status = database ? change_ban(arguments, database)
                          : command_fail(arguments, "%s", error.message);
        database_close(database);
    }
    text_free(&location);
    return status;
}

const Command ban_command = {
    .name = "ban",
    .summary = "Ban a player",
    .details = "Servers may be running. The player resigns their games, leaves the leaderboard, "
               "and can only export or delete their data.",
    .example = "makhos ban K7MP3XQDAB",
    .operands = "ID",
    .flags = FLAGS(DATABASE_FLAG, {.name = "lift", .help = "lift the ban instead"}),
    .run = run_ban,
};
