// Just enough HTTP to talk to makhos, with as little processor time as can be.
#include "load.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { EVENTS_PER_POLL = 256, STREAMS_PER_REPAIR = 400, SILENCE_TIMEOUT_US = 25000000 };

static void disconnect(Link *link) {
    if (link->socket >= 0)
        close(link->socket);
    link->socket = -1;
}

static bool send_on(Load *load, Link *link, const char *request, int length) {
    if (link->socket < 0) {
        struct sockaddr_in server = {.sin_family = AF_INET,
                                     .sin_port = htons((uint16_t)load->ports[link->server]),
                                     .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
        link->socket = socket(AF_INET, SOCK_STREAM, 0);
        if (link->socket < 0)
            exit_with_error("out of descriptors: see ulimit -n");
        setsockopt(link->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        // Closing leaves nothing behind, or many restarts would use up the ports.
        setsockopt(link->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                   sizeof(struct linger));
        if (connect(link->socket, (struct sockaddr *)&server, sizeof server) != 0 ||
            epoll_ctl(load->poller, EPOLL_CTL_ADD, link->socket,
                      &(struct epoll_event){EPOLLIN, {.ptr = link}}) != 0)
            disconnect(link);
    }
    return send(link->socket, request, (size_t)length, MSG_NOSIGNAL) == length;
}

static Match *release(Load *load, PostConnection *connection) {
    Match *match = connection->link.match;
    connection->link.match = NULL;
    connection->length = 0;
    load->free_connections[connection->link.server][load->free_count[connection->link.server]++] =
        connection;
    return match;
}

static void fail_connection(Load *load, PostConnection *connection) {
    disconnect(&connection->link);
    if (!connection->link.match)
        return;
    Match *match = release(load, connection);
    STAILQ_INSERT_TAIL(&load->failed, match, next);
    load->retries++;
}

static void send_waiting(Load *load, int server) {
    for (Match *match; load->free_count[server] && (match = STAILQ_FIRST(&load->unsent[server]));) {
        STAILQ_REMOVE_HEAD(&load->unsent[server], next);
        PostConnection *connection = load->free_connections[server][--load->free_count[server]];
        char request[1024];
        connection->link.match = match;
        if (!send_on(load, &connection->link, request,
                     match_write_request(match, request, sizeof request)))
            fail_connection(load, connection);
    }
}

static void read_connection(Load *load, PostConnection *connection) {
    ssize_t size = recv(connection->link.socket, connection->reply + connection->length,
                        (size_t)(REPLY_BYTES - 1 - connection->length), 0);
    if (size <= 0 || !connection->link.match) {
        fail_connection(load, connection);
        return;
    }
    connection->length += (int)size;
    connection->reply[connection->length] = 0;
    const char *body = strstr(connection->reply, "\r\n\r\n");
    const char *length = strstr(connection->reply, "Content-Length: ");
    if (!body || !length || strlen(body + 4) < strtoul(length + 16, NULL, 10))
        return;
    long status = strtol(connection->reply + 9, NULL, 10);
    if (status == 503)
        fail_connection(load, connection);
    else if (status / 100 == 2)
        match_take_reply(load, release(load, connection), body);
    else
        exit_with_error("room %s rejected a legal step: %s", connection->link.match->code.text,
                        body + 4);
}

static void fail_stream(Load *load, Stream *stream) {
    disconnect(&stream->link);
    stream->link.server = (stream->link.server + 1) % load->servers;
    load->streams_down++;
}

static void read_stream(Load *load, Stream *stream) {
    static const char mark[] = "\nid: ";
    char bytes[REPLY_BYTES];
    ssize_t size = recv(stream->link.socket, bytes, sizeof bytes, 0);
    if (size <= 0 || (size > 12 && memcmp(bytes, "HTTP/1.1 503", 12) == 0)) {
        fail_stream(load, stream);
        return;
    }
    stream->received_us = clock_steady_us();
    Match *match = stream->link.match;
    for (const char *at = bytes; at < bytes + size; at++) {
        if (!stream->matched && !(at = memchr(at, '\n', (size_t)(bytes + size - at))))
            return;
        if (mark[stream->matched]) {
            stream->matched = *at == mark[stream->matched] ? stream->matched + 1 : *at == '\n';
            stream->number = 0;
        } else if (*at != '\n') {
            stream->number = stream->number * 10 + *at - '0';
        } else {
            stream->matched = 0;
            match_take_event(load, match, (int)(stream - match->streams), stream->number);
        }
    }
}

static bool open_stream(Load *load, Match *match, int seat) {
    Stream *stream = &match->streams[seat];
    char request[512];
    int length = snprintf(request, sizeof request,
                          "GET /api/v1/rooms/%s/events?after=%d HTTP/1.1\r\nHost: localhost\r\n"
                          "Authorization: Bearer %s\r\n\r\n",
                          match->code.text, stream->seq, match->tokens[seat].text);
    stream->matched = 0;
    stream->received_us = clock_steady_us();
    load->streams_down--;
    if (send_on(load, &stream->link, request, length))
        return true;
    fail_stream(load, stream);
    return false;
}

// As a page does, gives up a stream that has missed two heartbeats. Wine sometimes leaves a killed
// server's socket open.
static void fail_silent_streams(Load *load) {
    int64_t oldest_us = clock_steady_us() - SILENCE_TIMEOUT_US;
    for (int i = 0; i < 2 * load->match_count; i++) {
        Stream *stream = &load->matches[i / 2].streams[i % 2];
        if (stream->link.socket >= 0 && stream->received_us < oldest_us)
            fail_stream(load, stream);
    }
}

void network_repair(Load *load) {
    static int64_t checked_us;
    if (clock_steady_us() - checked_us > SILENCE_TIMEOUT_US / 5) {
        fail_silent_streams(load);
        checked_us = clock_steady_us();
    }
    for (Match *match; (match = STAILQ_FIRST(&load->failed));) {
        STAILQ_REMOVE_HEAD(&load->failed, next);
        match_queue(load, match);
    }
    int opened = 0;
    for (int i = 0; load->streams_down && opened < STREAMS_PER_REPAIR && i < 2 * load->match_count;
         i++) {
        Match *match = &load->matches[i / 2];
        if (match->streams[i % 2].link.socket < 0 && match->seq >= 2)
            opened += open_stream(load, match, i % 2) ? 1 : STREAMS_PER_REPAIR / 10;
    }
}

void network_poll(Load *load, int wait_ms) {
    for (int server = 0; server < load->servers; server++)
        send_waiting(load, server);
    struct epoll_event events[EVENTS_PER_POLL];
    int count = epoll_wait(load->poller, events, EVENTS_PER_POLL, wait_ms);
    for (int i = 0; i < count; i++) {
        Link *link = events[i].data.ptr;
        if (link->is_post)
            read_connection(load, (PostConnection *)link);
        else
            read_stream(load, (Stream *)link);
    }
}

void network_start(Load *load) {
    load->poller = epoll_create1(0);
    load->streams_down = 2 * load->match_count;
    STAILQ_INIT(&load->idle);
    STAILQ_INIT(&load->failed);
    for (int server = 0; server < load->servers; server++) {
        STAILQ_INIT(&load->unsent[server]);
        for (PostConnection *connection = load->connections[server];
             connection < load->connections[server] + MAX_CONNECTIONS; connection++) {
            connection->link = (Link){true, -1, server};
            release(load, connection);
        }
    }
}
