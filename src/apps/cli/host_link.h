// One-time links to the host's pages, made from outside the server's process.
#pragma once

#include "server/db/database.h"

// Appends ORIGIN + path + "#" + a new code. With a NULL `origin`, uses the URL of the server that
// last started on this database. `revokes` first ends every session.
bool create_host_link(const char *location, const char *origin, const char *path, bool revokes,
                      Text *link, StoreError *error);
