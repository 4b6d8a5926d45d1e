#include "apps/lab/training/model.h"

#include <math.h>
#include <string.h>

static const float ROW_SCALE = 1 << ACCUMULATOR_BITS;
static const float WEIGHT_SCALE = 1 << WEIGHT_BITS;
static const float BIAS_SCALE = 1 << (ACTIVATION_BITS + WEIGHT_BITS);

static float uniform(Random *random, float spread) {
    return ((float)random_below(random, 1 << 20) / (1 << 19) - 1) * spread;
}

void model_randomize(Model *model, uint64_t seed) {
    Random random = {seed};
    memset(model, 0, sizeof *model);
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        model->bias[unit / STRIP][unit % STRIP] = 0.3F;
        for (int input = 0; input < NETWORK_INPUTS; input++) {
            model->rows[unit / STRIP][input][unit % STRIP] = uniform(&random, 0.12F);
        }
    }
    // The phases start alike, so that they want the same things of the layer that they share.
    PhaseModel *phase = &model->phases[0];
    for (int unit = 0; unit < NETWORK_FIRST; unit++) {
        phase->first_bias[unit] = 0.4F;
        for (int input = 0; input < NETWORK_PRODUCTS; input++) {
            phase->first[unit][input] = uniform(&random, 0.15F);
        }
    }
    for (int unit = 0; unit < NETWORK_SECOND; unit++) {
        phase->second_bias[unit] = 0.3F;
        phase->output[unit] = uniform(&random, 0.5F);
        for (int input = 0; input < NETWORK_FIRST; input++) {
            phase->second[input][unit] = uniform(&random, 0.35F);
        }
    }
    phase->man_value = (float)EVAL_MAN / EVAL_PER_LOGIT;
    phase->king_value = phase->man_value * 1.4F;
    for (int other = 1; other < NETWORK_PHASES; other++) {
        model->phases[other] = *phase;
    }
}

// Each of these copies one number, in the direction that the first argument says.
static void copy16(bool exporting, float *real, int16_t *fixed, float scale) {
    if (exporting) {
        *fixed = (int16_t)lrintf(*real * scale);
    } else {
        *real = (float)*fixed / scale;
    }
}

static void copy32(bool exporting, float *real, int32_t *fixed, float scale) {
    if (exporting) {
        *fixed = (int32_t)lrintf(*real * scale);
    } else {
        *real = (float)*fixed / scale;
    }
}

static int paired(int input, int output, int outputs) {
    return (input / 2 * outputs + output) * 2 + input % 2;
}

static void copy_phase(bool exporting, PhaseModel *real, LayerStack *fixed) {
    for (int unit = 0; unit < NETWORK_FIRST; unit++) {
        copy32(exporting, &real->first_bias[unit], &fixed->first_bias[unit], BIAS_SCALE);
        for (int input = 0; input < NETWORK_PRODUCTS; input++) {
            copy16(exporting, &real->first[unit][input],
                   &fixed->first[paired(input, unit, NETWORK_FIRST)], WEIGHT_SCALE);
        }
    }
    for (int unit = 0; unit < NETWORK_SECOND; unit++) {
        copy32(exporting, &real->second_bias[unit], &fixed->second_bias[unit], BIAS_SCALE);
        copy16(exporting, &real->output[unit], &fixed->output[unit], WEIGHT_SCALE);
        for (int input = 0; input < NETWORK_FIRST; input++) {
            copy16(exporting, &real->second[input][unit],
                   &fixed->second[paired(input, unit, NETWORK_SECOND)], WEIGHT_SCALE);
        }
    }
    copy32(exporting, &real->output_bias, &fixed->output_bias, BIAS_SCALE);
    copy32(exporting, &real->man_value, &fixed->man_value, EVAL_PER_LOGIT);
    copy32(exporting, &real->king_value, &fixed->king_value, EVAL_PER_LOGIT);
}

static void copy_model(bool exporting, Model *model, NetworkWeights *weights) {
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        copy16(exporting, &model->bias[unit / STRIP][unit % STRIP],
               &weights->transformer.bias[unit], ROW_SCALE);
        for (int input = 0; input < NETWORK_INPUTS; input++) {
            copy16(exporting, &model->rows[unit / STRIP][input][unit % STRIP],
                   &weights->transformer.rows[input][unit], ROW_SCALE);
        }
    }
    for (int phase = 0; phase < NETWORK_PHASES; phase++) {
        copy_phase(exporting, &model->phases[phase], &weights->phases[phase]);
    }
}

void model_export(const Model *model, NetworkWeights *weights) {
    memset(weights, 0, sizeof *weights);
    copy_model(true, (Model *)model, weights);
}

void model_import(Model *model, const NetworkWeights *weights) {
    memset(model, 0, sizeof *model);
    copy_model(false, model, (NetworkWeights *)weights);
}
