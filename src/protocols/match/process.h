// A child process with line-based input and output.
#pragma once

#include "base/text.h"
#include "platform/os/subprocess.h"

typedef struct {
    union {
        Subprocess child;
        intptr_t id; // child.id: 0 when it is not running
    };
    size_t filled;
    size_t taken;
    char received[1 << 14];
} Process;

// Runs a shell command, in a process group of its own so that Ctrl-C reaches only us.
bool process_start(Process *process, const char *command);

// Closes the child's input, waits briefly for it to exit, then kills it.
void process_end(Process *process);

// Returns false once the child has exited.
bool process_send(Process *process, const char *lines);

// Returns the next line, valid until the next call. Returns NULL and sets `error` if none arrives
// by the deadline on the steady clock.
char *process_receive(Process *process, int64_t deadline_ms, const char **error);

// The processor time of all its threads.
int64_t process_cpu_us(const Process *process);

// The same, for the calling thread.
int64_t thread_cpu_us(void);
