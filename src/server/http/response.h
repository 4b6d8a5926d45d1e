// Turns a finished Request into an HTTP response.
#pragma once

#include "server/http/route.h"

// Whether the reply is text that is worth compressing, for a client that accepts gzip.
bool response_should_compress(const Request *request);

// Replaces the reply's body with its gzip encoding. Safe on any thread.
void response_compress(Request *request);

// Sends the error if there is one, and else the reply. A 401 or 404 is charged as a wrong guess.
void response_send(Request *request, const HttpRoute *route);
