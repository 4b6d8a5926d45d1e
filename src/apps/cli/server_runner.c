#include "apps/cli/server_runner.h"

#include "protocols/bot/hosted.h"
#include "server/api/admin/settings.h"
#include "server/api/features.h"
#include "server/api/players/players.h"

#include <stdlib.h>

static struct {
    const ServerHooks *hooks;
    HostedBots bots;
    char bot_levels[64]; // of the running bots
} runner;

// Follows the host's setting, with no restart of the server.
static void update_bots(const Server *server) {
    const char *levels = settings_get_bots();
    if (strcmp(levels, runner.bot_levels) == 0)
        return;
    (void)snprintf(runner.bot_levels, sizeof runner.bot_levels, "%s", levels);
    HostedBots *bots = &runner.bots;
    hosted_bots_stop(bots);
    *bots = (HostedBots){.cpu_percent = bots->cpu_percent};
    hosted_bots_read(levels, bots);
    for (int i = 0; i < bots->count; i++)
        hosted_bot_start(bots, i, server->local_url,
                         host_bot_token(server->cache.heartbeat.secret, bots->levels[i]).text);
}

static void handle_tick(Server *server) {
    update_bots(server);
    if (runner.hooks->on_tick)
        runner.hooks->on_tick(server);
}

// The caller frees the list.
static const Feature **list_features(void) {
    static const Feature RUNNER = {.tick = handle_tick};
    size_t count = 0;
    while (FEATURES[count])
        count++;
    const Feature **features = calloc(count + 2, sizeof(const Feature *));
    for (size_t i = 0; features && i <= count; i++)
        features[i] = i < count ? FEATURES[i] : &RUNNER;
    return features;
}

static void print_urls(const Server *server) {
    printf("Makhos is at %s\n", server->local_url);
    if (server->options->public_url)
        printf("Links to rooms use %s\n", server->options->public_url);
    else if (*server->network_url)
        printf("Others on your network can open %s\n", server->network_url);
    else
        printf("Only this machine can open it. For your network, add --host 0.0.0.0\n");
    (void)fflush(stdout);
}

bool run_server(ServerOptions *options, int bot_cpu_percent, const ServerHooks *hooks,
                StoreError *error) {
    const Feature **features = list_features();
    options->features = features;
    options->records = feature_records();
    runner.hooks = hooks;
    runner.bots.cpu_percent = bot_cpu_percent;
    *error = (StoreError){"out of memory"};
    Server *server = features ? server_open(options, error) : NULL;
    if (server) {
        print_urls(server);
        update_bots(server);
        if (hooks->on_ready)
            hooks->on_ready(server);
        server_run(server);
        hosted_bots_stop(&runner.bots);
    }
    free(features);
    return server != NULL;
}
