#include "apps/command/command.h"
#include "platform/os/desktop.h"
#include "platform/os/terminal.h"

extern const Command *const COMMANDS[];

const Command MAKHOS_PROGRAM = {
    .name = "makhos",
    .summary = "Learn and play American and Thai checkers",
    .details = "Play in the terminal with play, or in a browser with serve, which also hosts rooms "
               "for playing a friend. The other commands are for scripts and study.",
    .example = "makhos play --level 3",
    .subcommands = COMMANDS,
};

int main(int argument_count, char **arguments) {
    terminal_initialize();
    // A double click on makhos.exe.
    if (argument_count == 1 && desktop_restart_detached("start"))
        return STATUS_OK;
    return command_main(&MAKHOS_PROGRAM, argument_count, arguments);
}
