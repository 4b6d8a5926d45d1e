// The types of a feature's error table, and of an error reply.
#pragma once

#include "domain/entity/error.h"

typedef struct {
    const char *key; // NULL ends a table
    int status;
    const char *message; // "{name}" stands for the error's value of that name
} ErrorMapping;

typedef struct {
    int status; // 0 for no error
    char code[40];
    char message[640];
} HttpError;
