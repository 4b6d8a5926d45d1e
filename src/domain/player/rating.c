// The steps and the Greek names are those of Mark Glickman's "Example of the Glicko-2 system".
#include "domain/player/rating.h"

#include <math.h>

static const double SCALE = 173.7178;
static const double TAU = 0.5;
static const double TOLERANCE = 1e-6;
static const double PI = 3.14159265358979323846;

typedef struct {
    double surprise; // delta squared, less the spread
    double spread;   // phi squared plus v
    double log_variance;
} VolatilityInputs;

// Zero where exp(x) is the likeliest square of the new volatility.
static double evaluate_volatility_function(const VolatilityInputs *inputs, double x) {
    double variance = exp(x);
    return variance * (inputs->surprise - variance) / (2 * pow(inputs->spread + variance, 2)) -
           (x - inputs->log_variance) / (TAU * TAU);
}

// Brackets the root, then converges by the Illinois method.
static double compute_volatility(const VolatilityInputs *inputs) {
    double a = inputs->log_variance;
    double b = inputs->surprise > 0 ? log(inputs->surprise) : a - TAU;
    while (inputs->surprise <= 0 && evaluate_volatility_function(inputs, b) < 0)
        b -= TAU;
    double at_a = evaluate_volatility_function(inputs, a);
    double at_b = evaluate_volatility_function(inputs, b);
    while (fabs(b - a) > TOLERANCE) {
        double c = a + (a - b) * at_a / (at_b - at_a);
        double at_c = evaluate_volatility_function(inputs, c);
        if (at_c * at_b <= 0) {
            a = b;
            at_a = at_b;
        } else {
            at_a /= 2;
        }
        b = c;
        at_b = at_c;
    }
    return exp(a / 2);
}

Rating rating_after(Rating before, const RatedGame *games, int count) {
    double information = 0; // 1 / v
    double gain = 0;        // delta / v
    for (const RatedGame *game = games; game < games + count; game++) {
        double weight = 1 / sqrt(1 + 3 * pow(game->opponent.deviation / SCALE / PI, 2));
        double expected = 1 / (1 + exp(weight * (game->opponent.rating - before.rating) / SCALE));
        information += weight * weight * expected * (1 - expected);
        gain += weight * (game->score - expected);
    }
    double phi_squared = pow(before.deviation / SCALE, 2);
    double spread = phi_squared + 1 / information;
    double sigma = compute_volatility(&(VolatilityInputs){pow(gain / information, 2) - spread,
                                                          spread, 2 * log(before.volatility)});
    phi_squared = 1 / (1 / (phi_squared + sigma * sigma) + information);
    return (Rating){before.rating + SCALE * phi_squared * gain,
                    fmin(SCALE * sqrt(phi_squared), FIRST_RATING.deviation), sigma};
}

Rating rating_aged(Rating rating, int64_t away_ms) {
    int64_t days = away_ms > 0 ? away_ms / RATING_DAY_MS : 0;
    double grown = hypot(rating.deviation, SCALE * rating.volatility * sqrt((double)days));
    rating.deviation = fmin(grown, FIRST_RATING.deviation);
    return rating;
}
