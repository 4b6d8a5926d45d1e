#include "apps/command/command.h"
#include "engine/endgame/generator/table_specs.h"
#include "platform/os/files.h"
#include "platform/os/native_host.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static int make_file(const Arguments *arguments, const TableSpec *table_spec, Solution *solution) {
    ThreadPool pool = {.host = native_host(NULL), .threads = processor_count()};
    Text file = {0};
    Text path = {0};
    text_format(&path, "%s/%s", arguments->operands[0], table_spec->name);
    int status = STATUS_OK;
    if (table_spec_generate(table_spec, solution, &pool, &file) != GENERATOR_DONE || path.failed) {
        status = command_fail(arguments, "out of memory");
    } else if (!directory_create(arguments->operands[0]) ||
               !file_write_atomic(path.bytes, file.bytes, file.length)) {
        status = command_fail(arguments, "cannot write %s: %s", path.bytes, strerror(errno));
    } else {
        printf("%s: %zu bytes\n", path.bytes, file.length);
    }
    text_free(&file);
    text_free(&path);
    return status;
}

static int run(const Arguments *arguments) {
    Solution solution = {.rules = arguments->rules};
    int status = STATUS_OK;
    for (const TableSpec *table_spec = EMBEDDED_TABLE_SPECS;
         table_spec->name && status == STATUS_OK; table_spec++) {
        status = make_file(arguments, table_spec, &solution);
    }
    if (status == STATUS_OK && flag_on(arguments, "lesson")) {
        status = make_file(arguments, &LESSON_TABLE_SPEC, &solution);
    }
    solution_free(&solution);
    return status;
}

const Command endgames_command = {
    .name = "endgames",
    .summary = "Remake the endgame tables that ship with Makhos",
    .example = "makhos-lab endgames --rules american --lesson data/american",
    .operands = "FOLDER",
    .flags = FLAGS({.name = "lesson", .help = "also make three kings against two"}),
    .takes = TAKES_RULES,
    .run = run,
};
