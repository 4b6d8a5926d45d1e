// Matches a request to a feature's route. Features include this header.
#pragma once

#include "server/http/error_mapper.h"

// evhttp's callback, with the server as its context.
void route_request(struct evhttp_request *request, void *context);
