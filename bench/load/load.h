// A load generator: plays legal games over HTTP on 127.0.0.1, then checks them against the store.
#pragma once

#include "base/random.h"
#include "domain/room/code.h"
#include "domain/room/request.h"
#include "platform/os/clock.h"

#include <sys/queue.h>

enum { MAX_SERVERS = 2, MAX_CONNECTIONS = 256, REPLY_BYTES = 16384, LATENCY_STEPS = 100000 };
enum { LATENCY_STEP_US = 100 };

typedef enum { STEP_CREATE, STEP_JOIN, STEP_MOVE, STEP_OFFER, STEP_ACCEPT } Step;

typedef struct Match Match;

typedef struct {
    bool is_post; // otherwise a stream
    int socket;   // or -1
    int server;
    Match *match;
} Link;

// A connection for POSTs, one at a time.
typedef struct {
    Link link;
    int length;
    char reply[REPLY_BYTES];
} PostConnection;

typedef struct {
    Link link;
    int seq;     // the last one seen
    int matched; // characters of "\nid: "
    int number;
    int64_t received_us; // when it was opened, or last had input
} Stream;

// A room and both its players.
struct Match {
    RoomCode code;
    Token tokens[2];
    Stream streams[2];
    Game game;
    int game_number;
    Step step;
    int seat; // that acts in this step
    Move move;
    int seq;      // of the last event that was acknowledged
    int attempts; // at this step
    bool acknowledged;
    bool in_progress;
    int64_t due_us;    // when the step should have been sent
    Text moves_played; // every move that was acknowledged, each followed by a space
    STAILQ_ENTRY(Match) next;
};

typedef STAILQ_HEAD(MatchQueue, Match) MatchQueue;

typedef struct {
    int ports[MAX_SERVERS];
    int servers;
    Random random;
    int poller;
    Match *matches;
    int match_count;
    int in_progress;
    MatchQueue idle;
    MatchQueue unsent[MAX_SERVERS];
    MatchQueue failed;
    PostConnection connections[MAX_SERVERS][MAX_CONNECTIONS];
    PostConnection *free_connections[MAX_SERVERS][MAX_CONNECTIONS];
    int free_count[MAX_SERVERS];
    int streams_down;
    int64_t moves;
    int64_t retries;
    int64_t latencies[LATENCY_STEPS]; // from a move being due to the opponent seeing it
} Load;

// fatal.c
__attribute__((noreturn, format(printf, 1, 2))) void exit_with_error(const char *format, ...);

// network.c
void network_start(Load *load);
void network_poll(Load *load, int wait_ms);
void network_repair(Load *load); // tries again what has failed

// matches.c
void match_init(Load *load, Match *match);
void match_begin_step(Load *load, Match *match, int64_t due_us);
void match_queue(Load *load, Match *match);
int match_write_request(const Match *match, char *request, size_t size);
void match_take_reply(Load *load, Match *match, const char *body);
void match_take_event(Load *load, Match *match, int seat, int seq);

// audit.c: the number of rooms whose stored log differs from what was acknowledged.
int audit_store(const Load *load, const char *location);
