#include "apps/command/command.h"

extern const Command *const COMMANDS[];

static const Command PROGRAM = {
    .name = "makhos-lab",
    .summary = "Make and measure the data that Makhos ships",
    .example = "makhos-lab match --help",
    .subcommands = COMMANDS,
};

int main(int count, char **words) {
    return command_main(&PROGRAM, count, words);
}
