// evhttp 2.1 shows a connection to its user only with its first request. Until then there is just
// the socket that we made for it: we hold a reference to that, close it by telling evhttp that it
// has ended, and know that evhttp has let go when its callbacks are gone.
#include "server/http/connection.h"

#include "platform/os/clock.h"
#include "platform/os/log.h"
#include "platform/os/socket.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPARE_DESCRIPTORS = 24,
    FIRST_REQUEST_SECONDS = 10,
    NEXT_REQUEST_SECONDS = 65, // longer than a proxy keeps an idle connection
    STALLED_WRITE_SECONDS = 30,
    MAX_UNREAD_BYTES = 96 << 10, // except in a large request
    MAX_LARGE_REQUESTS = 128,
    MAX_PARSED_HEADER_BYTES = 2 * MAX_HEADER_BYTES, // beyond it evhttp rejects, without JSON
};

static const ConcurrencyLimit CONNECTIONS = {2000};

static bool is_full(const Connections *connections) {
    return connections->count >= connections->descriptors - SPARE_DESCRIPTORS;
}

int connections_stream_limit(const Connections *connections) {
    return connections->descriptors - 2 * SPARE_DESCRIPTORS - connections->descriptors / 20;
}

static void resume_listening(const Connections *connections) {
    if (connections->listener && !is_full(connections))
        evconnlistener_enable(connections->listener);
}

static void set_deadline(Connection *connection, int seconds) {
    connection->deadline_ms = clock_steady_ms() + seconds * 1000LL;
}

static void set_received(Connection *connection, size_t received) {
    connection->all->large +=
        (received > MAX_UNREAD_BYTES) - (connection->received > MAX_UNREAD_BYTES);
    connection->received = received;
}

void connection_mark_answered(Connection *connection) {
    connection->all->unanswered -= connection->unanswered;
    connection->unanswered = false;
}

// evhttp goes on reading while it writes a reply, and keeps all of it. A watermark would make it
// spin on a line that never ends.
static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *context) {
    Connection *connection = context;
    if (!change->n_added)
        return;
    bool was_large = connection->received > MAX_UNREAD_BYTES;
    if (connection->deadline_ms)
        set_received(connection, connection->received + change->n_added);
    bool is_over_limit = connection->received > MAX_UNREAD_BYTES
                             ? connection->received > MAX_LARGE_BODY_BYTES + MAX_UNREAD_BYTES ||
                                   (!was_large && connection->all->large > MAX_LARGE_REQUESTS)
                             : evbuffer_get_length(input) > MAX_UNREAD_BYTES;
    if (is_over_limit) {
        bufferevent_disable(connection->socket, EV_READ);
        set_deadline(connection, 0);
    } else if (!was_large && connection->received > MAX_UNREAD_BYTES) {
        set_deadline(connection, NEXT_REQUEST_SECONDS); // a phone needs that long for a megabyte
    }
}

static void free_connection(Connection *connection) {
    Connections *all = connection->all;
    if (connection->on_close)
        connection->on_close(connection->context);
    connection_mark_answered(connection);
    set_received(connection, 0);
    if (connection->counted)
        rate_limiter_release(
            all->limiter, rate_limiter_get_client_id(all->limiter, connection->peer), &CONNECTIONS);
    evbuffer_remove_cb(bufferevent_get_input(connection->socket), on_input, connection);
    if (connection->descriptor >= 0)
        all->by_descriptor[connection->descriptor] = NULL;
    if (!connection->http)
        bufferevent_decref(connection->socket);
    LIST_REMOVE(connection, link);
    free(connection);
    bool was_full = is_full(all);
    all->count--;
    if (was_full)
        resume_listening(all);
}

static void on_close(struct evhttp_connection *http, void *context) {
    (void)http;
    free_connection(context);
}

static bool was_released(const Connection *connection) {
    bufferevent_event_cb on_event = NULL;
    bufferevent_getcb(connection->socket, NULL, NULL, &on_event, NULL);
    return !on_event;
}

static void close_fresh(Connection *connection) {
    bufferevent_trigger_event(connection->socket, BEV_EVENT_READING | BEV_EVENT_EOF, 0);
    free_connection(connection);
}

static void reject_connection(Connection *connection) {
    static const char reply[] =
        "HTTP/1.1 429 Too Many Requests\r\nContent-Type: application/json\r\nRetry-After: 10\r\n"
        "Connection: close\r\n\r\n{\"error\":{\"code\":\"too-many-connections\","
        "\"message\":\"this address has too many connections open\"}}";
    send(connection->descriptor, reply, sizeof reply - 1, 0); // the socket is nonblocking
    connection->all->rejected++;
    close_fresh(connection);
}

static bool read_peer(int descriptor, Address *address) {
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    char host[128];
    return getpeername(descriptor, (struct sockaddr *)&peer, &size) == 0 &&
           getnameinfo((struct sockaddr *)&peer, size, host, sizeof host, NULL, 0,
                       NI_NUMERICHOST) == 0 &&
           address_read(host, strcspn(host, "%"), address);
}

