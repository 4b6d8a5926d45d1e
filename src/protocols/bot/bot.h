// A bot is a player like any other, and knows a server only through its public API.
#pragma once

#include "protocols/match/settings.h"

typedef struct {
    const char *url;
    const char *token;
    bool sign_up;          // create the bot if the server does not know the token
    PlayerSettings player; // an engine's limit is the maximum time for a move
    int cpu_percent;       // of one core, on average
} BotOptions;

// Plays until SIGTERM or SIGINT. On failure, appends the cause to `error`.
bool bot_run(const BotOptions *options, Text *error);
