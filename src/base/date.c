#include "base/date.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef _WIN32
#define timegm _mkgmtime
#define gmtime_r(seconds, parts) gmtime_s(parts, seconds)
#endif

enum { DAY_SECONDS = 86400 };

Date date_from_parts(int year, int month, int day) {
    struct tm parts = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    return (Date)(timegm(&parts) / DAY_SECONDS);
}

DateText date_write(Date date) {
    time_t seconds = (time_t)date * DAY_SECONDS;
    struct tm parts = {0};
    gmtime_r(&seconds, &parts);
    DateText written;
    (void)snprintf(written.text, sizeof written.text, "%04d-%02d-%02d", parts.tm_year + 1900,
                   parts.tm_mon + 1, parts.tm_mday);
    return written;
}

static bool has_date_shape(const char *text) {
    for (const char *shape = "0000-00-00"; *shape; shape++, text++)
        if (*shape == '-' ? *text != '-' : *text < '0' || *text > '9')
            return false;
    return *text == '\0';
}

bool date_read(const char *text, Date *date, Message *error) {
    if (!has_date_shape(text)) {
        *error = MESSAGE("errors.date.shape");
        return false;
    }
    int year = (int)strtol(text, NULL, 10);
    int month = (int)strtol(text + sizeof "YYYY", NULL, 10);
    int day = (int)strtol(text + sizeof "YYYY-MM", NULL, 10);
    int days = date_from_parts(year, month + 1, 1) - date_from_parts(year, month, 1);
    const char *invalid_part = day < 1 || day > days ? "day" : NULL;
    invalid_part = month < 1 || month > 12 ? "month" : invalid_part;
    invalid_part = year == 0 ? "year" : invalid_part;
    if (invalid_part)
        *error = MESSAGE(key_in("errors.date", invalid_part).text, WITH_TEXT("text", text),
                         WITH_NUMBER("days", days));
    else
        *date = date_from_parts(year, month, day);
    return !invalid_part;
}
