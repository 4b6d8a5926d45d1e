// Calendar dates, with no time of day and no time zone.
#pragma once

#include "base/message.h"

typedef int32_t Date; // days since 1970-01-01

typedef struct {
    char text[16];
} DateText;

// Reads YYYY-MM-DD, from 0001-01-01 to 9999-12-31.
bool date_read(const char *text, Date *date, Message *error);

DateText date_write(Date date);

// The month and the day count from 1.
Date date_from_parts(int year, int month, int day);
