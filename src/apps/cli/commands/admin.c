#include "apps/cli/database_flag.h"
#include "apps/cli/host_link.h"

static int run_admin(const Arguments *arguments) {
    Text location = {0};
    Text link = {0};
    StoreError error;
    int status = database_location(arguments, false, &location);
    if (status == STATUS_OK)
        status = create_host_link(location.bytes, NULL, "/admin", flag_on(arguments, "sign-out"),
                                  &link, &error)
                     ? command_print(arguments, &link)
                     : command_fail(arguments, "%s", error.message);
    text_free(&link);
    text_free(&location);
    return status;
}

const Command admin_command = {
    .name = "admin",
    .summary = "Print a one-time link to the host's page",
    .details = "The link works once, within an hour. The browser that opens it stays signed in for "
               "30 days. Servers may be running.",
    .example = "makhos admin",
    .flags = FLAGS(DATABASE_FLAG,
                   {.name = "sign-out", .help = "first sign every browser out of the host's page"}),
    .run = run_admin,
};
