// The forward pass in plain C: the definition that the vector kernels must match.
#include "engine/nnue/network.h"

static int clamp(int value, int max) {
    return value < 0 ? 0 : value > max ? max : value;
}

static void update_accumulator(const FeatureTransformer *transformer, Accumulator *accumulator,
                               const uint64_t inputs[2]) {
    for (int half = 0; half < 2; half++) {
        for (uint64_t changed = inputs[half] ^ accumulator->inputs[half]; changed;) {
            int bit = pop_square(&changed);
            const int16_t *row = transformer->rows[half * NETWORK_INPUTS / 2 + bit];
            int sign = inputs[half] >> bit & 1 ? 1 : -1;
            for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
                accumulator->sums[unit] = (int16_t)(accumulator->sums[unit] + sign * row[unit]);
            }
        }
        accumulator->inputs[half] = inputs[half];
    }
}

static inline void apply_layer(const int *inputs, int input_count, const int16_t *weights,
                               const int32_t *bias, int *outputs, int output_count) {
    for (int output = 0; output < output_count; output++) {
        outputs[output] = bias[output];
    }
    for (int input = 0; input < input_count; input++) {
        const int16_t *column = &weights[input / 2 * 2 * output_count + input % 2];
        for (int output = 0; inputs[input] && output < output_count; output++, column += 2) {
            outputs[output] += inputs[input] * *column;
        }
    }
    for (int output = 0; output < output_count; output++) {
        outputs[output] = clamp(outputs[output] >> WEIGHT_BITS, 1 << ACTIVATION_BITS);
    }
}

int network_kernel_scalar(const BucketWeights *weights, Accumulator *accumulator,
                          const uint64_t inputs[2]) {
    enum { MAX = (1 << ACCUMULATOR_BITS) - 1 };
    int products[NETWORK_PRODUCTS];
    int first[NETWORK_FIRST];
    int second[NETWORK_SECOND];
    const LayerStack *layers = &weights->layers;
    update_accumulator(&weights->transformer, accumulator, inputs);
    for (int unit = 0; unit < NETWORK_PRODUCTS; unit++) {
        int product = clamp(accumulator->sums[unit], MAX) *
                      clamp(accumulator->sums[unit + NETWORK_PRODUCTS], MAX);
        products[unit] = product >> (2 * ACCUMULATOR_BITS - ACTIVATION_BITS);
    }
    apply_layer(products, NETWORK_PRODUCTS, layers->first, layers->first_bias, first,
                NETWORK_FIRST);
    apply_layer(first, NETWORK_FIRST, layers->second, layers->second_bias, second, NETWORK_SECOND);
    int total = layers->output_bias;
    for (int unit = 0; unit < NETWORK_SECOND; unit++) {
        total += second[unit] * layers->output[unit];
    }
    return total;
}
