#include "apps/lab/training/files.h"
#include "apps/lab/training/games.h"
#include "platform/os/clock.h"
#include "platform/os/native_host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { HASH_BYTES = 1 << 20 };

typedef struct {
    Sample *samples;
    size_t count;
} Sources;

static bool fill(const Arguments *arguments, const SelfPlay *play, Sources sources, FILE *file,
                 uint64_t count) {
    uint64_t requested = (uint64_t)flag_number(arguments, "positions");
    uint64_t seed = mix64((uint64_t)flag_number(arguments, "seed"));
    atomic_bool *stop = stop_on_interrupt();
    Progress progress = progress_start("self-play", requested);
    // A game's seed comes from its place in the file, so a resumed run plays new games.
    for (uint64_t empty_games = 0; count < requested && !*stop;) {
        Sample samples[MAX_SELF_PLAY_PLIES];
        uint64_t game = seed + count + (empty_games << 40);
        size_t added = (size_t)(sources.count ? self_play_branch(play, sources.samples,
                                                                 sources.count, game, samples)
                                              : self_play_game(play, game, samples));
        if (fwrite(samples, sizeof *samples, added, file) != added) {
            return false;
        }
        empty_games = added ? 0 : empty_games + 1;
        count += added;
        progress_update(&progress, count);
    }
    progress_finish(&progress);
    return true;
}

static int play_into_file(const Arguments *arguments, Sources sources) {
    EngineData engine_data;
    if (load_engine_data_from_flag(arguments, "network", &engine_data) != STATUS_OK) {
        return STATUS_FAILURE;
    }
    const char *path = arguments->operands[0];
    FILE *file = NULL;
    uint64_t count = 0;
    const char *error = samples_open_to_append(path, arguments->rules, &file, &count);
    if (error) {
        return command_fail(arguments, "%s: %s", path, error);
    }
    SelfPlay play = {engine_create(HASH_BYTES), &engine_data, arguments->rules,
                     (uint64_t)flag_number(arguments, "nodes")};
    bool written = play.engine && fill(arguments, &play, sources, file, count);
    written &= fclose(file) == 0;
    engine_destroy(play.engine);
    return written ? STATUS_OK : command_fail(arguments, "%s: %s", path, strerror(errno));
}

static int run(const Arguments *arguments) {
    const char *path = flag_text(arguments, "branch");
    Sources sources = {0};
    const char *error =
        path ? samples_read(path, arguments->rules, &sources.samples, &sources.count) : NULL;
    if (path && !error && !sources.count) {
        error = "the file holds no position";
    }
    int status =
        error ? command_fail(arguments, "%s: %s", path, error) : play_into_file(arguments, sources);
    free(sources.samples);
    return status;
}

const Command self_play_command = {
    .name = "self-play",
    .summary = "Play games and write their positions for training",
    .details = "It adds to FILE until that holds enough positions, so an interrupted run resumes. "
               "To use more cores, run it again with another seed and file.",
    .example = "makhos-lab self-play --positions 1000000 games.bin",
    .operands = "FILE",
    .flags = FLAGS({.name = "positions",
                    .value = "N",
                    .help = "how many the file should hold",
                    .required = true,
                    .min = 1,
                    .max = INT64_MAX},
                   {.name = "nodes",
                    .value = "N",
                    .help = "nodes a move",
                    .fallback = "1500",
                    .min = 1,
                    .max = INT32_MAX},
                   {.name = "seed",
                    .value = "S",
                    .help = "chooses the games",
                    .fallback = "1",
                    .max = INT64_MAX},
                   {.name = "branch",
                    .value = "FILE",
                    .help = "play short side lines from this file's positions, not whole games"},
                   NETWORK_FLAG),
    .takes = TAKES_RULES,
    .run = run,
};
