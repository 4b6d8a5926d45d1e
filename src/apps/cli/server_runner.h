// Runs the server and its bots, for `makhos serve` and `makhos start`.
#pragma once

#include "apps/command/command.h"
#include "server/http/server.h"

#define ENDGAME_PIECES_FLAG                                                                        \
    FLAG(.name = "endgame-pieces", .value = "N", .fallback = "6", .min = 4, .max = 7,              \
         .variable = true, .help = "endgame tables to build in the background; 4 builds none")

// Each is optional, and runs on the event loop's thread.
typedef struct {
    void (*on_ready)(Server *server); // once it listens, before the first request
    void (*on_tick)(Server *server);
} ServerHooks;

// Fills in the options' features and records, prints the server's URLs, and serves until SIGTERM or
// SIGINT. Returns false if it cannot start.
bool run_server(ServerOptions *options, int bot_cpu_percent, const ServerHooks *hooks,
                StoreError *error);
