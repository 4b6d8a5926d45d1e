// A stream is a cursor on its entity's log, and moves on only as fast as its reader takes it, so a
// slow reader costs no memory. One that takes nothing is timed out.
#include "server/http/stream.h"

#include "platform/os/clock.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SPECTATORS = 200,     // of an entity, on one server
    MAX_SEAT_STREAMS = 8,     // one more closes the oldest
    MAX_UNSENT_BYTES = 16384, // a stream with more waits for its reader
    // Streams this many events behind share a time budget in each turn of the loop. One that finds
    // it
    // spent goes on at its next wake, within a second.
    REPLAY_EVENTS = 8,
    MAX_REPLAY_US = 10000,
    // The silence after which a heartbeat is sent, at the next of the wakes that come each second.
    QUIET_MS = 9000,
    URGENT_QUIET_MS = 2100,
};

static const ConcurrencyLimit STREAMS = {1000};

typedef struct StreamGuard StreamGuard;

typedef struct {
    Watcher watcher;
    HttpRequest http;
    const StreamView *view;
    int sent_seq;
    int64_t sent_ms;
    bool owes_state;
    StreamGuard *guard; // or NULL
} Stream;

// Watches the entity that authenticated a stream, and ends the stream with that entity's streams.
struct StreamGuard {
    Watcher watcher; // with no `cached` until the entity has loaded
    CommandJob load;
    Stream *stream; // NULL if it ended while the entity was loading
};

static void on_drained(struct evhttp_connection *http, void *context);

static size_t unsent_bytes(const Stream *stream) {
    return evbuffer_get_length(bufferevent_get_output(stream->http.connection->socket));
}

static void send_text(Stream *stream, const char *bytes, size_t size) {
    struct evbuffer *scratch = stream->http.server->scratch;
    evbuffer_add(scratch, bytes, size);
    evhttp_send_reply_chunk_with_cb(stream->http.request, scratch, on_drained, stream);
    evbuffer_drain(scratch, size);
    stream->sent_ms = clock_steady_ms();
}

static void catch_up(Stream *stream) {
    const CachedEntity *cached = stream->watcher.cached;
    if (!stream->owes_state || unsent_bytes(stream) > MAX_UNSENT_BYTES)
        return;
    Text text = {0};
    const StreamView *view = stream->view;
    int seq = view->write_event ? stream->sent_seq : cached->entity.seq;
    Server *server = stream->http.server;
    bool is_replay = cached->entity.seq - seq >= REPLAY_EVENTS;
    if (is_replay && server->replay_us >= MAX_REPLAY_US)
        return;
    int64_t started_us = clock_steady_us();
    while (seq < cached->entity.seq && text.length < MAX_UNSENT_BYTES) {
        text_append(&text, "id: ");
        text_append_number(&text, ++seq);
        text_append(&text, "\ndata: ");
        view->write_event(&text, cached, seq);
        text_append(&text, "\n\n");
    }
    if (seq == cached->entity.seq && view->write_state) {
        text_append(&text, "event: ");
        text_append(&text, view->state_event ? view->state_event : "state");
        text_append(&text, "\ndata: ");
        view->write_state(&text, &stream->http.server->cache, cached, stream->watcher.seat);
        text_append(&text, "\n\n");
    }
    if (!text.failed) {
        stream->sent_seq = seq;
        stream->owes_state = seq < cached->entity.seq;
        if (text.length)
            send_text(stream, text.bytes, text.length);
    }
    text_free(&text);
    if (is_replay)
        server->replay_us += clock_steady_us() - started_us;
}

static void on_drained(struct evhttp_connection *http, void *context) {
    (void)http;
    catch_up(context);
}

static void on_wake(Watcher *watcher, bool changed) {
    static const char heartbeat[] = ": alive\n\n";
    Stream *stream = (Stream *)watcher;
    stream->owes_state |= changed;
    bool urgent = stream->view->is_urgent && stream->view->is_urgent(watcher->cached);
    if (stream->owes_state)
        catch_up(stream);
    else if (clock_steady_ms() - stream->sent_ms >= (urgent ? URGENT_QUIET_MS : QUIET_MS) &&
             !unsent_bytes(stream))
        send_text(stream, heartbeat, sizeof heartbeat - 1);
}

static void stream_free(Stream *stream) {
    StreamGuard *guard = stream->guard;
    if (guard && guard->watcher.cached) {
        entity_cache_unwatch(&stream->http.server->cache, &guard->watcher);
        free(guard);
    } else if (guard) {
        guard->stream = NULL;
    }
    stream->http.connection->on_close = NULL;
    rate_limiter_release(&stream->http.server->limiter, stream->http.client_id, &STREAMS);
    free(stream);
}

static void on_dismiss(Watcher *watcher) {
    Stream *stream = (Stream *)watcher;
    struct evhttp_request *request = stream->http.request;
    stream_free(stream);
    evhttp_send_reply_end(request);
}

static void on_guard_wake(Watcher *watcher, bool changed) {
    (void)watcher;
    (void)changed;
}

