#include "server/http/server.h"

#include "platform/os/clock.h"
#include "platform/os/log.h"
#include "platform/os/process.h"
#include "platform/os/socket.h"
#include "server/entities/job_queue.h"
#include "server/entities/maintenance.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICKS_PER_SECOND = 1000 / STORE_TICK_MS,
    LIMITER_SWEEP_SECONDS = 15,
    FINISH_MS = 3000, // after a signal, for the requests under way
    EXIT_MS = 4500,   // and for everything
    BACKLOG = 4096,
    ALL_METHODS = 0x1ff,
    EVENT_COUNT = 5,
};

// The parts that no route needs.
typedef struct {
    Server server;
    struct evhttp *http;
    struct evhttp_bound_socket *bound;
    struct event *events[EVENT_COUNT];
    Database *database; // which the store owns
    Store *store;
    StoreWorker *worker;
    int64_t ticks;
} ServerInternals;

static ServerInternals *get_internals(Server *server) {
    return (ServerInternals *)server;
}

static void on_report(evutil_socket_t descriptor, short events, void *context) {
    (void)descriptor;
    (void)events;
    Server *server = context;
    StoreReport report = {0};
    worker_collect(get_internals(server)->worker, &report);
    entity_cache_receive(&server->cache, &report);
}

static void on_tick(evutil_socket_t descriptor, short events, void *context) {
    (void)descriptor;
    (void)events;
    Server *server = context;
    int64_t ticks = ++get_internals(server)->ticks;
    worker_tick(get_internals(server)->worker);
    connections_sweep(&server->connections, ticks % TICKS_PER_SECOND == 0);
    if (ticks % ((int64_t)LIMITER_SWEEP_SECONDS * TICKS_PER_SECOND) == 0)
        rate_limiter_sweep(&server->limiter, clock_steady_ms());
    for (const Feature *const *feature = server->options->features; *feature; feature++)
        if ((*feature)->tick && !server->stop_by_ms && entity_cache_is_healthy(&server->cache))
            (*feature)->tick(server);
}

static void on_entity_cache_tick(evutil_socket_t descriptor, short events, void *cache) {
    (void)descriptor;
    (void)events;
    entity_cache_tick(cache);
}

static void on_signal(evutil_socket_t number, short events, void *context) {
    (void)events;
    Server *server = context;
    if (server->stop_by_ms)
        return;
    log_line("info", "stopping on %s", number == SIGTERM ? "SIGTERM" : "SIGINT");
    server->stop_by_ms = clock_steady_ms() + FINISH_MS;
    // Whatever was acknowledged is on disk, so nothing is lost by abandoning a stuck database.
    process_exit_after(EXIT_MS, "stopped, without waiting any longer\n");
    server->connections.listener = NULL;
    evhttp_del_accept_socket(get_internals(server)->http, get_internals(server)->bound);
    entity_cache_dismiss_all(&server->cache);
}

static void on_library_message(int severity, const char *message) {
    log_line(severity == EVENT_LOG_ERR ? "error" : "warning", "libevent: %s", message);
}

static void write_url(char *url, const char *host, int port) {
    bool bracketed = strchr(host, ':') != NULL;
    (void)snprintf(url, URL_SIZE, "http://%s%s%s:%d", bracketed ? "[" : "", host,
                   bracketed ? "]" : "", port);
}

