// One HTTP exchange, on the event loop. An HttpRequest is a value, and may be stored until it is
// answered. Routes use request.h instead.
#pragma once

#include "server/http/admission.h"
#include "server/http/metrics.h"
#include "server/http/site.h"

enum { URL_SIZE = 320 };

typedef struct {
    const char *host;
    int port;               // 0 for any that is free
    const char *database;   // a file or a postgresql:// URL
    const char *public_url; // an origin, or NULL
    bool rate_limit;
    int64_t max_database_bytes; // 0 for no limit but the disk
    Proxies proxies;
    const struct Feature *const *features; // ends with NULL
    const Records *const *records;         // theirs
} ServerOptions;

// What the parts of the server share. All of it belongs to the main thread.
typedef struct Server {
    const ServerOptions *options;
    struct event_base *base;
    struct evbuffer *scratch;
    EntityCache cache;
    RateLimiter limiter;
    Connections connections;
    Site site;
    Metrics metrics;
    Admissions admissions;
    struct WriteBatch *open_batch; // which more requests may still join
    char local_url[URL_SIZE];
    char network_url[URL_SIZE]; // empty when only this machine can connect
    char stable_url[URL_SIZE]; // by this machine's .local name; empty unless `makhos start` runs it
    const char *default_language; // overrides Accept-Language, unless NULL or empty
    int64_t stop_by_ms;           // 0 while running
    int64_t replay_us;            // spent in this turn of the loop on streams that are far behind
    int64_t limited_ms;           // when a limit was last logged
    bool warned_of_proxy;
    bool is_site_full;   // see quota.h
    bool has_test_clock; // see test_clock.h
} Server;

typedef struct {
    Server *server;
    struct evhttp_request *request;
    Connection *connection; // gone if the request has lost its evhttp connection
    Address peer;
    ClientId client_id;
    bool proxied; // it came from a trusted proxy
    int64_t started_us;
} HttpRequest;

typedef struct {
    bool given;
    char text[4096]; // cut short if need be
} QueryValue;

QueryValue query_value(const char *query, const char *name);

const char *http_get_header(const HttpRequest *http, const char *name);
const char *http_get_query_string(const HttpRequest *http); // or NULL
QueryValue http_get_query(const HttpRequest *http, const char *name);

// Moves the body to `body`.
void http_take_body(const HttpRequest *http, Text *body);

// The q-value that an Accept-* header, which may be NULL, gives `name`; 0 if it is not listed.
// Earlier entries win ties.
double http_get_quality(const char *header, const char *name);

// NULL without an Authorization header; empty if it is of another kind.
const char *http_get_bearer(const HttpRequest *http);

typedef enum { REACH_LOCAL, REACH_NETWORK, REACH_PUBLIC } Reach;

typedef struct {
    char url[URL_SIZE];
    Reach reach;
} Origin;

// Whether it was sent from this machine, to this machine, and not through a proxy.
bool http_is_local(const HttpRequest *http);

// The best start for a link that this client will give to someone else.
Origin origin_for(const HttpRequest *http);

// Spends one, or else replies 429 and returns false.
bool http_charge(const HttpRequest *http, const RateLimit *rate_limit);

void http_add_header(const HttpRequest *http, const char *name, const char *value);

// The body must last as long as the program.
void http_send_static(const HttpRequest *http, int status, const char *type, Bytes body);

typedef void ReleaseBody(const void *data, size_t size, void *owner);

// A 200 whose body is not copied. `release`, unless NULL, is called when it is no longer needed.
void http_send_borrowed(const HttpRequest *http, const char *type, Bytes body, ReleaseBody *release,
                        void *owner);

// Frees the text. Forbids caching, unless Cache-Control is already set.
void http_send_text(const HttpRequest *http, int status, const char *type, Text *text);

void http_send_error(const HttpRequest *http, int status, const char *code, const char *message);
void http_send_no_memory(const HttpRequest *http);

static inline void job_submit(Server *server, Job *job) {
    entity_cache_send(&server->cache, job);
}
