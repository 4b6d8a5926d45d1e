#include "apps/command/command.h"
#include "base/json.h"
#include "engine/endgame/generator/table_specs.h"
#include "engine/endgame/tables.h"
#include "game/notation/notation.h"
#include "platform/assets/assets.h"
#include "platform/assets/table_build_status.h"
#include "platform/os/clock.h"
#include "platform/os/files.h"
#include "platform/os/native_host.h"
#include "platform/os/scratch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const VERDICT_NAMES[] = {[VERDICT_UNKNOWN] = "unknown",
                                            [VERDICT_LOSS] = "loss",
                                            [VERDICT_DRAW] = "draw",
                                            [VERDICT_WIN] = "win"};

static Probe convert_result(Result result, Side side) {
    if (result == RESULT_DRAW) {
        return (Probe){VERDICT_DRAW, NO_DISTANCE};
    }
    return (Probe){result == win_for(side) ? VERDICT_WIN : VERDICT_LOSS, 0};
}

static void write_probe(JsonWriter *json, Probe probe) {
    json_write_string(json, "verdict", VERDICT_NAMES[probe.verdict]);
    if (probe.distance == NO_DISTANCE) {
        json_write_null(json, "distance");
    } else {
        json_write_number(json, "distance", probe.distance);
    }
}

