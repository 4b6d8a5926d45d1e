#include "protocols/bot/bot.h"
#include "apps/command/command.h"
#include "engine/search/levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int run_bot(const Arguments *arguments) {
    const char *engine = flag_text(arguments, "engine");
    const char *token = getenv("MAKHOS_TOKEN");
    char url[512];
    int length = snprintf(url, sizeof url, "%s", flag_text(arguments, "server"));
    if (strncmp(url, "http://", 7) != 0 && strncmp(url, "https://", 8) != 0)
        return command_misused(arguments,
                               "--server takes an address such as https://makhos.example.org");
    if (length < (int)sizeof url && url[length - 1] == '/')
        url[length - 1] = '\0';
    if (engine && flag_given(arguments, "level"))
        return command_misused(arguments, "give --level or --engine, not both");
    if (!token || !*token || strpbrk(token, "\r\n"))
        return command_misused(arguments, "set MAKHOS_TOKEN to the bot's token");
    BotOptions options = {
        .url = url,
        .token = token,
        .sign_up = flag_on(arguments, "new"),
        .player = {.kind = engine ? PLAYER_HUB : PLAYER_LEVEL,
                   .level = engine ? 0 : (int)flag_number(arguments, "level"),
                   .command = engine,
                   .limit = {LIMIT_TIME, flag_number(arguments, "time")}},
        .cpu_percent = (int)flag_number(arguments, "cpu"),
    };
    Text error = {0};
    int status =
        bot_run(&options, &error) ? STATUS_OK : command_fail(arguments, "%s", text_string(&error));
    text_free(&error);
    return status;
}

const Command bot_command = {
    .name = "bot",
    .summary = "Play challenges on a server",
    .details =
        "Its token comes from MAKHOS_TOKEN: 16 to 128 random letters and digits. It plays up "
        "to eight games at once, declines slow games, and stops on SIGTERM or Ctrl-C.",
    .example = "makhos bot --server http://127.0.0.1:8080 --level 6 --new",
    .flags = FLAGS({"server", "URL", "the server's address", .required = true},
                   {"level", "N", "play as this level", "6", .min = 1, .max = LEVEL_COUNT},
                   {"engine", "COMMAND", "play as this Hub engine instead"},
                   {"time", "MS", "the most that the engine thinks about a move", "1000", .min = 1,
                    .max = 20000},
                   {"cpu", "PERCENT", "the share of one core to use, on average", "100", .min = 1,
                    .max = 6400},
                   {.name = "new", .help = "make the bot if the server does not know the token"}),
    .run = run_bot,
};
