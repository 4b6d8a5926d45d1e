#include "apps/cli/database_flag.h"

#include "apps/cli/service_settings.h"
#include "base/json.h"
#include "platform/os/files.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// Root can read the service's settings, and so needs no --db for its database.
static void find_service_database(Text *location) {
    Text settings = {0};
    Text found = {0};
    if (file_read(SERVICE_SETTINGS_PATH, &settings) &&
        !service_settings_get(text_string(&settings), "MAKHOS_DB", &found) &&
        access(SERVICE_DATABASE_PATH, F_OK) == 0)
        text_append(&found, SERVICE_DATABASE_PATH);
    if (found.length) {
        text_clear(location);
        text_append(location, text_string(&found));
    }
    text_free(&found);
    text_free(&settings);
}

int database_location(const Arguments *arguments, bool creates_directory, Text *location) {
    const char *given = flag_text(arguments, "db");
    if (given && (!*given || (strstr(given, "://") && !store_is_postgres(given))))
        return command_misused(arguments, "--db takes a file or a postgresql:// URL");
    if (!given && !data_directory(location))
        return command_fail(arguments, "there is no data directory: set HOME, or use --db");
    if (!given && creates_directory && !directory_create(text_string(location)))
        return command_fail(arguments, "%s: %s", text_string(location), strerror(errno));
    text_append(location, given ? given : "/rooms.db");
    if (!given && !creates_directory && access(text_string(location), F_OK) != 0)
        find_service_database(location);
    return location->failed ? command_fail(arguments, "out of memory") : STATUS_OK;
}

int database_copy_with(const Arguments *arguments, Copier *copier) {
    Text text = {0};
    CopyTotals totals = {0};
    StoreError error;
    int status = database_location(arguments, false, &text);
    if (status == STATUS_OK &&
        !copier(text.bytes, arguments->operands[0], feature_records(), &totals, &error))
        status = command_fail(arguments, "%s", error.message);
    text_free(&text);
    if (status != STATUS_OK)
        return status;
    if (flag_on(arguments, "json")) {
        JsonWriter json = {.text = &text};
        json_open_object(&json, NULL);
        json_write_number(&json, "rooms", totals.rooms);
        json_write_number(&json, "events", totals.events);
        json_close_object(&json);
    } else {
        text_format(&text, "Copied and verified %" PRId64 " room%s with %" PRId64 " event%s",
                    totals.rooms, totals.rooms == 1 ? "" : "s", totals.events,
                    totals.events == 1 ? "" : "s");
    }
    return command_print(arguments, &text);
}
