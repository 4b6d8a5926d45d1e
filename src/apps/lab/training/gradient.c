// The arithmetic of training, in vectors, compiled once for each instruction set.
#include "apps/lab/training/model.h"

#include <math.h>

#pragma clang fp reassociate(on) contract(fast)
#pragma clang diagnostic ignored "-Wpsabi" // no vector is passed to a function that is not inlined

#define INLINE static inline __attribute__((always_inline))
#ifdef MAKHOS_SANITIZED
#define UNROLL
#else
#define UNROLL _Pragma("clang loop unroll(full)")
#endif

enum { LANES = 16 };

typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(64), may_alias));
typedef int32_t Mask __attribute__((vector_size(sizeof(Vector))));
typedef float Strip __attribute__((vector_size(STRIP * sizeof(float)), aligned(64), may_alias));

enum {
    PRODUCT_VECTORS = NETWORK_PRODUCTS / LANES,
    SECOND_VECTORS = NETWORK_SECOND / LANES,
    HELD_VECTORS = 8, // of products, and as many of their slopes, in registers
};

_Static_assert((int)NETWORK_FIRST == (int)LANES, "the first small layer is one vector");

// Samples are worked a block at a time. A block is of one phase, and takes the rows a strip of
// units at a time, which keeps the weights in the nearest cache.
enum { BLOCK = 64 };

typedef struct {
    Vector sums[2 * PRODUCT_VECTORS]; // going back, their gradient
    uint8_t inputs[MAX_ACTIVE_INPUTS];
    int input_count;
    float men;
    float kings;
    float goal;
} Example;

typedef struct {
    Vector products[PRODUCT_VECTORS];
    Vector first;
    Vector second[SECOND_VECTORS];
} Activations;

INLINE Vector clip(Vector values) {
    Mask over = values > 1;
    return (Vector)(((Mask)values & (values > 0) & ~over) | ((Mask)((Vector){0} + 1) & over));
}

// A slope passes back only where the activation was not clipped.
INLINE Vector unclip(Vector slopes, Vector clipped) {
    return (Vector)((Mask)slopes & (clipped > 0) & (clipped < 1));
}

// The sum of each of LANES vectors, which it spoils.
INLINE Vector totals(Vector *vectors) {
    UNROLL for (int step = 1; step < LANES; step++) {
        Vector low = vectors[2 * step - 2];
        Vector high = vectors[2 * step - 1];
        vectors[LANES + step - 1] = __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14,
                                                            16, 18, 20, 22, 24, 26, 28, 30) +
                                    __builtin_shufflevector(low, high, 1, 3, 5, 7, 9, 11, 13, 15,
                                                            17, 19, 21, 23, 25, 27, 29, 31);
    }
    return vectors[2 * LANES - 2];
}

INLINE void read_sample(const Position *position, const Sample *sample, float followed_share,
                        Example *example) {
    uint64_t inputs[2];
    encode_inputs(position, inputs);
    example->men = (float)count_piece_lead(position, ~position->kings);
    example->kings = (float)count_piece_lead(position, position->kings);
    example->goal = (followed_share * (float)sample->followed +
                     (1 - followed_share) * (float)sample->searched) /
                    PROBABILITY_SCALE;
    int count = 0;
    for (int half = 0; half < 2; half++) {
        while (inputs[half]) {
            example->inputs[count++] =
                (uint8_t)(half * NETWORK_INPUTS / 2 + pop_square(&inputs[half]));
        }
    }
    example->input_count = count;
}

INLINE void sum_rows(const Model *model, Example *examples, int count) {
    for (int strip = 0; strip < NETWORK_WIDTH / STRIP; strip++) {
        for (Example *example = examples; example < examples + count; example++) {
            Strip sum = *(const Strip *)model->bias[strip];
            for (int index = 0; index < example->input_count; index++) {
                sum += *(const Strip *)model->rows[strip][example->inputs[index]];
            }
            ((Strip *)example->sums)[strip] = sum;
        }
    }
}

