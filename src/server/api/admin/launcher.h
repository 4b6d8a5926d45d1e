// What `makhos start` adds to a server: the addresses that pupils can open, and who has connected.
// All of it belongs to the event loop, and none of it is stored.
#pragma once

#include "server/http/router.h"

// Turns the feature on. `usual_port` differs from the server's port while another program has it.
void launcher_enable(int usual_port);

// When another device last sent a request, on clock_steady_ms; 0 if none has.
int64_t launcher_get_last_request_ms(void);

// Adds "stableUrl" and "siteId" to /host.json. One database always has the same siteId.
void add_stable_origin(const Server *server, json_t *host);
