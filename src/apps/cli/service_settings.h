// The settings file of the systemd service: lines of NAME=value.
#pragma once

#include "base/text.h"

#define SERVICE_SETTINGS_PATH "/etc/default/makhos"
#define SERVICE_DATABASE_PATH "/var/lib/makhos/rooms.db"

// Replaces `value` with the last value that `settings` assigns to `name`, without quotes. Returns
// false if there is none.
bool service_settings_get(const char *settings, const char *name, Text *value);

// Makes `name` have `value`: in place of its assignments, or else on a new last line.
void service_settings_set(Text *settings, const char *name, const char *value);
