#include "server/http/response.h"

#include "server/http/error_mapper.h"

#include <stdlib.h>
#include <zlib.h>

enum { MIN_COMPRESSED_BYTES = 1024, GZIP_WINDOW_BITS = 16 + MAX_WBITS, GZIP_MEMORY_LEVEL = 8 };

bool response_should_compress(const Request *request) {
    const Reply *reply = &request->reply;
    return !request_has_failed(request) && !reply->body.failed &&
           reply->body.length >= MIN_COMPRESSED_BYTES &&
           (strcmp(reply->type, "application/json") == 0 ||
            strncmp(reply->type, "text/", 5) == 0) &&
           http_get_quality(http_get_header(&request->http, "Accept-Encoding"), "gzip") > 0;
}

void response_compress(Request *request) {
    Text *body = &request->reply.body;
    z_stream stream = {.next_in = (Bytef *)body->bytes, .avail_in = (uInt)body->length};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, GZIP_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return;
    size_t capacity = deflateBound(&stream, (uLong)body->length);
    char *compressed = malloc(capacity);
    stream.next_out = (Bytef *)compressed;
    stream.avail_out = (uInt)capacity;
    if (compressed && deflate(&stream, Z_FINISH) == Z_STREAM_END) {
        text_clear(body);
        text_append_bytes(body, compressed, stream.total_out);
        reply_header(request, "Content-Encoding", "gzip");
        reply_header(request, "Vary", "Accept-Encoding");
    }
    free(compressed);
    deflateEnd(&stream);
}

// What the client got wrong: the id for a 404, the token for a 401, or else the body.
static uint64_t hash_guess(const Request *request, int status) {
    Text guess = {0};
    text_format(&guess, "%s %s", request->params[0],
                status == 401 && request->bearer ? request->bearer : "");
    if (status == 404 && !*request->params[0] && request->body.length <= MAX_BODY_BYTES)
        text_append(&guess, text_string(&request->body));
    uint64_t hash =
        rate_limiter_hash(&request->http.server->limiter, text_string(&guess), guess.length);
    text_free(&guess);
    return hash;
}

// Repeating a wrong guess reveals nothing, so the retries of an open page are free.
static void charge_guess(Request *request) {
    RateLimiter *limiter = &request->http.server->limiter;
    ClientId client_id = request->http.client_id;
    uint64_t guess = hash_guess(request, request->reply.error.status);
    if (!rate_limiter_has_guessed(limiter, client_id, guess) &&
        (request->overdraws_guesses || request_check_limit(request, &GUESSES)))
        rate_limiter_charge_guess(limiter, client_id, guess);
}

static void add_headers(const HttpRequest *http, const Text *headers) {
    for (size_t offset = 0; !headers->failed && offset < headers->length;) {
        const char *name = headers->bytes + offset;
        const char *value = name + strlen(name) + 1;
        http_add_header(http, name, value);
        offset += strlen(name) + strlen(value) + 2;
    }
}

void response_send(Request *request, const HttpRoute *route) {
    const HttpRequest *http = &request->http;
    Reply *reply = &request->reply;
    if (request->error.key && !reply->error.status)
        reply->error = map_domain_error(http->server->options->features, &request->error);
    if (!reply->error.status && !reply->status)
        reply_error(request, 500, "damaged", "the record cannot be read");
    if ((reply->error.status == 404 || reply->error.status == 401) && !route->unguessable)
        charge_guess(request);
    add_headers(http, &reply->headers);
    if (reply->error.status) {
        http_send_error(http, reply->error.status, reply->error.code, reply->error.message);
    } else if (reply->borrowed.data) {
        http_send_borrowed(http, reply->type, reply->borrowed, reply->release, reply->owner);
        reply->release = NULL;
    } else {
        http_send_text(http, reply->status, reply->type, &reply->body);
    }
}
