// An anonymous temporary file, removed however the program ends. It is thread-safe.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    const char *directory; // the file is created there by the first write
    FILE *file;
    int error; // the errno of a failure
} Scratch;

// The context is a Scratch.
bool scratch_write(void *context, uint64_t offset, const void *bytes, size_t size);
bool scratch_read(void *context, uint64_t offset, void *bytes, size_t size);

// Releases the disk space. A later write creates a new file.
void scratch_close(Scratch *scratch);
