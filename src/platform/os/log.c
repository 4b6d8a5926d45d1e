#include "platform/os/log.h"

#include "platform/os/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum { MIN_INTERVAL_MS = 10000 };

void log_line(const char *level, const char *format, ...) {
    char message[1024];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    for (char *at = message; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = ' ';
    char stamp[32];
    time_t now = time(NULL);
    struct tm parts;
    (void)strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    (void)fprintf(stderr, "%s %s %s\n", stamp, level, message);
}

bool log_is_due(int64_t *last_ms) {
    int64_t now = clock_steady_ms();
    if (*last_ms && now - *last_ms < MIN_INTERVAL_MS)
        return false;
    *last_ms = now;
    return true;
}
