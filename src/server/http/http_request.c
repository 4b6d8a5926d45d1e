#include "server/http/http_request.h"

#include "base/json.h"

#include "platform/os/log.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *http_get_header(const HttpRequest *http, const char *name) {
    return evhttp_find_header(evhttp_request_get_input_headers(http->request), name);
}

const char *http_get_query_string(const HttpRequest *http) {
    return evhttp_uri_get_query(evhttp_request_get_evhttp_uri(http->request));
}

QueryValue http_get_query(const HttpRequest *http, const char *name) {
    return query_value(http_get_query_string(http), name);
}

void http_take_body(const HttpRequest *http, Text *body) {
    struct evbuffer *input = evhttp_request_get_input_buffer(http->request);
    size_t length = evbuffer_get_length(input);
    if (length)
        text_append_bytes(body, evbuffer_pullup(input, -1), length);
    evbuffer_drain(input, length);
}

double http_get_quality(const char *header, const char *name) {
    double best = 0;
    size_t length = strlen(name);
    for (int index = 0; header && *header; index++) {
        header += strspn(header, ", ");
        size_t size = strcspn(header, ",");
        if (strncasecmp(header, name, length) == 0 && strchr("-;, ", header[length])) {
            const char *weight = memmem(header, size, "q=", 2);
            double value = (weight ? strtod(weight + 2, NULL) : 1) - index * 1e-6;
            best = value > best ? value : best;
        }
        header += size;
    }
    return best;
}

// evhttp's own parser drops the whole query over one part with no "=", which shared links have.
QueryValue query_value(const char *query, const char *name) {
    QueryValue value = {0};
    size_t length = strlen(name);
    const char *part = query;
    while (part && (strncmp(part, name, length) != 0 || part[length] != '='))
        part = (part = strchr(part, '&')) ? part + 1 : NULL;
    if (!part)
        return value;
    part += length + 1;
    (void)snprintf(value.text, sizeof value.text, "%.*s", (int)strcspn(part, "&"), part);
    char *decoded = evhttp_uridecode(value.text, 1, NULL);
    (void)snprintf(value.text, sizeof value.text, "%s", decoded ? decoded : "");
    free(decoded);
    value.given = true;
    return value;
}

const char *http_get_bearer(const HttpRequest *http) {
    const char *header = http_get_header(http, "Authorization");
    // A proxy may ask for a password of its own.
    if (!header || strncasecmp(header, "Basic ", 6) == 0)
        return NULL;
    return strncasecmp(header, "Bearer ", 7) == 0 ? header + 7 + strspn(header + 7, " ") : "";
}

static bool is_local_host(const char *host) {
    bool bracketed = *host == '[';
    size_t length = strcspn(host + bracketed, bracketed ? "]" : ":");
    Address address;
    if (address_read(host + bracketed, length, &address))
        return address_is_loopback(address) || address_is_any(address);
    return length >= 9 && strncasecmp(host + length - 9, "localhost", 9) == 0 &&
           (length == 9 || host[length - 10] == '.');
}

static bool is_plain_host(const char *host) {
    size_t length = host ? strlen(host) : 0;
    return length && length < 256 &&
           strspn(host, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]") ==
               length;
}

bool http_is_local(const HttpRequest *http) {
    const char *host = http_get_header(http, "Host");
    return address_is_loopback(http->peer) && host && is_local_host(host) &&
           !http_get_header(http, "X-Forwarded-For") && !http_get_header(http, "Forwarded");
}

Origin origin_for(const HttpRequest *http) {
    const Server *server = http->server;
    const char *host = http_get_header(http, "Host");
    const char *scheme = http->proxied ? http_get_header(http, "X-Forwarded-Proto") : NULL;
    bool is_remote_host = is_plain_host(host) && !is_local_host(host);
    Origin origin = {.reach = is_remote_host ? REACH_NETWORK : REACH_LOCAL};
    const char *url = is_plain_host(host) ? NULL : server->local_url;
    if (server->options->public_url) {
        url = server->options->public_url;
        origin.reach = REACH_PUBLIC;
    } else if (!is_remote_host && server->network_url[0] && !http->proxied &&
               address_is_loopback(http->peer)) {
        url = server->network_url;
        origin.reach = REACH_NETWORK;
    }
    if (url)
        (void)snprintf(origin.url, sizeof origin.url, "%s", url);
    else
        (void)snprintf(origin.url, sizeof origin.url, "%s://%s",
                       scheme && strcmp(scheme, "https") == 0 ? "https" : "http", host);
    return origin;
}

