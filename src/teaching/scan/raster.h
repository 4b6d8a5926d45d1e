// RGBA pixels, and sampling them through a perspective transform.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Four bytes a pixel, row by row. The alpha byte is ignored.
typedef struct {
    uint8_t *pixels;
    int width;
    int height;
} Raster;

typedef struct {
    float x;
    float y;
} Point;

// Maps board coordinates, in squares from the top-left corner, to pixel coordinates.
typedef struct {
    double coefficients[8];
} Homography;

// The least-squares fit to `count` pairs. Returns false if they are degenerate.
bool homography_fit(const Point *board, const Point *image, int count, Homography *homography);
Point homography_apply(const Homography *homography, float column, float row);

// Averages blocks of `factor` by `factor` pixels. The caller frees the pixels, NULL if out of
// memory.
Raster raster_downscale(const Raster *source, int factor);

// Adds the bilinear sample at `point`, clamped to the edges, to `rgb`.
void raster_accumulate(const Raster *raster, Point point, float rgb[3]);
