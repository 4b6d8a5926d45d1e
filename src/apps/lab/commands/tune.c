#include "apps/lab/training/files.h"
#include "apps/lab/training/games.h"
#include "apps/lab/training/settings.h"
#include "platform/os/clock.h"
#include "platform/os/native_host.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { HASH_BYTES = 4 << 20 };

static double score_to_elo(double score) {
    return -400 * log10(1 / score - 1);
}

static void compare(const Arguments *arguments, const Contestant contestants[2]) {
    uint64_t pairs = (uint64_t)flag_number(arguments, "pairs");
    uint64_t seed = mix64((uint64_t)flag_number(arguments, "seed"));
    atomic_bool *stop = stop_on_interrupt();
    Progress progress = progress_start("comparing", pairs);
    double sum = 0;
    double squares = 0;
    uint64_t played = 0;
    do {
        double lead = play_game_pair(contestants, arguments->rules, seed + played) / 4.0;
        sum += lead;
        squares += lead * lead;
        progress_update(&progress, ++played);
    } while (played < pairs && !*stop);
    progress_finish(&progress);
    double mean = sum / (double)played;
    double margin = 1.96 * sqrt((squares / (double)played - mean * mean) / (double)played);
    printf("%.0f games: %+.1f Elo (95%%: %+.1f to %+.1f)\n", 2.0 * (double)played,
           score_to_elo(0.5 + mean), score_to_elo(0.5 + mean - margin),
           score_to_elo(0.5 + mean + margin));
}

// SPSA: push every parameter a step one way or the other, and drift toward the side that wins.
static void tune(const Arguments *arguments, Contestant contestants[2]) {
    uint64_t pairs = (uint64_t)flag_number(arguments, "pairs");
    Random random = {(uint64_t)flag_number(arguments, "seed")};
    atomic_bool *stop = stop_on_interrupt();
    Progress progress = progress_start("tuning", pairs);
    double values[PARAMETER_COUNT];
    double steps[PARAMETER_COUNT];
    for (int parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        values[parameter] = *get_parameter(&contestants[0].parameters, parameter);
    }
    for (uint64_t pair = 0; pair < pairs && !*stop; pair++) {
        for (int parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
            steps[parameter] =
                random_below(&random, 2) ? PARAMETERS[parameter].step : -PARAMETERS[parameter].step;
            *get_parameter(&contestants[0].parameters, parameter) =
                (int)lround(fmax(values[parameter] + steps[parameter], 0));
            *get_parameter(&contestants[1].parameters, parameter) =
                (int)lround(fmax(values[parameter] - steps[parameter], 0));
        }
        double rate = flag_decimal(arguments, "rate") * (1 - 0.8 * (double)pair / (double)pairs);
        int lead = play_game_pair(contestants, arguments->rules, random_next(&random));
        for (int parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
            values[parameter] = fmax(values[parameter] + rate * lead * steps[parameter], 0);
        }
        progress_update(&progress, pair);
    }
    progress_finish(&progress);
    for (int parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        printf("%s=%ld\n", PARAMETERS[parameter].name, lround(values[parameter]));
    }
}

static int run(const Arguments *arguments) {
    Contestant contestants[2] = {
        {.parameters = DEFAULT_PARAMETERS, .nodes = (uint64_t)flag_number(arguments, "nodes")}};
    contestants[1] = contestants[0];
    bool comparing = flag_on(arguments, "compare");
    int status = apply_settings(arguments, &contestants[0].parameters);
    status = status ? status
                    : load_engine_data_from_flag(arguments, "network", &contestants[0].engine_data);
    status = status ? status
                    : load_engine_data_from_flag(
                          arguments, flag_given(arguments, "against") ? "against" : "network",
                          &contestants[1].engine_data);
    if (status != STATUS_OK) {
        return status;
    }
    contestants[0].engine = engine_create(HASH_BYTES);
    contestants[1].engine = engine_create(HASH_BYTES);
    if (!contestants[0].engine || !contestants[1].engine) {
        status = command_fail(arguments, "out of memory");
    } else if (comparing) {
        compare(arguments, contestants);
    } else {
        tune(arguments, contestants);
    }
    engine_destroy(contestants[0].engine);
    engine_destroy(contestants[1].engine);
    return status;
}

const Command tune_command = {
    .name = "tune",
    .summary = "Tune the search's parameters, or compare them with the built-in ones",
    .details =
        "Each SETTING is NAME=NUMBER, from src/engine/search/parameters.h. Tuning prints its "
        "settings when it ends or is interrupted; pass them back to resume.",
    .example = "makhos-lab tune --compare --pairs 500 lmr_base=160",
    .operands = "[SETTING...]",
    .flags = FLAGS(
        {.name = "compare", .help = "only play the settings against the built-in ones"},
        {.name = "pairs",
         .value = "N",
         .help = "openings, each played from both sides",
         .fallback = "1000",
         .min = 1,
         .max = INT32_MAX},
        {.name = "nodes",
         .value = "N",
         .help = "nodes a move",
         .fallback = "10000",
         .min = 1,
         .max = INT32_MAX},
        {.name = "rate",
         .value = "R",
         .help = "steps moved for each game won",
         .fallback = "0.03",
         .decimal = true},
        {.name = "seed",
         .value = "S",
         .help = "chooses the openings",
         .fallback = "1",
         .max = INT64_MAX},
        NETWORK_FLAG,
        {.name = "against", .value = "FILE", .help = "the opponent's network, if it differs"}),
    .takes = TAKES_RULES,
    .run = run,
};