static void on_guard_dismiss(Watcher *watcher) {
    Stream *stream = ((StreamGuard *)watcher)->stream;
    free(watcher);
    if (!stream)
        return;
    stream->guard = NULL;
    entity_cache_unwatch(&stream->http.server->cache, &stream->watcher);
    on_dismiss(&stream->watcher);
}

static void on_guard_loaded(CommandJob *load, CachedEntity *cached, const DomainError *error) {
    (void)error;
    StreamGuard *guard = (StreamGuard *)((char *)load - offsetof(StreamGuard, load));
    if (cached && guard->stream)
        entity_cache_watch(&guard->stream->http.server->cache, cached, &guard->watcher);
    else
        on_guard_dismiss(&guard->watcher);
}

static void start_guard(Stream *stream, const char *id) {
    stream->guard = malloc(sizeof *stream->guard);
    if (!stream->guard)
        return;
    *stream->guard =
        (StreamGuard){{.seat = NO_SEAT, .wake = on_guard_wake, .dismiss = on_guard_dismiss},
                      {.done = on_guard_loaded},
                      stream};
    entity_cache_submit(&stream->http.server->cache, stream->view->caller_kind, id,
                        &stream->guard->load);
}

static void on_close(void *context) {
    Stream *stream = context;
    entity_cache_unwatch(&stream->http.server->cache, &stream->watcher);
    // When the peer hangs up, evhttp lets go of the request and leaves it to be freed.
    if (!evhttp_request_get_connection(stream->http.request))
        evhttp_send_reply_end(stream->http.request);
    stream_free(stream);
}

// A phone that keeps changing networks leaves dead streams behind, which must not lock it out.
static void close_oldest(EntityCache *cache, CachedEntity *cached, int seat) {
    Watcher *oldest = NULL;
    for (Watcher *each = LIST_FIRST(&cached->watchers); each; each = LIST_NEXT(each, link))
        if (each->seat == seat)
            oldest = each;
    entity_cache_unwatch(cache, oldest);
    on_dismiss(oldest);
}

// A browser that reconnects sends the header and the same old address, so the header wins. Gives -1
// for what is not a seq.
static int read_after(const HttpRequest *http) {
    QueryValue query = http_get_query(http, "after");
    const char *last = http_get_header(http, "Last-Event-ID");
    if (!last || !*last)
        last = query.given ? query.text : "0";
    size_t digits = strspn(last, "0123456789");
    return !digits || digits > 9 || last[digits] ? -1 : (int)strtol(last, NULL, 10);
}

static bool admit(const HttpRequest *http, const CachedEntity *cached, int seat,
                  const StreamView *view) {
    Server *server = http->server;
    int max = view->max_spectators ? view->max_spectators : MAX_SPECTATORS;
    if (server->stop_by_ms)
        http_send_error(http, 503, "unavailable", "the server is stopping");
    else if ((int)server->cache.watchers >= connections_stream_limit(&server->connections))
        http_send_error(http, 503, "server-full", "the server has no room for another stream");
    else if (seat == NO_SEAT && cached->spectators >= max)
        http_send_error(http, 429, "too-many-streams", "there are too many spectators already");
    else if (!rate_limiter_acquire(&server->limiter, http->client_id, &STREAMS))
        http_send_error(http, 429, "too-many-streams", "this address has too many streams open");
    else
        return true;
    return false;
}

void stream_open(const HttpRequest *http, CachedEntity *cached, int seat, const StreamView *view,
                 const char *caller_id) {
    static const char type[] = "text/event-stream; charset=utf-8";
    Server *server = http->server;
    int after = read_after(http);
    if (after < 0) {
        http_send_error(http, 400, "bad-request", "after and Last-Event-ID take an event's seq");
        return;
    }
    if (!evhttp_request_get_connection(http->request) ||
        evhttp_request_get_command(http->request) == EVHTTP_REQ_HEAD) {
        http_send_text(http, 200, type, &(Text){0});
        return;
    }
    Stream *stream = malloc(sizeof *stream);
    if (!stream)
        http_send_no_memory(http);
    if (!stream || !admit(http, cached, seat, view)) {
        free(stream);
        return;
    }
    // A client is ahead of the log only after a backup has been restored.
    *stream = (Stream){{.seat = seat, .wake = on_wake, .dismiss = on_dismiss},
                       *http,
                       view,
                       after < cached->entity.seq ? after : cached->entity.seq};
    http_add_header(http, "Content-Type", type);
    http_add_header(http, "Cache-Control", "no-store");
    http_add_header(http, "X-Accel-Buffering", "no");
    http_add_header(http, "Connection", "close");
    evhttp_send_reply_start(http->request, 200, NULL);
    evhttp_clear_headers(evhttp_request_get_input_headers(http->request));
    metrics_count_reply(&server->metrics, 200, false, 0);
    connection_mark_answered(http->connection);
    http->connection->on_close = on_close;
    http->connection->context = stream;
    entity_cache_watch(&server->cache, cached, &stream->watcher);
    if (seat != NO_SEAT && cached->seated[seat] > MAX_SEAT_STREAMS)
        close_oldest(&server->cache, cached, seat);
    if (view->caller_kind && *caller_id)
        start_guard(stream, caller_id);
}