static void register_connection(Connection *connection) {
    Connections *all = connection->all;
    int descriptor = bufferevent_getfd(connection->socket);
    LIST_REMOVE(connection, link);
    LIST_INSERT_HEAD(&all->fresh, connection, link);
    if (descriptor >= all->descriptors || !read_peer(descriptor, &connection->peer)) {
        close_fresh(connection);
        return;
    }
    connection->descriptor = descriptor;
    all->by_descriptor[descriptor] = connection;
    evbuffer_add_cb(bufferevent_get_input(connection->socket), on_input, connection);
    bufferevent_set_timeouts(connection->socket, NULL, &(struct timeval){STALLED_WRITE_SECONDS});
    // A phone that left the network is noticed when a heartbeat goes unacknowledged.
    socket_configure_connection(descriptor, STALLED_WRITE_SECONDS * 1000);
    set_deadline(connection, FIRST_REQUEST_SECONDS);
    if (proxies_include(all->proxies, connection->peer))
        return;
    connection->counted = rate_limiter_acquire(
        all->limiter, rate_limiter_get_client_id(all->limiter, connection->peer), &CONNECTIONS);
    if (!connection->counted)
        reject_connection(connection);
}

// By now evhttp has given each socket its descriptor, and has read nothing.
static void on_accepted(evutil_socket_t unused, short events, void *context) {
    (void)unused;
    (void)events;
    Connections *connections = context;
    for (Connection *each = LIST_FIRST(&connections->accepted), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, link);
        register_connection(each);
    }
}

static struct bufferevent *on_accept(struct event_base *base, void *context) {
    Connections *connections = context;
    Connection *connection = calloc(1, sizeof *connection);
    // From libevent 2.2, evhttp leaves it to the socket to close its descriptor.
    struct bufferevent *socket =
        connection ? bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE) : NULL;
    if (!socket) {
        free(connection);
        return NULL;
    }
    *connection = (Connection){connections, socket, .descriptor = -1};
    bufferevent_incref(socket);
    LIST_INSERT_HEAD(&connections->accepted, connection, link);
    event_active(connections->adopt, 0, 0);
    connections->count++;
    if (is_full(connections)) {
        evconnlistener_disable(connections->listener);
        if (log_is_due(&connections->logged_ms))
            log_line("warning", "%d connections are open, the most that ulimit -n allows",
                     connections->count);
    }
    return socket;
}

// Left on, the listener would spin. The next sweep turns it back on.
static void on_accept_error(struct evconnlistener *listener, void *context) {
    (void)context;
    log_line("warning", "cannot accept a connection: %s",
             socket_describe_error(socket_get_error()));
    evconnlistener_disable(listener);
}

static void on_reply_sent(struct evhttp_request *request, void *context) {
    (void)request;
    connection_mark_answered(context);
    set_deadline(context, NEXT_REQUEST_SECONDS);
}

Connection *connection_begin_request(Connections *connections, struct evhttp_request *request) {
    struct evhttp_connection *http = evhttp_request_get_connection(request);
    int descriptor = bufferevent_getfd(evhttp_connection_get_bufferevent(http));
    Connection *connection =
        descriptor < connections->descriptors ? connections->by_descriptor[descriptor] : NULL;
    if (!connection)
        return NULL;
    if (!connection->http) {
        connection->http = http;
        evhttp_connection_set_closecb(http, on_close, connection);
        bufferevent_decref(connection->socket);
        LIST_REMOVE(connection, link);
        LIST_INSERT_HEAD(&connections->open, connection, link);
    }
    set_received(connection, 0);
    connection->deadline_ms = 0;
    connection->unanswered = true;
    connections->unanswered++;
    evhttp_request_set_on_complete_cb(request, on_reply_sent, connection);
    return connection;
}

void connections_sweep(Connections *connections, bool includes_open) {
    int64_t now = clock_steady_ms();
    for (Connection *each = LIST_FIRST(&connections->fresh), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, link);
        if (was_released(each) || each->deadline_ms <= now)
            close_fresh(each);
    }
    if (!includes_open)
        return;
    for (Connection *each = LIST_FIRST(&connections->open), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, link);
        if (each->deadline_ms && each->deadline_ms <= now)
            evhttp_connection_free(each->http);
    }
    resume_listening(connections);
}

bool connections_start(Connections *connections, struct event_base *base, struct evhttp *http) {
    connections->descriptors = socket_raise_limit();
    connections->by_descriptor = calloc((size_t)connections->descriptors, sizeof(Connection *));
    connections->adopt = event_new(base, -1, 0, on_accepted, connections);
    evconnlistener_set_error_cb(connections->listener, on_accept_error);
    evhttp_set_bevcb(http, on_accept, connections);
    evhttp_set_max_headers_size(http, MAX_PARSED_HEADER_BYTES);
    evhttp_set_max_body_size(http, MAX_LARGE_BODY_BYTES);
    return connections->by_descriptor && connections->adopt;
}

void connections_free(Connections *connections) {
    while (!LIST_EMPTY(&connections->accepted))
        free_connection(LIST_FIRST(&connections->accepted)); // NOLINT(clang-analyzer-unix.Malloc)
    connections_sweep(connections, false);
    if (connections->adopt)
        event_free(connections->adopt);
    free(connections->by_descriptor);
}
