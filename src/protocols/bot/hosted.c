#include "protocols/bot/hosted.h"

#include "engine/search/levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool hosted_bots_read(const char *list, HostedBots *bots) {
    if (list && strcmp(list, "none") == 0)
        return true;
    unsigned seen = 0;
    for (char *rest = NULL; list && *list; list = rest + (*rest == ',')) {
        long level = strtol(list, &rest, 10);
        if (level < 1 || level > LEVEL_COUNT || seen >> level & 1 || bots->count == MAX_HOSTED_BOTS)
            return false;
        seen |= 1U << level;
        bots->levels[bots->count++] = (int)level;
    }
    return true;
}

void hosted_bot_start(HostedBots *bots, int index, const char *url, const char *token) {
    char variable[160];
    char level[16];
    char cpu_percent[16];
    (void)snprintf(variable, sizeof variable, "MAKHOS_TOKEN=%s", token);
    (void)snprintf(level, sizeof level, "%d", bots->levels[index]);
    (void)snprintf(cpu_percent, sizeof cpu_percent, "%d", bots->cpu_percent / bots->count);
    const char *arguments[] = {"makhos",  "bot", "--new", "--server",  url,
                               "--level", level, "--cpu", cpu_percent, NULL};
    subprocess_start_self(&bots->processes[index], arguments, variable);
}

// A bot keeps nothing that it would need to save.
void hosted_bots_stop(HostedBots *bots) {
    for (int i = 0; i < bots->count; i++)
        subprocess_kill(&bots->processes[i]);
}
