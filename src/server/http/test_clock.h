// POST /test/clock {"advance": MS} moves this server's clocks forward, so that tests never sleep.
// With "stall": true the service clock is not moved, as if the process had been frozen that long.
// The route exists only when the server is started with MAKHOS_TEST_CLOCK=1.
#pragma once

#include "server/http/route.h"

extern const HttpRoute TEST_CLOCK_ROUTE;