static void set_urls(Server *server, int descriptor) {
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[128] = "";
    char port[16] = "";
    Address address = {0};
    getsockname(descriptor, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    address_read(host, strlen(host), &address);
    int number = (int)strtol(port, NULL, 10);
    bool everywhere = address_is_any(address);
    write_url(server->local_url, everywhere ? "127.0.0.1" : host, number);
    if (everywhere ? address_on_network(host, sizeof host) : !address_is_loopback(address))
        write_url(server->network_url, host, number);
}

static bool start_listening(Server *server, StoreError *error) {
    const ServerOptions *options = server->options;
    char port[16];
    (void)snprintf(port, sizeof port, "%d", options->port);
    struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    int status = getaddrinfo(options->host, port, &hints, &found);
    if (status != 0)
        return store_error_set(error, "cannot listen on '%s': %s", options->host,
                               gai_strerror(status));
    struct evconnlistener *listener = evconnlistener_new_bind(
        server->base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
        BACKLOG, found->ai_addr, (int)found->ai_addrlen);
    int cause = socket_get_error();
    freeaddrinfo(found);
    if (!listener)
        return store_error_set(error, "cannot listen on %s port %d: %s%s", options->host,
                               options->port, socket_describe_error(cause),
                               cause == EADDRINUSE ? "; choose another with --port" : "");
    set_urls(server, evconnlistener_get_fd(listener));
    get_internals(server)->bound = evhttp_bind_listener(get_internals(server)->http, listener);
    server->connections = (Connections){&server->limiter, &options->proxies, listener};
    return (get_internals(server)->bound &&
            connections_start(&server->connections, server->base, get_internals(server)->http)) ||
           store_error_set(error, "out of memory");
}

static bool start_http(Server *server) {
    struct event_config *config = event_config_new();
    if (!config)
        return false;
    // Saves the system calls of changes that cancel out within one turn of the loop.
    event_config_set_flag(config, EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST | EVENT_BASE_FLAG_NOLOCK);
    server->base = event_base_new_with_config(config);
    event_config_free(config);
    get_internals(server)->http = server->base ? evhttp_new(server->base) : NULL;
    server->scratch = evbuffer_new();
    if (!get_internals(server)->http || !server->scratch)
        return false;
    evhttp_set_allowed_methods(get_internals(server)->http, ALL_METHODS);
    evhttp_set_gencb(get_internals(server)->http, route_request, server);
    return true;
}

static bool start_events(Server *server) {
    struct event_base *base = server->base;
    struct event **events = get_internals(server)->events;
    get_internals(server)->worker = worker_start(get_internals(server)->store);
    if (!get_internals(server)->worker)
        return false;
    events[0] = event_new(base, -1, EV_PERSIST, on_tick, server);
    events[1] = event_new(base, worker_descriptor(get_internals(server)->worker),
                          EV_READ | EV_PERSIST, on_report, server);
    events[2] = evsignal_new(base, SIGTERM, on_signal, server);
    events[3] = evsignal_new(base, SIGINT, on_signal, server);
    events[4] = event_new(base, -1, EV_PERSIST, on_entity_cache_tick, &server->cache);
    const struct timeval periods[EVENT_COUNT] = {
        [0].tv_usec = STORE_TICK_MS * 1000L, [4].tv_usec = ENTITY_CACHE_TICK_MS * 1000L};
    for (int i = 0; i < EVENT_COUNT; i++)
        if (!events[i] || event_add(events[i], periods[i].tv_usec ? &periods[i] : NULL) != 0)
            return false;
    return true;
}

static bool open_store(Server *server, StoreError *error) {
    StoreReport report = {0};
    const ServerOptions *options = server->options;
    Database *database = database_open(options->database, ACCESS_SERVE, options->records, error);
    if (!database)
        return false;
    get_internals(server)->database = database;
    get_internals(server)->store = store_open(database, &report);
    *error = report.error;
    if (get_internals(server)->store)
        entity_cache_receive(&server->cache, &report);
    report_free(&report);
    return get_internals(server)->store != NULL;
}

static bool start_features(Server *server, StoreError *error) {
    Database *database = get_internals(server)->database;
    database_begin_alone(database);
    for (const Feature *const *feature = server->options->features; *feature; feature++)
        if ((*feature)->start)
            (*feature)->start(server, database);
    return database_commit(database) || (*error = database->error, false);
}

static void server_free(Server *server) {
    for (int i = 0; i < EVENT_COUNT; i++)
        if (get_internals(server)->events[i])
            event_free(get_internals(server)->events[i]);
    if (get_internals(server)->worker) {
        StoreReport report = {0};
        worker_stop(get_internals(server)->worker, &report);
        entity_cache_receive(&server->cache, &report);
    }
    entity_cache_free(&server->cache);
    if (get_internals(server)->store)
        store_close(get_internals(server)->store);
    server->connections.listener = NULL;
    if (get_internals(server)->http)
        evhttp_free(get_internals(server)->http);
    connections_free(&server->connections);
    if (server->scratch)
        evbuffer_free(server->scratch);
    if (server->base)
        event_base_free(server->base);
    rate_limiter_sweep(&server->limiter, INT64_MAX);
    site_free(&server->site);
    free(server);
}

Server *server_open(const ServerOptions *options, StoreError *error) {
    process_ignore_write_signals();
    event_set_log_callback(on_library_message);
    Server *server = sodium_init() < 0 ? NULL : calloc(1, sizeof(ServerInternals));
    if (!server) {
        store_error_set(error, "out of memory");
        return NULL;
    }
    server->options = options;
    const char *test_clock = getenv("MAKHOS_TEST_CLOCK");
    server->has_test_clock = test_clock && strcmp(test_clock, "1") == 0;
    entity_cache_init(&server->cache, options->records);
    rate_limiter_init(&server->limiter, options->rate_limit);
    bool opened = (site_load(&server->site) ||
                   store_error_set(error, "the site in this program is damaged")) &&
                  (start_http(server) || store_error_set(error, "cannot start the event loop")) &&
                  open_store(server, error) && start_listening(server, error) &&
                  start_features(server, error);
    if (opened)
        log_line("info", "serving %s from %s, for up to %d streams", server->local_url,
                 get_internals(server)->database->name,
                 connections_stream_limit(&server->connections));
    if (opened &&
        (start_events(server) || store_error_set(error, "cannot start the store's thread")))
        return server;
    server_free(server);
    return NULL;
}

static bool has_stopped(const Server *server) {
    return server->stop_by_ms &&
           (!server->connections.unanswered || clock_steady_ms() > server->stop_by_ms);
}

void server_run(Server *server) {
    // Whatever one turn of the loop asks of the store goes to it together.
    while (!has_stopped(server) && event_base_loop(server->base, EVLOOP_ONCE) == 0) {
        worker_submit(get_internals(server)->worker, entity_cache_take_jobs(&server->cache));
        server->replay_us = 0;
    }
    // Sends the ends of the streams.
    event_base_loop(server->base, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    server_free(server);
    log_line("info", "stopped");
}
