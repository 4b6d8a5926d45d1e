// The network of engine/nnue/network.h in floating point, for training.
#pragma once

#include "apps/lab/training/files.h"
#include "engine/nnue/network.h"

enum { NETWORK_PHASES = 4 };

// The payload of a version 1 network file.
typedef struct {
    FeatureTransformer transformer;
    LayerStack phases[NETWORK_PHASES];
} NetworkWeights;

static inline int network_phase(const Position *position) {
    return (position_piece_count(position) - 1) * NETWORK_PHASES /
           (2 * position_rule_set(position)->men);
}

typedef struct {
    float first[NETWORK_FIRST][NETWORK_PRODUCTS];
    float second[NETWORK_FIRST][NETWORK_SECOND];
    float output[NETWORK_SECOND];
    float first_bias[NETWORK_FIRST];
    float second_bias[NETWORK_SECOND];
    float output_bias;
    float man_value; // in log-odds
    float king_value;
    float padding[13];
} PhaseModel;

// The first layer is stored in strips of this many units.
enum { STRIP = 64 };

// Also the shape of its gradient and of the optimizer's moments.
typedef struct {
    _Alignas(64) float rows[NETWORK_WIDTH / STRIP][NETWORK_INPUTS][STRIP];
    float bias[NETWORK_WIDTH / STRIP][STRIP];
    PhaseModel phases[NETWORK_PHASES];
} Model;

void model_randomize(Model *model, uint64_t seed);

// Rounds to the engine's format, and back.
void model_export(const Model *model, NetworkWeights *weights);
void model_import(Model *model, const NetworkWeights *weights);

typedef struct {
    Rules rules;
    float followed_share; // of the goal; the rest is the search's score
    const Sample *samples;
    size_t count;
} Batch;

// Returns the sum of squared errors in expected result. Adds the gradient of the cross-entropy,
// unless gradient is NULL.
double model_measure(const Model *model, const Batch *batch, Model *gradient);

typedef struct {
    Model gradient;
    Model momentum;
    Model variance;
    int steps;
} Optimizer;

// One step of AdamW, which clears the gradient.
void model_step(Model *model, Optimizer *optimizer, float rate);
