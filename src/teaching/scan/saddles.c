#include "teaching/scan/saddles.h"

#include <stdlib.h>
#include <string.h>

enum {
    MIN_CONTRAST = 6, // in gray levels
    GAP = 1,          // pixels between a point and its quadrants, which skips grid lines
};

// Replaces each value by the sum of the `radius` values from it, `stride` apart.
static void sum_windows(int16_t *values, size_t count, size_t stride, int radius) {
    for (size_t i = 0; i + (size_t)(radius - 1) * stride < count; i++) {
        int sum = 0;
        for (int step = 0; step < radius; step++)
            sum += values[i + (size_t)step * stride];
        values[i] = (int16_t)sum;
    }
}

// The margin by which one diagonal's quadrants are both lighter than the other's. It is 0 at an
// edge, a single corner or a spot.
static int get_response(int top_left, int top_right, int bottom_left, int bottom_right) {
    int main_min = top_left < bottom_right ? top_left : bottom_right;
    int main_max = top_left + bottom_right - main_min;
    int cross_min = top_right < bottom_left ? top_right : bottom_left;
    int cross_max = top_right + bottom_left - cross_min;
    return main_min > cross_max ? main_min - cross_max
                                : (cross_min > main_max ? main_max - cross_min : 0);
}

// Returns false if the response at (x, y) is not the extreme of its neighborhood. Otherwise sets
// `centroid`, which has sub-pixel precision even on a plateau.
static bool find_peak(const int16_t *responses, int width, int x, int y, int reach,
                      Point *centroid) {
    int peak = responses[y * width + x];
    Point sum = {0};
    float total = 0;
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            int value = responses[(y + dy) * width + x + dx] * (peak < 0 ? -1 : 1);
            if (value > abs(peak) || (value == abs(peak) && dy * width + dx < 0))
                return false;
            float weight = value * 2 > abs(peak) ? (float)(value * 2 - abs(peak)) : 0;
            sum.x += weight * (float)dx;
            sum.y += weight * (float)dy;
            total += weight;
        }
    }
    *centroid = (Point){(float)x + sum.x / total, (float)y + sum.y / total};
    return true;
}

static int insert_saddle(Saddle *saddles, int count, Saddle saddle) {
    int index = count;
    while (index > 0 && abs(saddles[index - 1].response) < abs(saddle.response))
        index--;
    if (index == MAX_SADDLES)
        return count;
    count += count < MAX_SADDLES;
    memmove(&saddles[index + 1], &saddles[index], (size_t)(count - 1 - index) * sizeof *saddles);
    saddles[index] = saddle;
    return count;
}

int find_saddles(const Raster *raster, int radius, Saddle saddles[MAX_SADDLES]) {
    int width = raster->width;
    size_t size = (size_t)width * (size_t)raster->height;
    int16_t *boxes = calloc(2 * size + 1, sizeof *boxes);
    if (!boxes)
        return -1;
    int16_t *responses = boxes + size;
    for (size_t i = 0; i < size; i++) {
        const uint8_t *pixel = &raster->pixels[4 * i];
        boxes[i] = (int16_t)((77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 8);
    }
    sum_windows(boxes, size, 1, radius);
    sum_windows(boxes, size, (size_t)width, radius);

    int margin = radius + GAP + 1;
    for (int y = margin; y < raster->height - margin; y++) {
        const int16_t *above = &boxes[(size_t)(y - GAP - radius) * (size_t)width];
        const int16_t *below = &boxes[(size_t)(y + GAP) * (size_t)width];
        for (int x = margin; x < width - margin; x++)
            responses[y * width + x] = (int16_t)get_response(
                above[x - GAP - radius], above[x + GAP], below[x - GAP - radius], below[x + GAP]);
    }
    int count = 0;
    for (int y = margin; y < raster->height - margin; y++) {
        for (int x = margin; x < width - margin; x++) {
            Saddle saddle = {.response = responses[y * width + x]};
            if (abs(saddle.response) >= MIN_CONTRAST * radius * radius &&
                find_peak(responses, width, x, y, margin, &saddle.point))
                count = insert_saddle(saddles, count, saddle);
        }
    }
    free(boxes);
    return count;
}
