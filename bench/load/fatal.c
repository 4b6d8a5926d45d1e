#include "load.h"

#include "apps/command/command.h"

#include <stdio.h>
#include <stdlib.h>

void exit_with_error(const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vfprintf(stderr, format, values);
    va_end(values);
    (void)fputc('\n', stderr);
    exit(STATUS_FAILURE);
}
