// The search parameters by name, for the commands that take NAME=NUMBER operands.
#pragma once

#include "apps/command/command.h"
#include "engine/search/parameters.h"

typedef struct {
    const char *name;
    size_t offset;
    int step;
} Parameter;

enum { PARAMETER_COUNT = sizeof(SearchParameters) / sizeof(int) };
extern const Parameter PARAMETERS[PARAMETER_COUNT];

int *get_parameter(SearchParameters *parameters, int parameter);

// Applies each operand to `parameters`. Returns a STATUS.
int apply_settings(const Arguments *arguments, SearchParameters *parameters);
