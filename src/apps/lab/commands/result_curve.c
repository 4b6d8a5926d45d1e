// Fits the review's curve from score to expected result, on games between the middle levels.
#include "apps/command/command.h"
#include "engine/search/levels.h"
#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "platform/os/clock.h"
#include "teaching/review/review.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// The levels that play like the people whose games are reviewed.
enum { WEAKEST_LEVEL = 4, STRONGEST_LEVEL = 8 };
enum { RANDOM_PLIES = 4, SAMPLES_A_GAME = 4, LARGEST_PARAMETER = 400 };

typedef struct {
    int score;
    int result; // an expected result, for the same side
} Sample;

typedef struct {
    Engine *engine;
    const EngineData *engine_data;
    Random random;
    Sample *samples;
    int count;
} Study;

static bool play_game(Study *study, Game *game) {
    int level =
        WEAKEST_LEVEL + (int)random_below(&study->random, STRONGEST_LEVEL - WEAKEST_LEVEL + 1);
    while (game_outcome(game).result == RESULT_NONE) {
        MoveList moves;
        distinct_moves(game_position(game), &moves);
        Move move = game->plies < RANDOM_PLIES
                        ? moves.moves[random_below(&study->random, (uint32_t)moves.count)]
                        : level_move(study->engine, study->engine_data, game_history(game), level,
                                     random_next(&study->random), &(Host){0});
        if (!game_play(game, move)) {
            return false;
        }
    }
    return true;
}

// Leaves out the shuffling that ends a drawn game, and results that the search can prove.
static void sample_game(Study *study, const Game *game) {
    Result result = game_outcome(game).result;
    int plies = game->plies - game_position(game)->quiet_plies;
    for (int index = 0; index < SAMPLES_A_GAME; index++) {
        const Position *position = &game->positions[random_below(&study->random, (uint32_t)plies)];
        SearchRequest request = {.history = history_of(position),
                                 .engine_data = *study->engine_data,
                                 .nodes = REVIEW_NODES};
        SearchResult found;
        engine_clear(study->engine);
        engine_search(study->engine, &request, &found);
        int decisive = result == win_for(position->turn) ? EXPECT_WIN : EXPECT_LOSS;
        if (!score_is_proved(found.lines[0].score)) {
            study->samples[study->count++] =
                (Sample){found.lines[0].score, result == RESULT_DRAW ? EXPECT_DRAW : decisive};
        }
    }
}

static double squared_error(const Study *study, ResultCurve curve) {
    double sum = 0;
    for (int index = 0; index < study->count; index++) {
        Sample sample = study->samples[index];
        sum += pow(expected_result(curve, sample.score) - sample.result, 2);
    }
    return sum;
}

static ResultCurve fit(const Study *study) {
    enum { STEP = 5 };
    ResultCurve best = {0, STEP};
    double min = INFINITY;
    for (int margin = 0; margin <= LARGEST_PARAMETER; margin += STEP) {
        for (int spread = STEP; spread <= LARGEST_PARAMETER; spread += STEP) {
            double error = squared_error(study, (ResultCurve){margin, spread});
            if (error < min) {
                min = error;
                best = (ResultCurve){margin, spread};
            }
        }
    }
    return best;
}

static void print_fit(const Study *study, ResultCurve curve) {
    static const int BOUNDS[] = {0, 25, 50, 100, 150, 250, 400, SCORE_INFINITE};
    printf("margin %d, spread %d, from %d positions\n\n", curve.margin, curve.spread, study->count);
    printf("%10s %10s %10s %10s\n", "score from", "positions", "observed", "fitted");
    for (size_t band = 0; band + 1 < sizeof BOUNDS / sizeof *BOUNDS; band++) {
        int count = 0;
        int observed = 0;
        int fitted = 0;
        for (int index = 0; index < study->count; index++) {
            Sample sample = study->samples[index];
            if (abs(sample.score) >= BOUNDS[band] && abs(sample.score) < BOUNDS[band + 1]) {
                count++;
                observed += sample.score < 0 ? EXPECT_WIN - sample.result : sample.result;
                fitted += expected_result(curve, abs(sample.score));
            }
        }
        if (count > 0) {
            printf("%10d %10d %9.1f%% %9.1f%%\n", BOUNDS[band], count, observed / 10.0 / count,
                   fitted / 10.0 / count);
        }
    }
}

static bool gather(Study *study, Rules rules, int games) {
    Progress progress = progress_start("games", (uint64_t)games);
    Position start = position_start(rules);
    Game game;
    if (!game_init(&game, &start)) {
        return false;
    }
    int played = 0;
    for (; played < games && play_game(study, &game); played++) {
        sample_game(study, &game);
        game_rewind(&game, 0);
        progress_update(&progress, (uint64_t)played + 1);
    }
    progress_finish(&progress);
    game_free(&game);
    return played == games;
}

static int run(const Arguments *arguments) {
    int games = (int)flag_number(arguments, "games");
    Study study = {engine_create(LEVEL_HASH_BYTES),
                   embedded_engine_data(arguments->rules),
                   {(uint64_t)flag_number(arguments, "seed")},
                   calloc((size_t)games * SAMPLES_A_GAME, sizeof(Sample))};
    bool gathered = study.engine && study.samples && gather(&study, arguments->rules, games);
    if (gathered) {
        print_fit(&study, fit(&study));
    }
    free(study.samples);
    engine_destroy(study.engine);
    return gathered ? STATUS_OK : command_fail(arguments, "out of memory");
}

const Command result_curve_command = {
    .name = "result-curve",
    .summary = "Fit the review's curve from score to expected result",
    .details = "Plays games at levels 4 to 8, scores positions from them as the review does, and "
               "prints the margin and spread for src/teaching/review/expectation.c.",
    .example = "makhos-lab result-curve --rules thai --games 400",
    .flags = FLAGS(
        {.name = "games",
         .value = "N",
         .help = "how many games to play",
         .fallback = "400",
         .min = 1,
         .max = 100000},
        {.name = "seed", .value = "S", .help = "of the games", .fallback = "1", .max = INT32_MAX}),
    .takes = TAKES_RULES,
    .run = run,
};
