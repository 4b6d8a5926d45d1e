#include "apps/cli/database_flag.h"
#include "apps/cli/server_runner.h"
#include "protocols/bot/hosted.h"
#include "server/api/admin/settings.h"
#include "server/api/endgames/builds.h"
#include "server/api/players/push_queue.h"

#include <stdio.h>
#include <string.h>

// Takes scheme://host[:port], and drops a slash after it.
static bool read_origin(const char *url, char *origin, size_t size) {
    size_t scheme = strncmp(url, "https://", 8) == 0 ? 8 : strncmp(url, "http://", 7) == 0 ? 7 : 0;
    size_t length = scheme + strcspn(url + scheme, "/?#@ \t\r\n\"<>");
    (void)snprintf(origin, size, "%.*s", (int)length, url);
    return scheme && length > scheme && length < size &&
           (!url[length] || strcmp(url + length, "/") == 0);
}

static int run(const Arguments *arguments) {
    ServerOptions options = {.host = flag_text(arguments, "host"),
                             .port = (int)flag_number(arguments, "port"),
                             .rate_limit = flag_on(arguments, "rate-limit"),
                             .max_database_bytes = flag_number(arguments, "max-database-mb") << 20};
    const char *url = flag_text(arguments, "public-url");
    char origin[256];
    if (url && !read_origin(url, origin, sizeof origin))
        return command_misused(arguments, "--public-url takes an address with no path, such as "
                                          "https://makhos.example.org");
    options.public_url = url ? origin : NULL;
    if (!proxies_read(flag_text(arguments, "trusted-proxy"), &options.proxies))
        return command_misused(arguments,
                               "--trusted-proxy takes up to %d addresses or networks, such as "
                               "127.0.0.1,10.0.0.0/8",
                               MAX_PROXIES);
    if (!hosted_bots_read(flag_text(arguments, "bots"), &(HostedBots){0}))
        return command_misused(arguments,
                               "--bots takes none, or up to %d different levels, such as 2,6,10",
                               MAX_HOSTED_BOTS);
    const char *levels = flag_text(arguments, "bots");
    settings_set_default_bots(levels ? levels : DEFAULT_BOT_LEVELS, flag_given(arguments, "bots"));
    const char *service = flag_text(arguments, "push-service");
    char service_origin[256];
    if (service && !read_origin(service, service_origin, sizeof service_origin))
        return command_misused(
            arguments,
            "--push-service takes an address with no path, such as https://push.example.org");
    push_allow_service(service ? service_origin : NULL);
    table_builds_set_automatic_pieces((int)flag_number(arguments, "endgame-pieces"));
    Text database = {0};
    int status = database_location(arguments, true, &database);
    options.database = database.bytes;
    StoreError error;
    if (status == STATUS_OK &&
        !run_server(&options, (int)flag_number(arguments, "bot-cpu"), &(ServerHooks){0}, &error))
        status = command_fail(arguments, "%s", error.message);
    text_free(&database);
    return status;
}

const Command serve_command = {
    .name = "serve",
    .summary = "Serve the site and its rooms",
    .details = "It prints its address, logs to standard error, and stops on SIGTERM or Ctrl-C. "
               "Several servers may share one PostgreSQL database.",
    .example = "makhos serve --host 0.0.0.0 --port 8080",
    .flags =
        FLAGS({.name = "host",
               .value = "ADDRESS",
               .fallback = "127.0.0.1",
               .variable = true,
               .help = "where to listen; 0.0.0.0 lets your network in"},
              {.name = "port",
               .value = "N",
               .fallback = "8080",
               .max = 65535,
               .variable = true,
               .help = "the port; 0 takes any that is free"},
              DATABASE_FLAG,
              {.name = "public-url",
               .value = "URL",
               .variable = true,
               .help = "the address to put in links to rooms"},
              {.name = "rate-limit",
               .value = "on|off",
               .fallback = "on",
               .variable = true,
               .help = "limit what each address may do"},
              {.name = "max-database-mb",
               .value = "N",
               .fallback = "20000",
               .min = 1,
               .max = INT32_MAX,
               .variable = true,
               .help = "create nothing new once the database is this large"},
              {.name = "trusted-proxy",
               .value = "ADDRESSES",
               .variable = true,
               .help = "proxies whose X-Forwarded-For is believed"},
              {.name = "bots",
               .value = "LEVELS",
               .variable = true,
               .help = "a bot at each of these levels, or none; " DEFAULT_BOT_LEVELS " by default"},
              {.name = "bot-cpu",
               .value = "PERCENT",
               .fallback = "30",
               .min = MAX_HOSTED_BOTS,
               .max = 100 * MAX_HOSTED_BOTS,
               .variable = true,
               .help = "the share of one core for all the bots"},
              ENDGAME_PIECES_FLAG,
              {.name = "push-service",
               .value = "URL",
               .variable = true,
               .help = "a push service to allow beside the browsers' own"}),
    .run = run,
};
