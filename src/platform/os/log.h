// One line on standard error: the time, a level, and a message with no control characters. Never
// pass it a token, a name or an address.
#pragma once

#include <stdbool.h>
#include <stdint.h>

__attribute__((format(printf, 2, 3))) void log_line(const char *level, const char *format, ...);

// Rate-limits a message: returns true, and updates *last_ms, at most once in ten seconds.
bool log_is_due(int64_t *last_ms);
