// Finds saddle points: where two dark and two light squares meet. Pieces do not cover them.
#pragma once

#include "teaching/scan/raster.h"

enum { MAX_SADDLES = 600 };

typedef struct {
    Point point;
    int response; // positive if the top-left and bottom-right quadrants are the lighter ones
} Saddle;

// Writes the strongest, strongest first, for quadrants of `radius` pixels. Returns their number,
// or -1 if out of memory.
int find_saddles(const Raster *raster, int radius, Saddle saddles[MAX_SADDLES]);