INLINE void spread_to_rows(const Example *examples, int count, Model *gradient) {
    for (int strip = 0; strip < NETWORK_WIDTH / STRIP; strip++) {
        for (const Example *example = examples; example < examples + count; example++) {
            Strip slope = ((const Strip *)example->sums)[strip];
            *(Strip *)gradient->bias[strip] += slope;
            for (int index = example->input_count - 1; index >= 0; index--) {
                *(Strip *)gradient->rows[strip][example->inputs[index]] += slope;
            }
        }
    }
}

INLINE float forward(const PhaseModel *phase, const Example *example, Activations *seen) {
    Vector parts[2 * LANES] = {0};
    for (int index = 0; index < PRODUCT_VECTORS; index++) {
        Vector product = clip(example->sums[index]) * clip(example->sums[index + PRODUCT_VECTORS]);
        seen->products[index] = product;
        UNROLL for (int unit = 0; unit < NETWORK_FIRST; unit++) {
            parts[unit] += product * ((const Vector *)phase->first[unit])[index];
        }
    }
    seen->first = clip(totals(parts) + *(const Vector *)phase->first_bias);
    Vector outputs = {0};
    UNROLL for (int index = 0; index < SECOND_VECTORS; index++) {
        Vector sum = ((const Vector *)phase->second_bias)[index];
        UNROLL for (int unit = 0; unit < NETWORK_FIRST; unit++) {
            sum += seen->first[unit] * ((const Vector *)phase->second[unit])[index];
        }
        seen->second[index] = clip(sum);
        outputs += seen->second[index] * ((const Vector *)phase->output)[index];
    }
    float logit =
        phase->output_bias + phase->man_value * example->men + phase->king_value * example->kings;
    UNROLL for (int lane = 0; lane < LANES; lane++) {
        logit += outputs[lane];
    }
    return logit;
}

// Goes back from the output to the first small layer, and gives the slopes of that layer's sums.
INLINE Vector back_to_first(const PhaseModel *phase, const Example *example,
                            const Activations *seen, float error, PhaseModel *slope) {
    slope->output_bias += error;
    slope->man_value += error * example->men;
    slope->king_value += error * example->kings;
    Vector parts[2 * LANES] = {0};
    UNROLL for (int index = 0; index < SECOND_VECTORS; index++) {
        Vector shares = unclip(error * ((const Vector *)phase->output)[index], seen->second[index]);
        ((Vector *)slope->output)[index] += error * seen->second[index];
        ((Vector *)slope->second_bias)[index] += shares;
        UNROLL for (int unit = 0; unit < NETWORK_FIRST; unit++) {
            ((Vector *)slope->second[unit])[index] += seen->first[unit] * shares;
            parts[unit] += shares * ((const Vector *)phase->second[unit])[index];
        }
    }
    Vector shares = unclip(totals(parts), seen->first);
    *(Vector *)slope->first_bias += shares;
    return shares;
}

INLINE void back_to_sums(const PhaseModel *phase, Example *example, const Activations *seen,
                         Vector shares, PhaseModel *slope) {
    int sloped[NETWORK_FIRST];
    int count = 0;
    UNROLL for (int unit = 0; unit < NETWORK_FIRST; unit++) {
        sloped[count] = unit;
        count += shares[unit] != 0;
    }
    for (int start = 0; start < PRODUCT_VECTORS; start += HELD_VECTORS) {
        Vector products[HELD_VECTORS];
        Vector slopes[HELD_VECTORS] = {0};
        UNROLL for (int index = 0; index < HELD_VECTORS; index++) {
            products[index] = seen->products[start + index];
        }
        for (const int *unit = sloped; unit < sloped + count; unit++) {
            float share = ((const float *)&shares)[*unit];
            UNROLL for (int index = 0; index < HELD_VECTORS; index++) {
                ((Vector *)slope->first[*unit])[start + index] += share * products[index];
                slopes[index] += share * ((const Vector *)phase->first[*unit])[start + index];
            }
        }
        UNROLL for (int index = 0; index < HELD_VECTORS; index++) {
            Vector *sums = &example->sums[start + index];
            Vector low = clip(sums[0]);
            Vector high = clip(sums[PRODUCT_VECTORS]);
            sums[0] = unclip(slopes[index] * high, low);
            sums[PRODUCT_VECTORS] = unclip(slopes[index] * low, high);
        }
    }
}

