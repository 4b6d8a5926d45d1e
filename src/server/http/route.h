// A feature is its tables, its error messages and its routes. A route declares its role, its cost
// and its body limit, and the pipeline enforces them before any of its steps runs.
#pragma once

#include "server/http/pages.h"
#include "server/http/request.h"

// Who may call a route.
typedef struct {
    // Runs on the database thread before the route's first step, and again in the transaction of
    // each READ or WRITE. Returns false after setting an error. NULL admits everyone.
    bool (*authenticate)(Database *database, Request *request);
} RouteRole;

extern const RouteRole ANYONE;

// A step checks the bearer token against what the entity itself stores, such as a seat's token.
extern const RouteRole TOKEN_HOLDER;

enum { MAX_ROUTE_STEPS = 4 };

typedef struct {
    const char *route; // "GET /api/v1/rooms/*", where a "*" is one segment
    const RouteRole *role;
    Step steps[MAX_ROUTE_STEPS]; // run in order, until one replies or fails
    // Estimated milliseconds of work, charged to the address's WORK limit up front. Any measured
    // excess is charged afterwards. Routes with a cost queue behind those without.
    int cost;
    size_t max_body;             // if more than MAX_BODY_BYTES
    const RateLimit *rate_limit; // optional: on the number of calls
    bool unguessable;            // its ids are public or too long to guess: no 404 is charged
    bool is_exempt_from_quota;   // a POST to a collection that must work on a full site
    size_t data_size;
    void (*free_data)(void *data); // optional: frees what the data owns, on any thread
} HttpRoute;

#define ROUTES(...) ((const HttpRoute[]){__VA_ARGS__, {0}})
#define DATA(type, free_function) .data_size = sizeof(type), .free_data = (free_function)

typedef struct Feature {
    Records records;
    const ErrorMapping *errors;
    const HttpRoute *routes;
    void (*tick)(Server *server); // every STORE_TICK_MS
    const PagePreview *previews;  // of one feature only
    // Runs once, in a write transaction, before the first request and any other thread.
    void (*start)(Server *server, Database *database);
    // Sees every request before it is routed. Returns false after sending an error.
    bool (*admit)(const HttpRequest *http, const char *path);
} Feature;
