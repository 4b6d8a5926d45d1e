// A client of a server's HTTP API, for one token.
#pragma once

#include "base/text.h"

#include <curl/curl.h>
#include <jansson.h>

typedef struct {
    const char *url; // without a trailing slash
    CURL *request;
    CURLM *streams;
    struct curl_slist *headers;
    bool needs_new_connection; // a stream timed out, so the cached connection may be dead too
    long status;               // of the last reply; 0 if none arrived
    char error[400];           // why the last request failed
} Remote;

// An event stream. Its content is ignored: it only signals that the state must be read again.
typedef struct {
    CURL *transfer; // NULL while closed
    bool changed;   // set on open, on each event and on close; the caller clears it
    int64_t received_ms;
} EventStream;

bool remote_open(Remote *remote, const char *url, const char *token);
void remote_close(Remote *remote);

// Sends a request to `path` under /api/v1, and takes the reference to `body`, which may be NULL.
// Returns the JSON of a 2xx reply, or else NULL with `remote->error` set.
__attribute__((format(printf, 4, 5))) json_t *remote_request(Remote *remote, const char *method,
                                                             json_t *body, const char *path, ...);

// `stream` must not move in memory while it is open.
void event_stream_open(Remote *remote, EventStream *stream, const char *path);
void event_stream_close(Remote *remote, EventStream *stream);

// Closes `stream` if not even a heartbeat has arrived for `timeout_ms`. A network that fails
// silently closes nothing by itself.
void event_stream_check_timeout(Remote *remote, EventStream *stream, int timeout_ms);

// Reads from the open streams. Returns when one has data, or after `timeout_ms`.
void remote_poll_streams(Remote *remote, int timeout_ms);
