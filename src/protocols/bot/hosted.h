// The bots that a server offers. Each is `makhos bot` in a process of its own, at the lowest
// priority, so no search can delay a move or take the server down with it.
#pragma once

#include "platform/os/subprocess.h"

enum { MAX_HOSTED_BOTS = 6 };

typedef struct {
    int count;
    int levels[MAX_HOSTED_BOTS];
    int cpu_percent; // of one core, for all of them
    Subprocess processes[MAX_HOSTED_BOTS];
} HostedBots;

// Different levels with commas between. NULL and "none" give no bots.
bool hosted_bots_read(const char *list, HostedBots *bots);

// It ends with the calling thread, however that ends.
void hosted_bot_start(HostedBots *bots, int index, const char *url, const char *token);
void hosted_bots_stop(HostedBots *bots);
