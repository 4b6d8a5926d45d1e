#include "platform/os/clock.h"

#include "base/random.h"

#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static int64_t read_clock_ns(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static _Atomic int64_t offset_ms;

void clock_advance(int64_t ms) {
    offset_ms += ms;
}

int64_t clock_steady_us(void) {
    return read_clock_ns(CLOCK_MONOTONIC) / 1000 + offset_ms * 1000;
}

int64_t clock_steady_ms(void) {
    return clock_steady_us() / 1000;
}

int64_t clock_thread_ms(void) {
    return read_clock_ns(CLOCK_THREAD_CPUTIME_ID) / 1000000;
}

int64_t clock_unix_ms(void) {
    return read_clock_ns(CLOCK_REALTIME) / 1000000 + offset_ms;
}

uint64_t clock_seed(void) {
    return mix64((uint64_t)read_clock_ns(CLOCK_REALTIME)) ^ (uint64_t)getpid();
}

enum { BAR_WIDTH = 24, TERMINAL_INTERVAL_MS = 100, LOG_INTERVAL_MS = 10000 };

Progress progress_start(const char *label, uint64_t total) {
    int64_t now = clock_steady_ms();
    return (Progress){label, total, now, now, isatty(STDERR_FILENO) == 1};
}

void progress_update(Progress *progress, uint64_t done) {
    int64_t now = clock_steady_ms();
    if (now - progress->shown_ms < (progress->terminal ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS))
        return;
    progress->shown_ms = now;
    double fraction = done < progress->total ? (double)done / (double)progress->total : 1;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < (int)(fraction * BAR_WIDTH) ? '#' : '.';
    fprintf(stderr, "%s%s [%s] %3d%%", progress->terminal ? "\r\033[K" : "", progress->label, bar,
            (int)(fraction * 100));
    if (fraction >= 0.001) {
        long remaining =
            (long)((double)(now - progress->started_ms) * (1 - fraction) / fraction / 1000);
        fprintf(stderr, ", %ld:%02ld left", remaining / 60, remaining % 60);
    }
    if (!progress->terminal)
        fputc('\n', stderr);
}

void progress_finish(const Progress *progress) {
    if (progress->terminal)
        fputs("\r\033[K", stderr);
}
