// The engine's Hub parameters.
#pragma once

#include "base/text.h"

typedef enum {
    PARAMETER_VARIANT, // a Rules
    PARAMETER_LEVEL,   // 0 for the full search
    PARAMETER_THREADS,
    PARAMETER_BOOK,
    PARAMETER_TABLES,
    PARAMETER_HASH,    // in MB
    PARAMETER_CLOCK,   // a HubClock
    PARAMETER_PACE,    // a HubPace
    PARAMETER_NETWORK, // a path, which the session keeps
    PARAMETER_COUNT,
} Parameter;

typedef enum { HUB_CLOCK_WALL, HUB_CLOCK_CPU } HubClock;
typedef enum { HUB_PACE_FIXED, HUB_PACE_AVERAGE } HubPace;

int parameter_default(Parameter parameter);

// PARAMETER_COUNT if there is none.
Parameter parameter_named(const char *name);

bool parameter_read(Parameter parameter, const char *text, int *value);

// Appends the "param" line, with no newline.
void parameter_declare(Parameter parameter, Text *line);

// Appends a sentence on the values that it takes.
void parameter_explain(Parameter parameter, Text *message);
