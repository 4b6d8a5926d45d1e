// Reads and validates a network file. network.h describes the format.
#include "base/bytes.h"
#include "engine/nnue/network.h"

#include <stdlib.h>
#include <string.h>

enum { V1_BUCKETS = 4, MAX_PIECE_VALUE = 4000 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "data files are read in place");
_Static_assert(sizeof(LayerStack) % 64 == 0, "each bucket must be aligned for vector loads");

static bool are_weights_bounded(const int16_t *values, int count, int bound) {
    bool is_bounded = true;
    for (int index = 0; index < count; index++) {
        is_bounded &= abs(values[index]) <= bound;
    }
    return is_bounded;
}

static bool are_biases_bounded(const int32_t *values, int count, int bound) {
    bool is_bounded = true;
    for (int index = 0; index < count; index++) {
        is_bounded &= values[index] >= -bound && values[index] <= bound;
    }
    return is_bounded;
}

static bool is_bucket_bounded(const BucketWeights *weights) {
    const FeatureTransformer *transformer = &weights->transformer;
    const LayerStack *layers = &weights->layers;
    bool is_bounded = are_weights_bounded(transformer->bias, NETWORK_WIDTH, MAX_ROW_WEIGHT);
    for (int row = 0; row < NETWORK_INPUTS; row++) {
        is_bounded &= are_weights_bounded(transformer->rows[row], NETWORK_WIDTH, MAX_ROW_WEIGHT);
    }
    return is_bounded &&
           are_weights_bounded(layers->first, NETWORK_PRODUCTS * NETWORK_FIRST, MAX_WEIGHT) &&
           are_weights_bounded(layers->second, NETWORK_FIRST * NETWORK_SECOND, MAX_WEIGHT) &&
           are_weights_bounded(layers->output, NETWORK_SECOND, MAX_WEIGHT) &&
           are_biases_bounded(layers->first_bias, NETWORK_FIRST, MAX_BIAS) &&
           are_biases_bounded(layers->second_bias, NETWORK_SECOND, MAX_BIAS) &&
           are_biases_bounded(&layers->output_bias, 1, MAX_BIAS) &&
           are_biases_bounded(&layers->man_value, 1, MAX_PIECE_VALUE) &&
           are_biases_bounded(&layers->king_value, 1, MAX_PIECE_VALUE);
}

static bool is_network_bounded(const Network *network) {
    bool is_bounded = true;
    for (int index = 0; index < MATERIAL_CLASSES; index++) {
        is_bounded &= network->bucket_map[index] < network->bucket_count;
    }
    for (int bucket = 0; bucket < network->bucket_count; bucket++) {
        is_bounded &= is_bucket_bounded(&network->buckets[bucket]);
    }
    return is_bounded;
}

// Returns 0 if the header's version and size match no supported format.
static int count_buckets(const NetworkHeader *header) {
    if (header->version == 1) {
        size_t expected_size = sizeof(FeatureTransformer) + V1_BUCKETS * sizeof(LayerStack);
        return header->size == expected_size ? V1_BUCKETS : 0;
    }
    size_t count = header->size / sizeof(BucketWeights);
    bool is_valid = header->version == 2 && count <= MAX_BUCKETS &&
                    header->size == MATERIAL_CLASSES + count * sizeof(BucketWeights);
    return is_valid ? (int)count : 0;
}

// Returns NULL if the file is intact and is for `rules`, else an error message.
static const char *read_header(Rules rules, const uint8_t *bytes, size_t size,
                               NetworkHeader *header) {
    if (size < sizeof *header || memcmp(bytes, "MKNN", sizeof header->magic) != 0) {
        return "not a Makhos network";
    }
    memcpy(header, bytes, sizeof *header);
    if (count_buckets(header) == 0) {
        return "the network is for another version of Makhos";
    }
    if (header->rules != rules) {
        return "the network is for another rule set";
    }
    if (size - sizeof *header != header->size) {
        return "the network is damaged: wrong length";
    }
    if (crc32_of(bytes + sizeof *header, header->size) != header->checksum) {
        return "the network is damaged: wrong checksum";
    }
    return NULL;
}

// Gives each of the four layer stacks a copy of the shared feature transformer.
static void read_v1_payload(Rules rules, const uint8_t *payload, Network *network) {
    for (size_t bucket = 0; bucket < V1_BUCKETS; bucket++) {
        BucketWeights *weights = &network->buckets[bucket];
        memcpy(&weights->transformer, payload, sizeof weights->transformer);
        memcpy(&weights->layers,
               payload + sizeof weights->transformer + bucket * sizeof(LayerStack),
               sizeof weights->layers);
    }
    for (int index = 0; index < MATERIAL_CLASSES; index++) {
        int bucket = (index % PIECE_COUNT_LIMIT - 1) * V1_BUCKETS / (2 * rule_set(rules)->men);
        network->bucket_map[index] = (uint8_t)(bucket < V1_BUCKETS ? bucket : V1_BUCKETS - 1);
    }
}

Network *network_load(Rules rules, const void *bytes, size_t size, const char **error) {
    NetworkHeader header;
    *error = read_header(rules, bytes, size, &header);
    if (*error) {
        return NULL;
    }
    int bucket_count = count_buckets(&header);
    size_t weights_size = (size_t)bucket_count * sizeof(BucketWeights);
    Network *network = aligned_alloc(_Alignof(Network), sizeof *network + weights_size);
    if (!network) {
        *error = "out of memory";
        return NULL;
    }
    NetworkKernel *kernels[MAX_KERNELS];
    network->kernel = kernels[network_list_kernels(kernels) - 1];
    network->checksum = header.checksum;
    network->bucket_count = bucket_count;
    const uint8_t *payload = (const uint8_t *)bytes + sizeof header;
    if (header.version == 1) {
        read_v1_payload(rules, payload, network);
    } else {
        memcpy(network->bucket_map, payload, MATERIAL_CLASSES);
        memcpy(network->buckets, payload + MATERIAL_CLASSES, weights_size);
    }
    if (!is_network_bounded(network)) {
        *error = "the network's weights are out of range";
        network_destroy(network);
        return NULL;
    }
    return network;
}

void network_destroy(Network *network) {
    aligned_free(network);
}
