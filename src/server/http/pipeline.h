// Runs a route's steps, each on the thread that its type names, and sends the reply.
#pragma once

#include "server/http/route.h"

// Takes over the exchange, and answers it within REQUEST_TIMEOUT_MS.
void pipeline_start(const HttpRequest *http, const HttpRoute *route, const PathParts *parts);