bool http_charge(const HttpRequest *http, const RateLimit *rate_limit) {
    int seconds = rate_limiter_get_wait(&http->server->limiter, http->client_id, rate_limit);
    if (seconds) {
        http_add_header(http, "Retry-After", number_text(seconds).text);
        http_send_error(http, 429, rate_limit->code, rate_limit->message);
    } else {
        rate_limiter_charge(&http->server->limiter, http->client_id, rate_limit, 1);
    }
    return !seconds;
}

void http_add_header(const HttpRequest *http, const char *name, const char *value) {
    evhttp_add_header(evhttp_request_get_output_headers(http->request), name, value);
}

static void add_default_header(const HttpRequest *http, const char *name, const char *value) {
    if (!evhttp_find_header(evhttp_request_get_output_headers(http->request), name))
        http_add_header(http, name, value);
}

// evhttp 2.1 does not know these.
static const char *get_status_phrase(int status) {
    if (status == 507)
        return "Insufficient Storage";
    if (status == 422)
        return "Unprocessable Content";
    if (status == 429)
        return "Too Many Requests";
    return status == 431 ? "Request Header Fields Too Large" : NULL;
}

static void send_body(const HttpRequest *http, int status, const char *type, Bytes body,
                      bool is_static) {
    Server *server = http->server;
    enum evhttp_cmd_type method = evhttp_request_get_command(http->request);
    struct evbuffer *output = evhttp_request_get_output_buffer(http->request);
    http_add_header(http, "Content-Type", type);
    http_add_header(http, "X-Content-Type-Options", "nosniff");
    if (server->stop_by_ms)
        http_add_header(http, "Connection", "close");
    if (method == EVHTTP_REQ_HEAD && status != HTTP_NOTMODIFIED) {
        char length[24];
        (void)snprintf(length, sizeof length, "%zu", body.size);
        http_add_header(http, "Content-Length", length);
    } else if (body.size && is_static) {
        evbuffer_add_reference(output, body.data, body.size, NULL, NULL);
    } else if (body.size) {
        evbuffer_add(output, body.data, body.size);
    }
    metrics_count_reply(&server->metrics, status, method == EVHTTP_REQ_POST, http->started_us);
    evhttp_send_reply(http->request, status, get_status_phrase(status), NULL);
}

void http_send_static(const HttpRequest *http, int status, const char *type, Bytes body) {
    send_body(http, status, type, body, true);
}

void http_send_borrowed(const HttpRequest *http, const char *type, Bytes body, ReleaseBody *release,
                        void *owner) {
    struct evbuffer *output = evhttp_request_get_output_buffer(http->request);
    bool is_referenced = evhttp_request_get_command(http->request) != EVHTTP_REQ_HEAD &&
                         evbuffer_add_reference(output, body.data, body.size, release, owner) == 0;
    send_body(http, HTTP_OK, type, is_referenced ? (Bytes){0} : body, false);
    if (!is_referenced && release)
        release(body.data, body.size, owner);
}

void http_send_no_memory(const HttpRequest *http) {
    static const char body[] =
        "{\"error\":{\"code\":\"unavailable\",\"message\":\"the server is out of memory\"}}";
    http_send_static(http, 503, "application/json", (Bytes){body, sizeof body - 1});
}

void http_send_text(const HttpRequest *http, int status, const char *type, Text *text) {
    add_default_header(http, "Cache-Control", "no-store");
    if (text->failed)
        http_send_no_memory(http);
    else
        send_body(http, status, type, (Bytes){text->bytes, text->length}, false);
    text_free(text);
}

void http_send_error(const HttpRequest *http, int status, const char *code, const char *message) {
    if (status == 401)
        http_add_header(http, "WWW-Authenticate", "Bearer");
    if (status == 429 || status == 503)
        add_default_header(http, "Retry-After", "1");
    if (status == 429 && log_is_due(&http->server->limited_ms))
        log_line("warning", "rejected a client: %s", code);
    // A message may quote a part of a character.
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_open_object(&json, NULL);
    json_open_object(&json, "error");
    json_write_string(&json, "code", code);
    json_write_string(&json, "message", message);
    json_close_object(&json);
    json_close_object(&json);
    text_append_char(&text, '\n');
    http_send_text(http, status, "application/json", &text);
}
