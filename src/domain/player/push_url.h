// The allowlist for push endpoints, which come from users and which the server calls.
#pragma once

#include <stdbool.h>

enum { MAX_PUSH_URL_LENGTH = 2000 };

// Whether `url` is at a browser vendor's push service, or at `extra_origin` unless that is NULL.
bool is_push_url(const char *url, const char *extra_origin);
