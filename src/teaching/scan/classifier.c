#include "teaching/scan/classifier.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The side of a crop, in squares. A stacked king overflows its square.
static const float CROP_SPAN = 1.125F;
static const char HEADER[8] = {'M', 'K', 'S', 'C', 1};

enum { LAYER_COUNT = 6, MAX_ACTIVATIONS = 16 * 16 * 16, MAX_SUBSAMPLES = 3 };

typedef struct {
    int kernel;
    int stride;
    int padding;
    int inputs;
    int outputs;
} LayerShape;

static const LayerShape SHAPES[LAYER_COUNT] = {{3, 2, 1, 3, 16},  {3, 2, 1, 16, 32},
                                               {3, 1, 1, 32, 32}, {3, 2, 1, 32, 48},
                                               {4, 1, 0, 48, 48}, {1, 1, 0, 48, 6}};

struct Classifier {
    // A layer's biases, then its weights by kernel row, kernel column, input and output.
    const float *layers[LAYER_COUNT];
    float values[];
};

static size_t count_weights(const LayerShape *shape) {
    return (size_t)shape->kernel * (size_t)shape->kernel * (size_t)shape->inputs *
           (size_t)shape->outputs;
}

Classifier *classifier_load(Bytes file) {
    size_t expected_size = sizeof HEADER;
    for (const LayerShape *shape = SHAPES; shape < SHAPES + LAYER_COUNT; shape++)
        expected_size += 2 * sizeof(float) * (size_t)shape->outputs + count_weights(shape);
    if (file.size != expected_size || memcmp(file.data, HEADER, sizeof HEADER) != 0)
        return NULL;
    Classifier *classifier = malloc(sizeof *classifier + file.size * sizeof(float));
    if (!classifier)
        return NULL;
    const int8_t *cursor = (const int8_t *)file.data + sizeof HEADER;
    float *value = classifier->values;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        size_t outputs = (size_t)SHAPES[layer].outputs;
        const int8_t *scales = cursor;
        classifier->layers[layer] =
            memcpy(value, cursor + outputs * sizeof(float), outputs * sizeof(float));
        cursor += 2 * outputs * sizeof(float);
        value += outputs;
        for (size_t i = 0; i < count_weights(&SHAPES[layer]); i++) {
            float scale;
            memcpy(&scale, scales + i % outputs * sizeof scale, sizeof scale);
            *value++ = scale * (float)*cursor++;
        }
    }
    return classifier;
}

static void add_tap(float *restrict sums, const float *restrict inputs,
                    const float *restrict weights, const LayerShape *shape) {
    for (int input = 0; input < shape->inputs; input++, weights += shape->outputs)
        if (inputs[input] != 0)
            for (int output = 0; output < shape->outputs; output++)
                sums[output] += inputs[input] * weights[output];
}

// Reads `size` by `size` pixels of channels, and returns the size of the output.
static int convolve(const LayerShape *shape, const float *parameters, const float *input, int size,
                    float *output) {
    size_t outputs = (size_t)shape->outputs;
    int output_size = (size + 2 * shape->padding - shape->kernel) / shape->stride + 1;
    for (int pixel = 0; pixel < output_size * output_size; pixel++, output += outputs) {
        memcpy(output, parameters, outputs * sizeof *output);
        const float *weights = parameters + outputs;
        for (int tap = 0; tap < shape->kernel * shape->kernel; tap++) {
            int y = pixel / output_size * shape->stride + tap / shape->kernel - shape->padding;
            int x = pixel % output_size * shape->stride + tap % shape->kernel - shape->padding;
            if (x >= 0 && x < size && y >= 0 && y < size)
                add_tap(output, input + (size_t)(y * size + x) * (size_t)shape->inputs, weights,
                        shape);
            weights += (size_t)shape->inputs * outputs;
        }
    }
    return output_size;
}

// Each pixel of the crop averages enough samples to cover the source's pixels.
static void crop_square(const Raster *raster, const Homography *homography, int row, int column,
                        SquareReading *reading) {
    Point left = homography_apply(homography, (float)column, (float)row);
    Point right = homography_apply(homography, (float)column + 1, (float)row);
    float ratio = hypotf(right.x - left.x, right.y - left.y) * CROP_SPAN / CROP_PIXELS;
    int subsamples = ratio < MAX_SUBSAMPLES - 1 ? 1 + (int)ratio : MAX_SUBSAMPLES;
    int count = CROP_PIXELS * subsamples;
    memset(reading->crop, 0, sizeof reading->crop);
    for (int y = 0; y < count; y++) {
        for (int x = 0; x < count; x++) {
            float u = (float)column + 0.5F + (((float)x + 0.5F) / (float)count - 0.5F) * CROP_SPAN;
            float v = (float)row + 0.5F + (((float)y + 0.5F) / (float)count - 0.5F) * CROP_SPAN;
            raster_accumulate(raster, homography_apply(homography, u, v),
                              reading->crop[y / subsamples][x / subsamples]);
        }
    }
    float *values = (float *)reading->crop;
    for (size_t i = 0; i < sizeof reading->crop / sizeof *values; i++)
        values[i] = values[i] / (float)(128 * subsamples * subsamples) - 1;
}

void classify_square(const Classifier *classifier, const Raster *raster,
                     const Homography *homography, int row, int column, SquareReading *reading) {
    crop_square(raster, homography, row, column, reading);
    float buffers[2][MAX_ACTIVATIONS] = {0};
    const float *input = (const float *)reading->crop;
    int size = CROP_PIXELS;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        float *output = buffers[layer % 2];
        size = convolve(&SHAPES[layer], classifier->layers[layer], input, size, output);
        for (int i = 0; layer + 1 < LAYER_COUNT && i < size * size * SHAPES[layer].outputs; i++)
            output[i] = output[i] > 0 ? output[i] : 0;
        input = output;
    }
    memcpy(reading->logits, input, sizeof reading->logits);
    memcpy(reading->color, input + SQUARE_CLASSES, sizeof reading->color);
}
