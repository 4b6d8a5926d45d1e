#include "apps/command/command.h"
#include "base/json.h"
#include "game/rules/movegen.h"
#include "platform/os/clock.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAX_DEPTH = 64 };

static int run_perft(const Arguments *arguments) {
    int64_t depth = 0;
    if (!parse_number(arguments->operands[0], 0, MAX_DEPTH, &depth))
        return command_misused(arguments, "DEPTH is a whole number from 0 to %d, not '%s'",
                               MAX_DEPTH, arguments->operands[0]);
    int64_t started = clock_steady_ms();
    uint64_t count = perft(game_position(&arguments->game), (int)depth);
    if (!flag_on(arguments, "json")) {
        printf("%" PRIu64 "\n", count);
        return STATUS_OK;
    }
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_open_object(&json, NULL);
    json_write_number(&json, "depth", depth);
    json_write_number(&json, "count", (int64_t)count);
    json_write_number(&json, "ms", clock_steady_ms() - started);
    json_close_object(&json);
    return command_print(arguments, &text);
}

const Command perft_command = {
    .name = "perft",
    .summary = "Count the move sequences of a given length",
    .details = "The count ignores the draw rules, and is for checking a move generator.",
    .example = "makhos perft 10",
    .operands = "DEPTH",
    .flags = FLAGS(JSON_FLAG),
    .takes = TAKES_POSITION,
    .run = run_perft,
};
