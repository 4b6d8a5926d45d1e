// Finds a checkered board in an image, upright or seen at a moderate angle.
#pragma once

#include "teaching/scan/raster.h"

typedef enum {
    LOCATE_FOUND,
    LOCATE_NO_BOARD,
    LOCATE_TOO_MANY_SQUARES,
    LOCATE_NO_MEMORY
} LocateStatus;

// Of several boards of 8 by 8, finds the largest. `corners` go clockwise from the top left.
LocateStatus locate_board(const Raster *raster, Point corners[4]);
