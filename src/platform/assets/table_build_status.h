// The lock and progress file through which `makhos endgames build` is visible to other processes.
#pragma once

#include <stdbool.h>

enum { EMBEDDED_TABLE_PIECES = 4 };

typedef struct {
    int pieces; // the build's goal, or 0 if no build is running
    int percent;
} TableBuildStatus;

// Creates `directory` and takes its build lock. Returns a descriptor, whose closing releases the
// lock, or -1 with errno set: EAGAIN if another process is building there.
int table_build_lock(const char *directory);

// For the holder of the lock.
void table_build_write_status(int lock, TableBuildStatus status);

TableBuildStatus table_build_read_status(const char *directory);

// Returns the largest piece count for which `directory` has every file, judged by their names.
int count_installed_pieces(const char *directory);
