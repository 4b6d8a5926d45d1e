// The network's forward pass, written once with vector extensions. A file includes this after
// defining VECTOR_BYTES, KERNEL_NAME, KERNEL_TARGET and four operations that compilers do not
// generate from plain loops: multiply_add, clamp16, pack_clamped and get_positive_lanes.

enum { LANES16 = VECTOR_BYTES / 2, LANES32 = VECTOR_BYTES / 4 };

// Vectors held in registers at once, half from each half of the accumulator.
enum { TILE = VECTOR_BYTES == 64 ? 16 : 8 };

#define KERNEL_INLINE static inline __attribute__((always_inline)) KERNEL_TARGET
#ifdef MAKHOS_SANITIZED
#define UNROLL // with a check on each unrolled access, clang takes minutes over this file
#else
#define UNROLL _Pragma("clang loop unroll(full)")
#endif

typedef struct {
    int added_count;
    int removed_count;
    const Vector16 *added[MAX_ACTIVE_INPUTS];
    const Vector16 *removed[MAX_ACTIVE_INPUTS];
} FeatureDelta;

KERNEL_INLINE int list_rows(const FeatureTransformer *transformer, uint64_t own, uint64_t enemy,
                            const Vector16 **rows) {
    int count = 0;
    while (own) {
        rows[count++] = (const Vector16 *)transformer->rows[pop_square(&own)];
    }
    while (enemy) {
        rows[count++] =
            (const Vector16 *)transformer->rows[NETWORK_INPUTS / 2 + pop_square(&enemy)];
    }
    return count;
}

KERNEL_INLINE int get_tile_offset(int start, int index) {
    return start + index / 2 + index % 2 * (NETWORK_PRODUCTS / LANES16);
}

// Works a tile at a time, so that each sum is loaded and stored once however many rows changed.
KERNEL_INLINE void update_and_multiply(Vector16 *sums, const FeatureDelta *changes,
                                       Vector16 *products) {
    for (int start = 0; start < NETWORK_PRODUCTS / LANES16; start += TILE / 2) {
        Vector16 tile[TILE];
        UNROLL for (int index = 0; index < TILE; index++) {
            tile[index] = sums[get_tile_offset(start, index)];
        }
        for (int row = 0; row < changes->added_count; row++) {
            UNROLL for (int index = 0; index < TILE; index++) {
                tile[index] += changes->added[row][get_tile_offset(start, index)];
            }
        }
        for (int row = 0; row < changes->removed_count; row++) {
            UNROLL for (int index = 0; index < TILE; index++) {
                tile[index] -= changes->removed[row][get_tile_offset(start, index)];
            }
        }
        UNROLL for (int index = 0; index < TILE; index++) {
            sums[get_tile_offset(start, index)] = tile[index];
            tile[index] = clamp16(tile[index], (1 << ACCUMULATOR_BITS) - 1);
        }
        UNROLL for (int index = 0; index < TILE; index += 2) {
            Unsigned16 product = (Unsigned16)tile[index] * (Unsigned16)tile[index + 1];
            products[start + index / 2] =
                (Vector16)(product >> (2 * ACCUMULATOR_BITS - ACTIVATION_BITS));
        }
    }
}

KERNEL_INLINE void add_pair(Vector32 *sums, int vectors, const Vector16 *inputs,
                            const int16_t *weights, int pair) {
    Vector16 repeated = (Vector16)((Vector32){0} + ((const Pair *)inputs)[pair]);
    const Vector16 *columns = (const Vector16 *)weights + (size_t)pair * vectors;
    UNROLL for (int index = 0; index < vectors; index++) {
        sums[index] += multiply_add(repeated, columns[index]);
    }
}

// One bit for each of 64 pairs of inputs: whether either is above zero.
KERNEL_INLINE uint64_t find_nonzero_pairs(const Vector16 *inputs) {
    uint64_t nonzero = 0;
    UNROLL for (int index = 0; index < 64 / LANES32; index++) {
        nonzero |= (uint64_t)get_positive_lanes((Vector32)inputs[index]) << (index * LANES32);
    }
    return nonzero;
}

// A dense layer with a clipped ReLU.
KERNEL_INLINE void apply_layer(const Vector16 *inputs, int input_count, const int16_t *weights,
                               const int32_t *bias, Vector16 *outputs, int output_count) {
    int vectors = output_count / LANES32;
    Vector32 sums[NETWORK_SECOND / LANES32] = {0};
    UNROLL for (int index = 0; index < vectors; index++) {
        sums[index] = ((const Vector32 *)bias)[index];
    }
    // Most products are zero, so the wide layer is a sparse multiplication.
    int pair = 0;
    UNROLL for (; pair + 64 <= input_count / 2; pair += 64) {
        for (uint64_t nonzero = find_nonzero_pairs(&inputs[pair / LANES32]); nonzero;) {
            add_pair(sums, vectors, inputs, weights, pair + pop_square(&nonzero));
        }
    }
    for (; pair < input_count / 2; pair++) {
        add_pair(sums, vectors, inputs, weights, pair);
    }
    UNROLL for (int index = 0; index < vectors; index += 2) {
        Vector16 packed = pack_clamped(sums[index] >> WEIGHT_BITS, sums[index + 1] >> WEIGHT_BITS);
        outputs[index / 2] = clamp16(packed, 1 << ACTIVATION_BITS);
    }
}

KERNEL_TARGET int KERNEL_NAME(const BucketWeights *weights, Accumulator *accumulator,
                              const uint64_t inputs[2]) {
    const LayerStack *layers = &weights->layers;
    // Step 1. Diff against the last inputs evaluated, which are usually close. This needs no
    // accumulator stack, and no work for nodes that are never evaluated.
    const uint64_t *old = accumulator->inputs;
    FeatureDelta changes;
    changes.added_count =
        list_rows(&weights->transformer, inputs[0] & ~old[0], inputs[1] & ~old[1], changes.added);
    changes.removed_count =
        list_rows(&weights->transformer, old[0] & ~inputs[0], old[1] & ~inputs[1], changes.removed);
    accumulator->inputs[0] = inputs[0];
    accumulator->inputs[1] = inputs[1];

    Vector16 products[NETWORK_PRODUCTS / LANES16];
    Vector16 first[(NETWORK_FIRST + LANES16 - 1) / LANES16];
    Vector16 second[NETWORK_SECOND / LANES16];
    // Step 2. Update the accumulator and multiply its halves, which models pairs of pieces.
    update_and_multiply((Vector16 *)accumulator->sums, &changes, products);
    // Step 3. The two dense layers, then the output.
    apply_layer(products, NETWORK_PRODUCTS, layers->first, layers->first_bias, first,
                NETWORK_FIRST);
    apply_layer(first, NETWORK_FIRST, layers->second, layers->second_bias, second, NETWORK_SECOND);

    Vector32 sums = {0};
    UNROLL for (int index = 0; index < NETWORK_SECOND / LANES16; index++) {
        sums += multiply_add(second[index], ((const Vector16 *)layers->output)[index]);
    }
    int total = layers->output_bias;
    UNROLL for (int lane = 0; lane < LANES32; lane++) {
        total += sums[lane];
    }
    return total;
}
