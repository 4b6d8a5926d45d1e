// Clocks, and the progress bar that is timed by them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The monotonic clock, from an arbitrary origin.
int64_t clock_steady_ms(void);
int64_t clock_steady_us(void);

// For tests: moves the steady and Unix clocks of this process forward.
void clock_advance(int64_t ms);

// The processor time that the calling thread has used.
int64_t clock_thread_ms(void);

// Since 1970, UTC.
int64_t clock_unix_ms(void);

// A random seed that differs on each call. Not for secrets.
uint64_t clock_seed(void);

// Progress on standard error: a bar on a terminal, otherwise a line every ten seconds.

typedef struct {
    const char *label;
    uint64_t total;
    int64_t started_ms;
    int64_t shown_ms;
    bool terminal;
} Progress;

// The label must outlive the progress. Use a progress from one thread at a time.
Progress progress_start(const char *label, uint64_t total);
void progress_update(Progress *progress, uint64_t done);

// Clears the bar.
void progress_finish(const Progress *progress);
