// CreateProcess, for the other files of this directory.
#pragma once

#include <stdbool.h>
#include <windows.h>

typedef struct {
    const char *command;  // a command line
    const char *variable; // "NAME=value" to add to the environment, or NULL
    bool pipes_input;
    bool pipes_output;
    bool outlives_parent; // otherwise the child and its descendants end with this process
    bool has_idle_priority;
} SpawnOptions;

typedef struct {
    HANDLE process;
    HANDLE job;    // closing it ends the child; NULL with outlives_parent
    HANDLE input;  // the write end of the child's standard input, or NULL
    HANDLE output; // the read end of its standard output, or NULL
} Spawned;

// The child has no window, and inherits no handle but its three standard ones. Sets errno.
bool spawn_process(const SpawnOptions *options, Spawned *child);
