// Child processes. A function that returns false leaves the cause in errno.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    intptr_t id;     // a process id or handle; 0 when no process is running
    intptr_t group;  // Windows: the job that holds it
    intptr_t input;  // its standard input
    intptr_t output; // its standard output
} Subprocess;

// Runs a shell command, with its standard input and output connected to this process. It gets its
// own process group, so that Ctrl-C does not reach it.
bool subprocess_start(Subprocess *child, const char *command);

// Runs this executable at the lowest priority. `arguments` ends with NULL, and holds no spaces or
// quotes. `variable` is "NAME=value". The child ends with the calling thread, however that ends.
bool subprocess_start_self(Subprocess *child, const char *const *arguments, const char *variable);

// Returns false once the child has closed its input.
bool subprocess_write(const Subprocess *child, const void *bytes, size_t size);

// Returns the byte count, 0 after timeout_ms, or -1 once the child has closed its output.
ptrdiff_t subprocess_read(const Subprocess *child, void *bytes, size_t size, int timeout_ms);

void subprocess_close_input(Subprocess *child);

// The CPU time of all its threads.
int64_t subprocess_get_cpu_us(const Subprocess *child);

// Returns whether the child has exited, and if so releases it. Does not wait.
bool subprocess_reap(Subprocess *child);

// Kills the child and its descendants, and waits for it. Does nothing if none is running.
void subprocess_kill(Subprocess *child);

// Runs a program from PATH with this process's standard streams, and returns its exit status, or
// -1 if it cannot be run. `arguments` starts with its name and ends with NULL.
int subprocess_run(const char *const *arguments);
