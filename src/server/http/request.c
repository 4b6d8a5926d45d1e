#include "server/http/request.h"

#include <stdio.h>

QueryValue request_get_query(const Request *request, const char *name) {
    return query_value(request->query, name);
}

void request_parse_body(Request *request) {
    if (request->json || *request->json_error.text)
        return;
    request->json = request->body.length ? json_loadb(request->body.bytes, request->body.length,
                                                      JSON_REJECT_DUPLICATES, &request->json_error)
                                         : json_object();
}

json_t *request_get_json(Request *request) {
    request_parse_body(request);
    if (json_is_object(request->json))
        return request->json;
    reply_error(request, 400, "bad-json", "the body must be a JSON object (line %d, column %d)",
                request->json ? 1 : request->json_error.line,
                request->json ? 1 : request->json_error.column);
    return NULL;
}

void request_select_entity(Request *request, const Kind *kind, const char *id,
                           const void *command) {
    EntityTarget target = {kind, .command = command};
    // An id that does not fit becomes the empty one, which no entity has.
    if (snprintf(target.id, sizeof target.id, "%s", id) >= (int)sizeof target.id)
        target.id[0] = '\0';
    request->entity = target;
}

bool request_check_limit(Request *request, const RateLimit *rate_limit) {
    const HttpRequest *http = &request->http;
    int seconds = rate_limiter_get_wait(&http->server->limiter, http->client_id, rate_limit);
    if (!seconds)
        return true;
    reply_header(request, "Retry-After", number_text(seconds).text);
    return reply_error(request, 429, rate_limit->code, "%s", rate_limit->message);
}

bool request_charge(Request *request, const RateLimit *rate_limit) {
    if (!request_check_limit(request, rate_limit))
        return false;
    rate_limiter_charge(&request->http.server->limiter, request->http.client_id, rate_limit, 1);
    return true;
}

void reply_header(Request *request, const char *name, const char *value) {
    text_append_bytes(&request->reply.headers, name, strlen(name) + 1);
    text_append_bytes(&request->reply.headers, value, strlen(value) + 1);
}

void reply_text(Request *request, int status, const char *type, Text *text) {
    text_free(&request->reply.body);
    request->reply.status = status;
    request->reply.type = type;
    request->reply.body = *text;
    *text = (Text){0};
}

void reply_json_text(Request *request, int status, Text *text) {
    text_append_char(text, '\n');
    reply_text(request, status, "application/json", text);
}

static int append_chunk(const char *bytes, size_t size, void *text) {
    text_append_bytes(text, bytes, size);
    return 0;
}

void text_append_json(Text *text, json_t *value) {
    int flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
    text->failed |= json_dump_callback(value, append_chunk, text, (size_t)flags) != 0;
    json_decref(value);
}

void reply_json(Request *request, int status, json_t *value) {
    Text text = {0};
    text_append_json(&text, value);
    reply_json_text(request, status, &text);
}

void reply_borrowed(Request *request, const char *type, Bytes body, ReleaseBody *release,
                    void *owner) {
    reply_text(request, 200, type, &(Text){0});
    request->reply.borrowed = body;
    request->reply.release = release;
    request->reply.owner = owner;
}

bool reply_error(Request *request, int status, const char *code, const char *format, ...) {
    HttpError *error = &request->reply.error;
    error->status = status;
    (void)snprintf(error->code, sizeof error->code, "%s", code);
    va_list values;
    va_start(values, format);
    (void)vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}

void reply_stream(Request *request, CachedEntity *cached, int seat, const StreamView *view) {
    request->reply.is_sent = true;
    stream_open(&request->http, cached, seat, view, request->caller.id.text);
}
