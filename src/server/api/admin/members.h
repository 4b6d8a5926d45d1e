// "Members only": the API answers only browsers that have entered the site's code.
#pragma once

#include "server/http/http_request.h"

// True for everyone while the site is open to all.
bool is_member(const HttpRequest *http);
