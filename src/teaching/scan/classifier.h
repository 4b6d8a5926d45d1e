// A convolutional network that tells what stands on one square. training/scan/ makes its file.
#pragma once

#include "base/bytes.h"
#include "teaching/scan/raster.h"

enum { CROP_PIXELS = 32 };

typedef enum { SQUARE_EMPTY, SQUARE_MAN, SQUARE_KING, SQUARE_CLASSES } SquareClass;

typedef struct {
    float crop[CROP_PIXELS][CROP_PIXELS][3]; // the network's input, from -1 to 1
    float logits[SQUARE_CLASSES];
    float color[3]; // of the piece's body, on the crop's scale
} SquareReading;

typedef struct Classifier Classifier;

// Returns NULL if `file` is not of this version, or if out of memory. Release it with free().
Classifier *classifier_load(Bytes file);

void classify_square(const Classifier *classifier, const Raster *raster,
                     const Homography *homography, int row, int column, SquareReading *reading);
