// What waits for the host: reports, and typed text that asks to be listed.
#pragma once

#include "server/http/router.h"

// A WRITE step, because it drops the entries of entities that no longer exist.
void get_queue(Database *database, Request *request);
