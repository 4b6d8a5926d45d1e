// A request as a route's steps see it, and the functions that reply to it.
//
// One step runs at a time, so a step owns the Request whichever thread it is on. A reply is only
// recorded here. The pipeline sends it from the event loop, after any transaction has committed.
#pragma once

#include "domain/room/body.h"
#include "server/http/errors.h"
#include "server/http/stream.h"

typedef struct Request Request;

enum { MAX_BATCH_REQUESTS = 200 };

typedef enum {
    STEP_NONE,
    STEP_LOOP,
    STEP_WORKER,
    STEP_READ,
    STEP_WRITE,
    STEP_WRITE_BATCH,
    STEP_ENTITY,
} StepType;

typedef struct {
    StepType type;
    union {
        void (*run)(Request *request);
        void (*run_query)(Database *database, Request *request);
        void (*run_batch)(Database *database, Request *const *requests, int count);
        void (*run_entity)(Request *request, CachedEntity *cached);
    };
} Step;

// clang-format off
// On the event loop. Its work must not grow with the input.
#define LOOP(function) {STEP_LOOP, .run = (function)}
// On a worker thread, with no database.
#define WORKER(function) {STEP_WORKER, .run = (function)}
// On the database thread. A WRITE is serialized among all servers, and an error rolls it back.
#define READ(function) {STEP_READ, .run_query = (function)}
#define WRITE(function) {STEP_WRITE, .run_query = (function)}
// As WRITE, for every request of the route that queued meanwhile. An error rolls nothing back.
#define WRITE_BATCH(function) {STEP_WRITE_BATCH, .run_batch = (function)}
// On the event loop, after the cache has handled what request_select_entity chose.
#define ENTITY(function) {STEP_ENTITY, .run_entity = (function)}
// clang-format on

typedef struct {
    char text[2 * sizeof(TokenHash) + 1];
} HashText;

// The player who owns the bearer token.
typedef struct {
    PlayerId id; // empty if no player does
    HashText device;
    bool bot;
    bool banned;
} Caller;

typedef struct {
    const Kind *kind;
    char id[48];
    const void *command; // NULL only to read the entity
    bool needs_presence; // the decision depends on who is connected, so it needs a fresh read
    bool appended;       // set before the ENTITY step: the command stored an event
    // Optional: runs on the event loop instead of the ENTITY step if request->error was set. It may
    // clear the error and continue.
    void (*on_error)(Request *request);
} EntityTarget;

typedef struct {
    int status; // 0 until a step replies
    const char *type;
    Text body;
    Text headers; // names and values, each followed by a zero
    HttpError error;
    Bytes borrowed; // replaces `body` if its data is not NULL
    ReleaseBody *release;
    void *owner;
    bool is_sent;
} Reply;

struct Request {
    const char *params[2];       // the path's "*" segments, decoded; empty if absent
    const char *bearer;          // or NULL
    const char *idempotency_key; // or NULL
    const char *query;           // or NULL
    const char *origin;          // for links
    Text body;
    json_t *json;  // see request_get_json
    Caller caller; // filled by the route's role
    void *data;    // the route's DATA, zero-initialized
    DomainError error;
    EntityTarget entity;
    // A 404 is charged as a wrong guess even past the limit, for a route whose success has effects
    // that a 429 could not hide.
    bool overdraws_guesses;
    HttpRequest http; // for LOOP and ENTITY steps only

    Reply reply;             // private to the pipeline
    Step next_step;          // private to the pipeline
    json_error_t json_error; // private to the pipeline
};

QueryValue request_get_query(const Request *request, const char *name);

// Parses the body once, without rejecting it. The pipeline does this on a worker for a large body.
void request_parse_body(Request *request);

// The body's object, which the request owns; an empty one if there is no body. NULL after a 400.
json_t *request_get_json(Request *request);

static inline bool request_has_failed(const Request *request) {
    return request->error.key || request->reply.error.status;
}

// Chooses the entity of the next ENTITY step. `command` must last as long as the request.
void request_select_entity(Request *request, const Kind *kind, const char *id, const void *command);

// Runs `step` before the route's remaining steps.
static inline void request_continue(Request *request, Step step) {
    request->next_step = step;
}

// Event loop only. The next step waits until each suspension has been resumed.
void request_suspend(Request *request);
void request_resume(Request *request);

// Event loop only. Each replies 429 and returns false if the address has exhausted the limit.
bool request_check_limit(Request *request, const RateLimit *rate_limit);
bool request_charge(Request *request, const RateLimit *rate_limit);

void reply_header(Request *request, const char *name, const char *value);

// Takes the reference. NULL means that memory ran out.
void reply_json(Request *request, int status, json_t *value);

// These take the text and leave it empty.
void reply_json_text(Request *request, int status, Text *text);
void reply_text(Request *request, int status, const char *type, Text *text);

// A 200 whose body is not copied. `release`, unless NULL, is called when it is no longer needed.
void reply_borrowed(Request *request, const char *type, Bytes body, ReleaseBody *release,
                    void *owner);

// Returns false. An error takes precedence over any other reply.
__attribute__((format(printf, 4, 5))) bool reply_error(Request *request, int status,
                                                       const char *code, const char *format, ...);

// ENTITY steps only: streams the entity's events after the seq that the client asks for.
void reply_stream(Request *request, CachedEntity *cached, int seat, const StreamView *view);

// Appends compact JSON, and takes the reference.
void text_append_json(Text *text, json_t *value);
