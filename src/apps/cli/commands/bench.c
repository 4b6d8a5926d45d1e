#include "apps/command/command.h"
#include "base/json.h"
#include "engine/search/engine.h"
#include "platform/assets/assets.h"
#include "platform/os/clock.h"

#include <inttypes.h>

static int run_bench(const Arguments *arguments) {
    const EngineData *engine_data = embedded_engine_data(arguments->rules);
    int64_t started = clock_thread_ms();
    int64_t nodes = (int64_t)engine_bench(arguments->rules, engine_data);
    int64_t ms = clock_thread_ms() - started;
    if (nodes == 0)
        return command_fail(arguments, "out of memory");
    int64_t speed = nodes * 1000 / (ms ? ms : 1);

    Text text = {0};
    if (flag_on(arguments, "json")) {
        JsonWriter json = {.text = &text};
        json_open_object(&json, NULL);
        json_write_number(&json, "nodes", nodes);
        json_write_number(&json, "ms", ms);
        json_write_number(&json, "nps", speed);
        json_close_object(&json);
    } else {
        text_format(&text, "%" PRId64 " nodes\n%" PRId64 " nodes a second", nodes, speed);
    }
    return command_print(arguments, &text);
}

const Command bench_command = {
    .name = "bench",
    .summary = "Run a fixed set of searches, and report nodes and speed",
    .details = "The node count is the same on every build of one version. The speed is for one "
               "thread, by processor time.",
    .example = "makhos bench --rules thai",
    .flags = FLAGS(JSON_FLAG),
    .takes = TAKES_RULES,
    .run = run_bench,
};
