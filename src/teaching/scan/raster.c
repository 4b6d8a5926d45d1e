#include "teaching/scan/raster.h"

#include <math.h>
#include <stdlib.h>

enum { UNKNOWNS = 8 };

static void add_equation(double normal[UNKNOWNS][UNKNOWNS + 1], const double *equation) {
    for (int row = 0; row < UNKNOWNS; row++)
        for (int column = 0; column <= UNKNOWNS; column++)
            normal[row][column] += equation[row] * equation[column];
}

bool homography_fit(const Point *board, const Point *image, int count, Homography *homography) {
    double normal[UNKNOWNS][UNKNOWNS + 1] = {0};
    for (int i = 0; i < count; i++) {
        double u = board[i].x;
        double v = board[i].y;
        double x = image[i].x;
        double y = image[i].y;
        add_equation(normal, (double[]){u, v, 1, 0, 0, 0, -u * x, -v * x, x});
        add_equation(normal, (double[]){0, 0, 0, u, v, 1, -u * y, -v * y, y});
    }
    // Gauss-Jordan elimination. The normal matrix is positive definite, so it needs no pivoting.
    for (int pivot = 0; pivot < UNKNOWNS; pivot++) {
        if (!(normal[pivot][pivot] > 1e-6))
            return false;
        for (int row = 0; row < UNKNOWNS; row++) {
            double factor = row == pivot ? 0 : normal[row][pivot] / normal[pivot][pivot];
            for (int column = pivot; column <= UNKNOWNS; column++)
                normal[row][column] -= factor * normal[pivot][column];
        }
    }
    for (int i = 0; i < UNKNOWNS; i++)
        homography->coefficients[i] = normal[i][UNKNOWNS] / normal[i][i];
    return true;
}

Point homography_apply(const Homography *homography, float column, float row) {
    const double *c = homography->coefficients;
    double scale = 1 / (c[6] * column + c[7] * row + 1);
    return (Point){(float)((c[0] * column + c[1] * row + c[2]) * scale),
                   (float)((c[3] * column + c[4] * row + c[5]) * scale)};
}

static const uint8_t *get_pixel(const Raster *raster, int x, int y) {
    return &raster->pixels[((size_t)y * (size_t)raster->width + (size_t)x) * 4];
}

Raster raster_downscale(const Raster *source, int factor) {
    Raster small = {NULL, source->width / factor, source->height / factor};
    small.pixels = calloc((size_t)small.width * (size_t)small.height + 1, 4);
    uint8_t *target = small.pixels;
    for (int y = 0; target && y < small.height; y++) {
        for (int x = 0; x < small.width; x++, target += 4) {
            int sums[3] = {0};
            for (int row = 0; row < factor; row++) {
                const uint8_t *pixel = get_pixel(source, x * factor, y * factor + row);
                for (int column = 0; column < factor; column++, pixel += 4)
                    for (int channel = 0; channel < 3; channel++)
                        sums[channel] += pixel[channel];
            }
            for (int channel = 0; channel < 3; channel++)
                target[channel] = (uint8_t)(sums[channel] / (factor * factor));
        }
    }
    return small;
}

// A NaN gives 0.
static float clamp_coordinate(float value, int size) {
    return value > 0 ? (value < (float)(size - 1) ? value : (float)(size - 1)) : 0;
}

void raster_accumulate(const Raster *raster, Point point, float rgb[3]) {
    float x = clamp_coordinate(point.x - 0.5F, raster->width);
    float y = clamp_coordinate(point.y - 0.5F, raster->height);
    int left = (int)x;
    int top = (int)y;
    int right_offset = left + 1 < raster->width ? 4 : 0;
    const uint8_t *upper = get_pixel(raster, left, top);
    const uint8_t *lower = get_pixel(raster, left, top + (top + 1 < raster->height));
    x -= (float)left;
    y -= (float)top;
    for (int i = 0; i < 3; i++)
        rgb[i] += (1 - y) * ((1 - x) * (float)upper[i] + x * (float)upper[i + right_offset]) +
                  y * ((1 - x) * (float)lower[i] + x * (float)lower[i + right_offset]);
}
