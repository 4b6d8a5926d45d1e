#include "server/http/router.h"

#include "platform/os/log.h"
#include "server/http/pipeline.h"
#include "server/http/test_clock.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool reject_long_headers(const HttpRequest *http) {
    struct evhttp_request *request = http->request;
    size_t size = strlen(evhttp_request_get_uri(request));
    for (const struct evkeyval *header = TAILQ_FIRST(evhttp_request_get_input_headers(request));
         header; header = TAILQ_NEXT(header, next))
        size += strlen(header->key) + strlen(header->value) + 4;
    if (size > MAX_HEADER_BYTES)
        http_send_error(http, 431, "headers-too-large", "headers may take at most 16 KB");
    return size > MAX_HEADER_BYTES;
}

static bool reject_large_body(const HttpRequest *http, size_t max) {
    if (evbuffer_get_length(evhttp_request_get_input_buffer(http->request)) <= max)
        return false;
    char message[64];
    (void)snprintf(message, sizeof message, "a body may take at most %zu KB", max / 1024);
    http_send_error(http, 413, "body-too-large", message);
    return true;
}

// A proxy appends to the header, or else adds another after it.
static const char *get_last_forwarded_for(struct evhttp_request *request) {
    const char *value = NULL;
    for (const struct evkeyval *header = TAILQ_FIRST(evhttp_request_get_input_headers(request));
         header; header = TAILQ_NEXT(header, next))
        if (strcasecmp(header->key, "X-Forwarded-For") == 0)
            value = header->value;
    return value;
}

static void identify_client(HttpRequest *http) {
    Server *server = http->server;
    const Proxies *proxies = &server->options->proxies;
    const char *forwarded = get_last_forwarded_for(http->request);
    Address peer = http->peer = http->connection->peer;
    http->proxied = proxies_include(proxies, peer);
    http->client_id =
        rate_limiter_get_client_id(&server->limiter, proxies_client(proxies, peer, forwarded));
    if (forwarded && !proxies->count && !server->warned_of_proxy) {
        server->warned_of_proxy = true;
        log_line("warning", "ignoring X-Forwarded-For: behind a proxy, set --trusted-proxy, or "
                            "all players share one address's limits");
    }
}

static void reject_method(const HttpRequest *http, const char *allowed) {
    http_add_header(http, "Allow", allowed);
    http_send_error(http, 405, "bad-method", "this path does not take that method");
}

static const char *get_method(const HttpRequest *http) {
    switch (evhttp_request_get_command(http->request)) {
    case EVHTTP_REQ_GET:
    case EVHTTP_REQ_HEAD:
        return "GET ";
    case EVHTTP_REQ_POST:
        return "POST ";
    case EVHTTP_REQ_DELETE:
        return "DELETE ";
    default:
        return " ";
    }
}

static void dispatch(const HttpRequest *http, const char *path) {
    const char *method = get_method(http);
    bool is_api = strncmp(path, "/api/", 5) == 0;
    if (is_api && !http_charge(http, &REQUESTS))
        return;
    if (http->server->has_test_clock && strcmp(path, "/test/clock") == 0) {
        pipeline_start(http, &TEST_CLOCK_ROUTE, &(PathParts){0});
        return;
    }
    for (const Feature *const *each = http->server->options->features; *each; each++)
        if ((*each)->admit && !(*each)->admit(http, path))
            return;
    char allowed[64] = "";
    const PagePreview *previews = NULL;
    for (const Feature *const *each = http->server->options->features; *each; each++) {
        previews = previews ? previews : (*each)->previews;
        for (const HttpRoute *route = (*each)->routes; route && route->route; route++) {
            const char *pattern = strchr(route->route, '/');
            PathParts parts;
            if (!path_matches(pattern, path, &parts))
                continue;
            if (strncmp(route->route, method, strlen(method)) == 0) {
                if (!reject_large_body(http, route->max_body ? route->max_body : MAX_BODY_BYTES))
                    pipeline_start(http, route, &parts);
                return;
            }
            size_t length = strlen(allowed);
            (void)snprintf(allowed + length, sizeof allowed - length, "%s%.*s%s",
                           length ? ", " : "", (int)(pattern - route->route - 1), route->route,
                           *route->route == 'G' ? ", HEAD" : "");
        }
    }
    if (*allowed)
        reject_method(http, allowed);
    else if (is_api)
        http_send_error(http, 404, "no-route", "there is no such route");
    else if (*method == 'G')
        serve_site(http, path, previews);
    else
        reject_method(http, "GET, HEAD");
}

// evhttp takes the x of //x/metrics for a host. To a proxy's rules, and so to us, it is in the
// path.
static char *decode_path(struct evhttp_request *request, size_t *length) {
    const char *target = evhttp_request_get_uri(request);
    if (*target != '/')
        target = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    char *raw = target && *target ? strndup(target, strcspn(target, "?#")) : strdup("/");
    char *path = raw ? evhttp_uridecode(raw, 0, length) : NULL;
    free(raw);
    return path;
}

void route_request(struct evhttp_request *request, void *context) {
    Server *server = context;
    HttpRequest http = {server, request, connection_begin_request(&server->connections, request),
                        .started_us = metrics_now_us()};
    if (!http.connection) {
        http_send_no_memory(&http);
        return;
    }
    identify_client(&http);
    if (reject_long_headers(&http))
        return;
    size_t length = 0;
    char *path = decode_path(request, &length);
    if (!path)
        http_send_no_memory(&http);
    else if (strlen(path) != length)
        http_send_error(&http, 400, "bad-request", "the path holds a zero byte");
    else
        dispatch(&http, path);
    free(path);
}
