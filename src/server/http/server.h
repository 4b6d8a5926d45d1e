// `makhos serve`: the site, and its features over HTTP.
#pragma once

#include "server/http/router.h"

// Listens and opens the store. The options must outlive the server.
Server *server_open(const ServerOptions *options, StoreError *error);

// Serves until SIGTERM or SIGINT, finishes the requests under way, and frees the server.
void server_run(Server *server);
