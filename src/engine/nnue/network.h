// The NNUE evaluation: its architecture, number formats and file format.
//
// A network is a set of buckets, and a position's piece count and kings select one. In a bucket,
// each active input adds a row to the accumulator, whose two halves are clipped to 0..1 and
// multiplied pairwise. Two small dense layers follow, and the output is added to a material count.
#pragma once

#include "engine/nnue/inputs.h"

#include <stddef.h>

enum {
    NETWORK_WIDTH = 512,
    NETWORK_PRODUCTS = NETWORK_WIDTH / 2,
    NETWORK_FIRST = 16,
    NETWORK_SECOND = 32,
    MAX_BUCKETS = 16,
};

// Fixed point: the number of fractional bits in each kind of value.
enum {
    ACCUMULATOR_BITS = 8, // clipped just below 1, so that a product fits 16 bits
    ACTIVATION_BITS = 10,
    WEIGHT_BITS = 10,
};

// These bounds rule out integer overflow in the forward pass. network_load enforces them.
enum { MAX_ROW_WEIGHT = 3 << ACCUMULATOR_BITS, MAX_WEIGHT = 6 << WEIGHT_BITS, MAX_BIAS = 1 << 26 };

// The network's output is the logit of winning. One logit is this many EVAL units.
enum { EVAL_PER_LOGIT = 160 };

typedef struct {
    int16_t rows[NETWORK_INPUTS][NETWORK_WIDTH];
    int16_t bias[NETWORK_WIDTH];
} FeatureTransformer;

// Dense weights are stored as [input pair][output][2], the operand order of a multiply-add.
typedef struct {
    int16_t first[NETWORK_PRODUCTS * NETWORK_FIRST];
    int16_t second[NETWORK_FIRST * NETWORK_SECOND];
    int16_t output[NETWORK_SECOND];
    int32_t first_bias[NETWORK_FIRST];
    int32_t second_bias[NETWORK_SECOND];
    int32_t output_bias;
    int32_t man_value; // in EVAL units
    int32_t king_value;
    int32_t padding[13]; // to a cache line
} LayerStack;

typedef struct {
    FeatureTransformer transformer;
    LayerStack layers;
} BucketWeights;

// The bias plus the rows of the inputs that were last evaluated.
typedef struct {
    _Alignas(64) int16_t sums[NETWORK_WIDTH];
    uint64_t inputs[2]; // one bit a row
} Accumulator;

// One accumulator for each bucket and side to move, so that consecutive inputs differ little.
typedef struct {
    Accumulator entries[MAX_BUCKETS][2];
} AccumulatorCache;

// Updates `accumulator` to `inputs` and runs the forward pass. Returns the output with
// ACTIVATION_BITS + WEIGHT_BITS fractional bits.
typedef int NetworkKernel(const BucketWeights *weights, Accumulator *accumulator,
                          const uint64_t inputs[2]);

typedef struct Network {
    NetworkKernel *kernel;
    uint32_t checksum;
    int bucket_count;
    uint8_t bucket_map[MATERIAL_CLASSES]; // the bucket for each get_material_class
    _Alignas(64) BucketWeights buckets[];
} Network;

// A file is this header and a little-endian payload of `size` bytes, whose CRC-32 is `checksum`.
//   Version 2: the bucket map, then one BucketWeights for each bucket.
//   Version 1: one FeatureTransformer, then four LayerStacks, each for a quarter of the piece
//   counts.
typedef struct {
    char magic[4];
    uint16_t version;
    uint16_t rules;
    uint32_t size;
    uint32_t checksum;
} NetworkHeader;

// Copies the weights out of `bytes`. On failure returns NULL and sets `error`.
Network *network_load(Rules rules, const void *bytes, size_t size, const char **error);
void network_destroy(Network *network);

void accumulator_cache_reset(AccumulatorCache *cache, const Network *network);

// Returns the value for the side to move, in EVAL units.
int network_evaluate(const Network *network, AccumulatorCache *cache, const Position *position);

// Lists the kernels that this processor can run, the fastest last, and returns their count. All
// give identical results.
enum { MAX_KERNELS = 4 };
int network_list_kernels(NetworkKernel *kernels[MAX_KERNELS]);

NetworkKernel network_kernel_scalar, network_kernel_sse2, network_kernel_avx2,
    network_kernel_avx512, network_kernel_neon, network_kernel_wasm;
