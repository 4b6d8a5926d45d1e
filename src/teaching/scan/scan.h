// Reads a position from an image of a board: a screenshot, a printed diagram or a photograph.
#pragma once

#include "base/bytes.h"
#include "base/message.h"
#include "game/rules/position.h"
#include "teaching/scan/raster.h"

// Larger images are downscaled to this many pixels a side before anything else.
enum { SCAN_WORKING_PIXELS = 1400 };

typedef struct {
    Rules rules;
    Bytes model;          // data/scan.bin
    const Point *corners; // four, clockwise from the top left; NULL to find the board
    const Side *bottom;   // the side whose back row is at the bottom; NULL to infer it from the men
} ScanOptions;

typedef struct {
    // Black is to move, and has the darker pieces. A side may have more pieces than the rules
    // allow.
    Position position;
    Bitboard uncertain;
    Side bottom;
    bool
        is_mirrored; // the pieces stood on the other color of square, so left and right are swapped
    Point corners[4];
} ScanResult;

// On failure, `error` is a key under "scan.errors".
bool scan_image(const Raster *raster, const ScanOptions *options, ScanResult *result,
                Message *error);

// Writes "fen" and "uncertain" into the open object.
void scan_write_json(JsonWriter *json, const ScanResult *result);
