// The arrows and rings that a study draws on a board, as outlines for an image.
#pragma once

#include "game/rules/position.h"

typedef struct {
    const char *color; // "#rrggbb"
    char path[192];    // SVG path data, 100 units a square, to fill by the even-odd rule
} Outline;

// Reads the next drawing of a list such as "G1115,R22", as in PDN's %cal and %csl commands: a color
// letter, then two digits for each square. It skips malformed entries. False at the list's end.
bool read_next_outline(const char **cursor, Rules rules, Side bottom, Outline *outline);