INLINE double measure_block(const Model *model, int phase, Example *examples, int count,
                            Model *gradient) {
    const PhaseModel *weights = &model->phases[phase];
    double total = 0;
    sum_rows(model, examples, count);
    for (Example *example = examples; example < examples + count; example++) {
        Activations seen;
        float error = 1 / (1 + expf(-forward(weights, example, &seen))) - example->goal;
        total += error * error;
        if (gradient) {
            PhaseModel *slope = &gradient->phases[phase];
            back_to_sums(weights, example, &seen,
                         back_to_first(weights, example, &seen, error, slope), slope);
        }
    }
    if (gradient) {
        spread_to_rows(examples, count, gradient);
    }
    return total;
}

INLINE double measure(const Model *model, const Batch *batch, Model *gradient) {
    Example examples[BLOCK];
    double total = 0;
    for (int phase = 0; phase < NETWORK_PHASES; phase++) {
        for (size_t next = 0; next < batch->count;) {
            int count = 0;
            for (; count < BLOCK && next < batch->count; next++) {
                Position position = sample_position(&batch->samples[next], batch->rules);
                if (network_phase(&position) == phase) {
                    read_sample(&position, &batch->samples[next], batch->followed_share,
                                &examples[count++]);
                }
            }
            total += measure_block(model, phase, examples, count, gradient);
        }
    }
    return total;
}

#ifdef __x86_64__
__attribute__((target("avx512f,avx512vl,avx512dq,fma"))) static double
measure_avx512(const Model *model, const Batch *batch, Model *gradient) {
    return measure(model, batch, gradient);
}

__attribute__((target("avx2,fma"))) static double
measure_avx2(const Model *model, const Batch *batch, Model *gradient) {
    return measure(model, batch, gradient);
}
#endif

double model_measure(const Model *model, const Batch *batch, Model *gradient) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq")) {
        return measure_avx512(model, batch, gradient);
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return measure_avx2(model, batch, gradient);
    }
#endif
    return measure(model, batch, gradient);
}

void model_step(Model *model, Optimizer *optimizer, float rate) {
    static const float MOMENTUM = 0.9F;
    static const float MEMORY = 0.995F;
    static const float DECAY = 0.01F;
    float *weights = (float *)model;
    float *gradient = (float *)&optimizer->gradient;
    float *momentum = (float *)&optimizer->momentum;
    float *variance = (float *)&optimizer->variance;
    float steps = (float)++optimizer->steps;
    float stride = rate * sqrtf(1 - powf(MEMORY, steps)) / (1 - powf(MOMENTUM, steps));
    size_t shared = offsetof(Model, phases) / sizeof(float);
    for (size_t index = 0; index < sizeof *model / sizeof(float); index++) {
        // The floor keeps an unused weight's moments clear of slow subnormal numbers.
        float slope = gradient[index] + 1e-12F;
        momentum[index] += (1 - MOMENTUM) * (slope - momentum[index]);
        variance[index] += (1 - MEMORY) * (slope * slope - variance[index]);
        float weight = weights[index] * (1 - DECAY * rate) -
                       stride * momentum[index] / (sqrtf(variance[index]) + 1e-5F);
        float bound =
            index < shared ? MAX_ROW_WEIGHT >> ACCUMULATOR_BITS : MAX_WEIGHT >> WEIGHT_BITS;
        weights[index] = weight > bound ? bound : weight < -bound ? -bound : weight;
        gradient[index] = 0;
    }
}
