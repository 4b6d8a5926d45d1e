#include "engine/nnue/network.h"
#include "platform/assets/assets.h"
#include "platform/os/files.h"
#include "support/positions.h"

#include <stdlib.h>
#include <string.h>

static const Network *get_embedded_network(Rules rules) {
    const Network *network = embedded_engine_data(rules)->network;
    assert_non_null(network);
    return network;
}

// The vector kernels update their accumulators incrementally; the scalar one starts from the bias.
static void assert_kernels_agree(const Network *network, Rules rules) {
    NetworkKernel *kernels[MAX_KERNELS];
    static AccumulatorCache caches[MAX_KERNELS];
    int count = network_list_kernels(kernels);
    for (int kernel = 0; kernel < count; kernel++) {
        accumulator_cache_reset(&caches[kernel], network);
    }
    Random random = {6};
    for (int trial = 0; trial < 500; trial++) {
        Position position = scattered_position(rules, &random);
        int bucket = network->bucket_map[get_material_class(&position)];
        const BucketWeights *weights = &network->buckets[bucket];
        uint64_t inputs[2];
        encode_inputs(&position, inputs);
        Accumulator empty = {0};
        memcpy(empty.sums, weights->transformer.bias, sizeof empty.sums);
        int expected = kernels[0](weights, &empty, inputs);
        for (int kernel = 0; kernel < count; kernel++) {
            Accumulator *accumulator = &caches[kernel].entries[bucket][position.turn];
            assert_int_equal(kernels[kernel](weights, accumulator, inputs), expected);
        }
    }
}

static void every_kernel_gives_the_same_value(void **state) {
    (void)state;
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        assert_kernels_agree(get_embedded_network((Rules)rules), (Rules)rules);
    }
}

static void no_sum_overflows_at_the_largest_weights(void **state) {
    (void)state;
    Network *network = aligned_alloc(_Alignof(Network), sizeof *network + sizeof(BucketWeights));
    memset(network, 0, sizeof *network + sizeof(BucketWeights));
    network->bucket_count = 1;
    FeatureTransformer *transformer = &network->buckets[0].transformer;
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        transformer->bias[unit] = MAX_ROW_WEIGHT;
        for (int input = 0; input < NETWORK_INPUTS; input++) {
            transformer->rows[input][unit] = MAX_ROW_WEIGHT;
        }
    }
    LayerStack *layers = &network->buckets[0].layers;
    for (int weight = 0; weight < NETWORK_PRODUCTS * NETWORK_FIRST; weight++) {
        layers->first[weight] = MAX_WEIGHT;
        layers->first_bias[weight % NETWORK_FIRST] = MAX_BIAS;
        layers->second[weight % (NETWORK_FIRST * NETWORK_SECOND)] = MAX_WEIGHT;
        layers->output[weight % NETWORK_SECOND] = MAX_WEIGHT;
    }
    assert_kernels_agree(network, RULES_AMERICAN);
    network_destroy(network);
}

static void both_colors_are_evaluated_alike_and_a_man_counts(void **state) {
    (void)state;
    Random random = {7};
    for (int index = 0; index < RULES_COUNT; index++) {
        const Network *network = get_embedded_network((Rules)index);
        AccumulatorCache accumulator;
        accumulator_cache_reset(&accumulator, network);
        for (int trial = 0; trial < 200; trial++) {
            Position position = scattered_position((Rules)index, &random);
            Position swapped = position_swapped(&position);
            assert_int_equal(network_evaluate(network, &accumulator, &position),
                             network_evaluate(network, &accumulator, &swapped));
        }
        Position start = position_start((Rules)index);
        assert_true(abs(network_evaluate(network, &accumulator, &start)) < EVAL_MAN / 4);
        pop_square(&start.pieces[RED]);
        assert_in_range(network_evaluate(network, &accumulator, &start), EVAL_MAN / 2,
                        2 * EVAL_MAN);
    }
}

// The expected hash is of the values with which the file gave the bench count of its release.
static void a_version_1_file_evaluates_as_it_did(void **state) {
    (void)state;
    Bytes file;
    assert_true(file_load("tests/fixtures/network-v1.bin", &file));
    const char *error = NULL;
    Network *network = network_load(RULES_AMERICAN, file.data, file.size, &error);
    assert_null(error);
    AccumulatorCache cache;
    accumulator_cache_reset(&cache, network);
    Random random = {8};
    uint32_t hash = 0;
    for (int trial = 0; trial < 500; trial++) {
        Position position = scattered_position(RULES_AMERICAN, &random);
        hash = hash * 31 + (uint32_t)network_evaluate(network, &cache, &position);
    }
    assert_int_equal(hash, 0x16db431d);
    network_destroy(network);
    file_unload(file);
}

// Returns the error from loading a version 2 file of zero weights.
static const char *load_version_2(uint32_t bucket_count, uint8_t last_mapped_bucket) {
    uint32_t size = MATERIAL_CLASSES + bucket_count * (uint32_t)sizeof(BucketWeights);
    uint8_t *file = calloc(1, sizeof(NetworkHeader) + size);
    uint8_t *payload = file + sizeof(NetworkHeader);
    payload[MATERIAL_CLASSES - 1] = last_mapped_bucket;
    NetworkHeader header = {{'M', 'K', 'N', 'N'}, 2, RULES_THAI, size, crc32_of(payload, size)};
    memcpy(file, &header, sizeof header);
    const char *error = NULL;
    network_destroy(network_load(RULES_THAI, file, sizeof header + size, &error));
    free(file);
    return error;
}

static void a_bucket_map_must_stay_within_the_buckets(void **state) {
    (void)state;
    assert_null(load_version_2(1, 0));
    assert_null(load_version_2(MAX_BUCKETS, MAX_BUCKETS - 1));
    assert_non_null(load_version_2(0, 0));
    assert_non_null(load_version_2(2, 2));
    assert_non_null(load_version_2(MAX_BUCKETS + 1, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_same_value),
        cmocka_unit_test(no_sum_overflows_at_the_largest_weights),
        cmocka_unit_test(both_colors_are_evaluated_alike_and_a_man_counts),
        cmocka_unit_test(a_version_1_file_evaluates_as_it_did),
        cmocka_unit_test(a_bucket_map_must_stay_within_the_buckets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
