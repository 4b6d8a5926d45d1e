#include "apps/lab/training/files.h"
#include "apps/lab/training/model.h"
#include "platform/os/clock.h"

#include <stdlib.h>

enum { BATCH_SIZE = 2048, HELD_OUT_ONE_IN = 100, WARM_UP_STEPS = 200 };

typedef struct {
    Model model;
    Optimizer optimizer;
    NetworkWeights weights;
} Training;

static void shuffle(Sample *samples, size_t count, Random *random) {
    for (size_t left = count; left > 1; left--) {
        Sample *picked = &samples[random_below(random, (uint32_t)left)];
        Sample last = samples[left - 1];
        samples[left - 1] = *picked;
        *picked = last;
    }
}

static int save(const Arguments *arguments, Training *training) {
    const char *path = flag_text(arguments, "out");
    model_export(&training->model, &training->weights);
    NetworkHeader header = {{'M', 'K', 'N', 'N'},
                            1,
                            (uint16_t)arguments->rules,
                            sizeof training->weights,
                            crc32_of(&training->weights, sizeof training->weights)};
    return save_with_header(arguments, path, (Bytes){(const uint8_t *)&header, sizeof header},
                            (Bytes){(const uint8_t *)&training->weights, sizeof training->weights});
}

// The last positions are held out: whole games that training never sees.
static int train(const Arguments *arguments, Training *training, Sample *samples, size_t count) {
    size_t held = count / HELD_OUT_ONE_IN;
    size_t batches = (count - held) / BATCH_SIZE;
    size_t epochs = (size_t)flag_number(arguments, "epochs");
    double peak_rate = flag_decimal(arguments, "rate");
    Batch batch = {arguments->rules, (float)flag_decimal(arguments, "followed"), NULL, BATCH_SIZE};
    Batch test = {batch.rules, batch.followed_share, samples + count - held, held};
    Random random = {(uint64_t)flag_number(arguments, "seed")};
    int status = STATUS_OK;
    for (size_t epoch = 0, step = 0; epoch < epochs && status == STATUS_OK; epoch++) {
        Progress progress = progress_start("training", batches);
        double error = 0;
        shuffle(samples, count - held, &random);
        for (size_t index = 0; index < batches; index++, step++) {
            double rate = peak_rate * (1 - (double)step / (double)(epochs * batches));
            rate *= step < WARM_UP_STEPS ? (double)(step + 1) / WARM_UP_STEPS : 1;
            batch.samples = samples + index * BATCH_SIZE;
            error += model_measure(&training->model, &batch, &training->optimizer.gradient);
            model_step(&training->model, &training->optimizer, (float)rate);
            progress_update(&progress, index);
        }
        progress_finish(&progress);
        printf("epoch %zu: squared error %.6f, held out %.6f\n", epoch + 1,
               error / (double)(batches * BATCH_SIZE),
               model_measure(&training->model, &test, NULL) / (double)held);
        (void)fflush(stdout);
        status = save(arguments, training);
    }
    return status;
}

static int read_and_train(const Arguments *arguments, Training *training) {
    Sample *samples = NULL;
    size_t count = 0;
    int status = STATUS_OK;
    for (int index = 0; index < arguments->operand_count && status == STATUS_OK; index++) {
        const char *path = arguments->operands[index];
        const char *error = samples_read(path, arguments->rules, &samples, &count);
        status = error ? command_fail(arguments, "%s: %s", path, error) : STATUS_OK;
    }
    if (status == STATUS_OK) {
        status =
            samples && count >= (size_t)2 * BATCH_SIZE
                ? train(arguments, training, samples, count)
                : command_fail(arguments, "training needs at least %d positions", 2 * BATCH_SIZE);
    }
    free(samples);
    return status;
}

static int run(const Arguments *arguments) {
    static Training training;
    EngineData start;
    if (load_engine_data_from_flag(arguments, "from", &start) != STATUS_OK) {
        return STATUS_FAILURE;
    }
    if (start.network) {
        training.weights.transformer = start.network->buckets[0].transformer;
        for (int phase = 0; phase < NETWORK_PHASES && phase < start.network->bucket_count;
             phase++) {
            training.weights.phases[phase] = start.network->buckets[phase].layers;
        }
        model_import(&training.model, &training.weights);
    } else {
        model_randomize(&training.model, (uint64_t)flag_number(arguments, "seed"));
    }
    return read_and_train(arguments, &training);
}

const Command train_command = {
    .name = "train",
    .summary = "Train a network on self-play files",
    .details = "The network is saved after each epoch; --from carries on from a saved one.",
    .example = "makhos-lab train --out network.bin games.bin",
    .operands = "FILE...",
    .flags = FLAGS(
        {.name = "out", .value = "FILE", .help = "where to write the network", .required = true},
        {.name = "from", .value = "FILE", .help = "a network to start from", .fallback = "none"},
        {.name = "epochs",
         .value = "N",
         .help = "passes over the data",
         .fallback = "10",
         .min = 1,
         .max = 10000},
        {.name = "rate",
         .value = "R",
         .help = "the learning rate at its peak",
         .fallback = "0.005",
         .decimal = true},
        {.name = "followed",
         .value = "SHARE",
         .help = "how much the rest of the game counts against the search's score",
         .fallback = "0.6",
         .decimal = true},
        {.name = "seed",
         .value = "S",
         .help = "for the first weights and the shuffle",
         .fallback = "1",
         .max = INT64_MAX}),
    .takes = TAKES_RULES,
    .run = run,
};
