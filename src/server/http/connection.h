// What evhttp leaves to its user: deadlines, a cap on unread input, and a limit on connections.
#pragma once

#include "server/http/rate_limiter.h"

#include <sys/queue.h>

// Declared here because libevent's headers would bring windows.h into every feature.
struct event_base;
struct evhttp;
struct evhttp_request;

typedef struct Connection {
    struct Connections *all;
    struct bufferevent *socket;
    struct evhttp_connection *http; // NULL until its first request
    int descriptor;
    Address peer;
    int64_t deadline_ms; // for its next request to arrive; 0 while one is being answered
    size_t received;     // of that request
    bool counted;        // against its address
    bool unanswered;
    void (*on_close)(void *context);
    void *context;
    LIST_ENTRY(Connection) link;
} Connection;

typedef struct Connections {
    RateLimiter *limiter;
    const Proxies *proxies;
    struct evconnlistener *listener; // NULL once stopping
    struct event *adopt;
    LIST_HEAD(, Connection) accepted; // evhttp has not finished setting these up
    LIST_HEAD(, Connection) fresh;    // these have sent no request yet
    LIST_HEAD(, Connection) open;
    Connection **by_descriptor;
    int descriptors;
    int count;
    int large;      // those that are sending a large request
    int unanswered; // requests taken whose replies are not yet sent
    int64_t rejected;
    int64_t logged_ms;
} Connections;

// Raises the limit on descriptors, and hooks into evhttp. The first three fields must be set.
bool connections_start(Connections *connections, struct event_base *base, struct evhttp *http);

// Closes connections that are past their deadline. Those that have sent a request are visited only
// with `includes_open`.
void connections_sweep(Connections *connections, bool includes_open);

// After evhttp_free.
void connections_free(Connections *connections);

// Leaves descriptors for requests.
int connections_stream_limit(const Connections *connections);

// The request's connection, which has no deadline until the reply is sent. NULL if it is unknown.
Connection *connection_begin_request(Connections *connections, struct evhttp_request *request);

// For a reply that has no end.
void connection_mark_answered(Connection *connection);
