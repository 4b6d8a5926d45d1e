#include "engine/nnue/network.h"

#include <string.h>

int network_list_kernels(NetworkKernel *kernels[MAX_KERNELS]) {
    int count = 0;
    kernels[count++] = network_kernel_scalar;
#if defined(__x86_64__)
    kernels[count++] = network_kernel_sse2;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")) {
        kernels[count++] = network_kernel_avx2;
    }
    // Processors from before VBMI2 lower their clock frequency for 512-bit vectors.
    if (__builtin_cpu_supports("avx512vbmi2")) {
        kernels[count++] = network_kernel_avx512;
    }
#elif defined(__aarch64__)
    kernels[count++] = network_kernel_neon;
#elif defined(__wasm_simd128__)
    kernels[count++] = network_kernel_wasm;
#endif
    return count;
}

void accumulator_cache_reset(AccumulatorCache *cache, const Network *network) {
    for (int bucket = 0; bucket < network->bucket_count; bucket++) {
        for (int side = BLACK; side <= RED; side++) {
            Accumulator *accumulator = &cache->entries[bucket][side];
            memcpy(accumulator->sums, network->buckets[bucket].transformer.bias,
                   sizeof accumulator->sums);
            accumulator->inputs[0] = accumulator->inputs[1] = 0;
        }
    }
}

int network_evaluate(const Network *network, AccumulatorCache *cache, const Position *position) {
    int bucket = network->bucket_map[get_material_class(position)];
    const BucketWeights *weights = &network->buckets[bucket];
    uint64_t inputs[2];
    encode_inputs(position, inputs);
    int men = count_piece_lead(position, ~position->kings);
    int kings = count_piece_lead(position, position->kings);
    int64_t output = network->kernel(weights, &cache->entries[bucket][position->turn], inputs);
    return men * weights->layers.man_value + kings * weights->layers.king_value +
           (int)(output * EVAL_PER_LOGIT / (1 << (ACTIVATION_BITS + WEIGHT_BITS)));
}
