#include "apps/command/command.h"
#include "protocols/hub/session.h"

#include <errno.h>
#include <string.h>

static int run_hub(const Arguments *arguments) {
    return hub_serve(stdin, stdout) ? STATUS_OK
                                    : command_fail(arguments, "cannot start: %s", strerror(errno));
}

const Command hub_command = {
    .name = "hub",
    .summary = "Speak the Hub engine protocol",
    .details = "For draughts programs and libraries that drive an engine over standard input and "
               "output. Parameters: variant, level, threads, book, tables, hash, clock, pace and "
               "network.",
    .example = "(printf 'hub\\ninit\\nlevel move-time=1\\ngo think\\n'; sleep 2) | makhos hub",
    .run = run_hub,
};
