#include "protocols/bot/remote.h"

#include "platform/os/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The server replies within 5 s, even when it cannot store.
enum { REQUEST_SECONDS = 6, MAX_REPLY_BYTES = 1 << 20 };

bool remote_open(Remote *remote, const char *url, const char *token) {
    *remote = (Remote){url, curl_easy_init(), curl_multi_init()};
    char header[256];
    (void)snprintf(header, sizeof header, "Authorization: Bearer %s", token);
    remote->headers = curl_slist_append(NULL, header);
    return remote->request && remote->streams &&
           curl_slist_append(remote->headers, "Content-Type: application/json");
}

void remote_close(Remote *remote) {
    curl_easy_cleanup(remote->request);
    curl_multi_cleanup(remote->streams);
    curl_slist_free_all(remote->headers);
}

static void set_target(const Remote *remote, CURL *transfer, const char *path) {
    char url[1024];
    (void)snprintf(url, sizeof url, "%s/api/v1%s", remote->url, path);
    curl_easy_setopt(transfer, CURLOPT_URL, url);
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, remote->headers);
}

static size_t append_reply(char *bytes, size_t item_size, size_t size, void *context) {
    Text *reply = context;
    text_append_bytes(reply, bytes, item_size * size);
    return reply->length <= MAX_REPLY_BYTES ? size : 0;
}

json_t *remote_request(Remote *remote, const char *method, json_t *body, const char *path, ...) {
    char full_path[128];
    va_list values;
    va_start(values, path);
    (void)vsnprintf(full_path, sizeof full_path, path, values);
    va_end(values);
    char *sent = json_dumps(body, JSON_COMPACT);
    Text received = {0};
    CURL *request = remote->request;
    curl_easy_reset(request);
    set_target(remote, request, full_path);
    curl_easy_setopt(request, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(request, CURLOPT_FRESH_CONNECT, (long)remote->needs_new_connection);
    if (sent)
        curl_easy_setopt(request, CURLOPT_POSTFIELDS, sent);
    curl_easy_setopt(request, CURLOPT_TIMEOUT, (long)REQUEST_SECONDS);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, append_reply);
    curl_easy_setopt(request, CURLOPT_WRITEDATA, &received);
    CURLcode outcome = curl_easy_perform(request);
    curl_easy_getinfo(request, CURLINFO_RESPONSE_CODE, &remote->status);
    remote->needs_new_connection = outcome != CURLE_OK;
    json_t *reply = json_loads(text_string(&received), 0, NULL);
    free(sent);
    json_decref(body);
    text_free(&received);
    if (reply && remote->status / 100 == 2)
        return reply;
    const char *cause = outcome ? curl_easy_strerror(outcome) : NULL;
    json_unpack(reply, "{s:{s:s}}", "error", "message", &cause);
    if (cause)
        (void)snprintf(remote->error, sizeof remote->error, "%s: %s", remote->url, cause);
    else
        (void)snprintf(remote->error, sizeof remote->error,
                       "%s %s/api/v1%s returned %ld; expected 2xx with JSON", method, remote->url,
                       full_path, remote->status);
    json_decref(reply);
    return NULL;
}

// A heartbeat is a comment alone, with no data field and so no brace.
static size_t on_stream_data(char *bytes, size_t item_size, size_t size, void *context) {
    EventStream *stream = context;
    stream->received_ms = clock_steady_ms();
    stream->changed |= memchr(bytes, '}', item_size * size) != NULL;
    return size;
}

void event_stream_open(Remote *remote, EventStream *stream, const char *path) {
    *stream = (EventStream){curl_easy_init(), true, clock_steady_ms()};
    set_target(remote, stream->transfer, path);
    curl_easy_setopt(stream->transfer, CURLOPT_WRITEFUNCTION, on_stream_data);
    curl_easy_setopt(stream->transfer, CURLOPT_WRITEDATA, stream);
    curl_easy_setopt(stream->transfer, CURLOPT_PRIVATE, stream);
    curl_easy_setopt(stream->transfer, CURLOPT_FRESH_CONNECT, 1L);
    curl_multi_add_handle(remote->streams, stream->transfer);
}

void event_stream_close(Remote *remote, EventStream *stream) {
    if (stream->transfer)
        curl_multi_remove_handle(remote->streams, stream->transfer);
    curl_easy_cleanup(stream->transfer);
    *stream = (EventStream){.changed = true};
}

void event_stream_check_timeout(Remote *remote, EventStream *stream, int timeout_ms) {
    if (stream->transfer && clock_steady_ms() - stream->received_ms > timeout_ms) {
        event_stream_close(remote, stream);
        remote->needs_new_connection = true;
    }
}

void remote_poll_streams(Remote *remote, int timeout_ms) {
    int count = 0;
    curl_multi_poll(remote->streams, NULL, 0, timeout_ms, NULL);
    curl_multi_perform(remote->streams, &count);
    for (CURLMsg *ended; (ended = curl_multi_info_read(remote->streams, &count));) {
        void *stream = NULL;
        curl_easy_getinfo(ended->easy_handle, CURLINFO_PRIVATE, &stream);
        event_stream_close(remote, stream);
    }
}
