// The running process and its threads.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

// Makes a write to a closed socket, or past the limit on file size, fail instead of raising a
// signal.
void process_ignore_write_signals(void);

// Exits with status 0 after timeout_ms, whatever the threads are doing, and writes `message`, which
// must be static, to standard error.
void process_exit_after(int timeout_ms, const char *message);

int64_t process_get_resident_bytes(void);

// Returns the physical memory in bytes, or the limit of the container or service if that is lower.
int64_t process_get_memory_limit(void);

// Starts a thread that receives no signals.
bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);

// Lowers the scheduling priority of the calling thread.
void thread_lower_priority(void);