static int print_json(const Arguments *arguments, Probe probe, const Ranking *ranking) {
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_open_object(&json, NULL);
    json_write_string(&json, "fen", fen_write(game_position(&arguments->game)).text);
    write_probe(&json, probe);
    json_open_array(&json, "moves");
    for (int i = 0; i < ranking->count; i++) {
        json_open_object(&json, NULL);
        json_write_string(
            &json, "move",
            move_write_numbered(arguments->rules, arguments->numbering, ranking->moves[i].move)
                .text);
        write_probe(&json, ranking->moves[i].probe);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_close_object(&json);
    return command_print(arguments, &text);
}

static int run_probe(const Arguments *arguments) {
    const Position *position = game_position(&arguments->game);
    const Tables *tables = installed_engine_data(arguments->rules)->tables;
    if (!tables) {
        return command_fail(arguments, "out of memory");
    }
    Result result = game_outcome(&arguments->game).result;
    Probe probe = result == RESULT_NONE ? tables_probe(tables, position)
                                        : convert_result(result, position->turn);
    if (!flag_on(arguments, "json")) {
        puts(VERDICT_NAMES[probe.verdict]);
        return STATUS_OK;
    }
    Ranking ranking = {0};
    if (result == RESULT_NONE) {
        tables_rank_moves(tables, position, &ranking);
    }
    return print_json(arguments, probe, &ranking);
}

static const Command endgames_probe_command = {
    .name = "probe",
    .summary = "Say whether the side to move wins, loses or draws",
    .details = "Prints win, loss, draw or unknown, counting the no-progress rule. Tables of up to "
               "4 pieces are built in. With --json it also gives the plies to the next capture or "
               "man move, and each move's verdict, best first.",
    .example = "makhos endgames probe --fen B:WK19:BK9,K22",
    .flags = FLAGS(JSON_FLAG),
    .takes = TAKES_POSITION,
    .run = run_probe,
};

enum { MAX_BUILD_THREADS = 64 };

typedef struct {
    const Arguments *arguments;
    const char *directory;
    ThreadPool pool;
    Solution solution;
    Scratch scratch;
    Progress progress;
    uint64_t work_done;     // on the current file
    uint64_t finished_work; // the estimate_split_work of the finished files
    uint64_t total_work;    // and of all files up to --pieces
    uint64_t file_work;     // and of the current one
    int lock;               // -1 until a file must be built
    JsonWriter json;
} Build;

static void report_progress(void *context, uint64_t work) {
    Build *build = context;
    build->work_done += work;
    if (!flag_on(build->arguments, "quiet")) {
        progress_update(&build->progress, build->work_done);
    }
    double fraction = (double)build->work_done / (double)build->progress.total;
    double done = (double)build->finished_work + fraction * (double)build->file_work;
    int percent = (int)(100 * done / (double)build->total_work);
    table_build_write_status(build->lock,
                             (TableBuildStatus){(int)flag_number(build->arguments, "pieces"),
                                                percent < 99 ? percent : 99});
}

// The size of a valid file from an earlier run, or 0.
static size_t get_valid_file_size(const Build *build, const TableSpec *table_spec,
                                  const char *path) {
    Bytes file = {0};
    if (!file_load(path, &file)) {
        return 0;
    }
    const char *error = table_spec_check(table_spec, build->arguments->rules, file);
    if (error) {
        fprintf(stderr, "Replacing %s: %s\n", path, error);
    }
    file_unload(file);
    return error ? 0 : file.size;
}

static int build_file(Build *build, const TableSpec *table_spec, const char *path, size_t *size) {
    const Arguments *arguments = build->arguments;
    // Taking the lock also shows, before the work, that the directory is writable.
    build->lock = build->lock >= 0 ? build->lock : table_build_lock(build->directory);
    if (build->lock < 0) {
        return errno == EAGAIN ? command_fail(arguments, "another process is building tables in %s",
                                              build->directory)
                               : command_fail(arguments, "cannot write to %s: %s", build->directory,
                                              strerror(errno));
    }
    if (!flag_on(arguments, "quiet")) {
        fprintf(stderr, "Building %s\n", table_spec->name);
    }
    Text file = {0};
    build->work_done = 0;
    build->progress =
        progress_start(table_spec->name, table_spec_estimate_work(table_spec, &build->solution));
    report_progress(build, 0);
    GeneratorStatus result = table_spec_generate(table_spec, &build->solution, &build->pool, &file);
    progress_finish(&build->progress);
    if (table_spec_count_pieces(table_spec) == flag_number(arguments, "pieces")) {
        solution_free_split(&build->solution, table_spec->splits[0]);
    }
    scratch_close(&build->scratch);
    build->solution.spilled_bytes = 0;
    int status = STATUS_OK;
    if (build->scratch.error) {
        status = command_fail(arguments, "%s needs 8 GB free in %s while it is built: %s",
                              table_spec->name, build->directory, strerror(build->scratch.error));
    } else if (result != GENERATOR_DONE) {
        status = command_fail(arguments, "%s; run it again to go on from %s",
                              result == GENERATOR_STOPPED ? "interrupted" : "out of memory",
                              table_spec->name);
    } else if (!file_write_atomic(path, file.bytes, file.length)) {
        status = command_fail(arguments, "cannot write %s: %s", path, strerror(errno));
    }
    *size = file.length;
    text_free(&file);
    return status;
}

static void report_file(Build *build, const char *path, size_t size, bool kept) {
    if (!flag_on(build->arguments, "json") && !flag_on(build->arguments, "quiet")) {
        printf("%s %s (%.1f MB)\n", kept ? "Kept" : "Built", path, (double)size / 1e6);
        fflush(stdout);
    }
    json_open_object(&build->json, NULL);
    json_write_string(&build->json, "path", path);
    json_write_number(&build->json, "bytes", (int64_t)size);
    json_write_bool(&build->json, "kept", kept);
    json_close_object(&build->json);
}

static int ensure_file(Build *build, const TableSpec *table_spec) {
    Text path = {0};
    text_format(&path, "%s/%s", build->directory, table_spec->name);
    size_t size = get_valid_file_size(build, table_spec, text_string(&path));
    bool kept = size > 0;
    build->file_work = estimate_split_work(table_spec->splits[0]);
    int status = kept ? STATUS_OK : build_file(build, table_spec, text_string(&path), &size);
    if (status == STATUS_OK) {
        report_file(build, text_string(&path), size, kept);
        build->finished_work += build->file_work;
    }
    text_free(&path);
    return status;
}

static int build_into(const Arguments *arguments, const char *directory) {
    int pieces = (int)flag_number(arguments, "pieces");
    int threads = (int)flag_number(arguments, "threads");
    Text report = {0};
    Build build = {.arguments = arguments,
                   .directory = directory,
                   .pool = {native_host(stop_on_interrupt()), threads ? threads : processor_count(),
                            report_progress, &build},
                   .solution = {arguments->rules, {&build.scratch, scratch_write, scratch_read}},
                   .scratch = {directory},
                   .lock = -1,
                   .json = {.text = &report}};
    for (const TableSpec *spec = LARGE_TABLE_SPECS; spec->name; spec++) {
        if (table_spec_count_pieces(spec) <= pieces) {
            build.total_work += estimate_split_work(spec->splits[0]);
        }
    }
    if (pieces <= EMBEDDED_TABLE_PIECES) {
        fprintf(stderr, "Tables of up to %d pieces are built in.\n", EMBEDDED_TABLE_PIECES);
    }
    json_open_object(&build.json, NULL);
    json_open_array(&build.json, "files");
    int status = STATUS_OK;
    for (const TableSpec *table_spec = LARGE_TABLE_SPECS; table_spec->name && status == STATUS_OK;
         table_spec++) {
        status = table_spec_count_pieces(table_spec) <= pieces ? ensure_file(&build, table_spec)
                                                               : STATUS_OK;
    }
    json_close_array(&build.json);
    json_close_object(&build.json);
    solution_free(&build.solution);
    if (build.lock >= 0) {
        close(build.lock);
    }
    if (status == STATUS_OK && flag_on(arguments, "json")) {
        return command_print(arguments, &report);
    }
    text_free(&report);
    return status;
}

static int run_build(const Arguments *arguments) {
    Text directory = {0};
    int status =
        get_table_directory(arguments->rules, &directory)
            ? build_into(arguments, directory.bytes)
            : command_fail(arguments, "there is no data directory: set MAKHOS_DATA or HOME");
    text_free(&directory);
    return status;
}

static const Command endgames_build_command = {
    .name = "build",
    .summary = "Build the endgame tables of 5, 6 or 7 pieces",
    .details = "They go into your data directory, where analyze, hub and probe find them. After an "
               "interruption, run it again: it keeps the files that are whole and builds the rest.",
    .example = "makhos endgames build --pieces 5",
    .flags = FLAGS({.name = "pieces",
                    .value = "N",
                    .help = "the most pieces on the board",
                    .min = 2,
                    .max = MAX_TABLE_PIECES,
                    .required = true},
                   {.name = "threads",
                    .value = "N",
                    .help = "threads to use, instead of one a processor",
                    .min = 1,
                    .max = MAX_BUILD_THREADS},
                   {.name = "quiet", .help = "print only errors"}, JSON_FLAG),
    .takes = TAKES_RULES,
    .run = run_build,
};

const Command endgames_command = {
    .name = "endgames",
    .summary = "Look up an ending, or build larger endgame tables",
    .example = "makhos endgames probe --fen B:WK19:BK9,K22",
    .subcommands = SUBCOMMANDS(&endgames_probe_command, &endgames_build_command),
};
