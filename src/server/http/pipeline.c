// admit -> authenticate -> parse a large body -> the route's steps -> compress -> send -> free
//
// A job that outlives the request's deadline is answered with 503 at once. Its thread may still be
// using the Request, so that is freed only when the job returns.
#include "server/http/pipeline.h"

#include "platform/os/clock.h"
#include "server/http/quota.h"
#include "server/http/response.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    BYTES_PER_WORK_TOKEN = 8192, // of a request's body or a reply's
    MAX_INLINE_COMPRESSION_BYTES = 16384,
    BATCH_CLOSED = -1,
};

const RouteRole ANYONE = {0};
const RouteRole TOKEN_HOLDER = {0};

typedef struct {
    Request request;
    const HttpRoute *route;
    int step_index; // of the route's next step
    Step step;      // in progress
    int suspensions;
    bool is_authenticated;
    bool is_parsed;
    bool is_compressed;
    int64_t deadline_ms;
    int64_t cpu_ms; // used by its steps, and not yet charged
    Job job;
    CommandJob command;
    AdmissionTicket ticket;
    Text strings; // owns the request's texts
    max_align_t data[];
} Pipeline;

#define PIPELINE_OF(pointer, member) ((Pipeline *)((char *)(pointer)-offsetof(Pipeline, member)))

static void advance(Pipeline *pipeline);

static bool has_large_body(const Pipeline *pipeline) {
    return pipeline->request.body.length > MAX_BODY_BYTES;
}

static void charge_work(const Pipeline *pipeline, int64_t tokens) {
    const HttpRequest *http = &pipeline->request.http;
    if (tokens > 0)
        rate_limiter_charge(&http->server->limiter, http->client_id, &WORK, tokens);
}

// Freeing

static bool free_contents(Database *database, Job *job) {
    (void)database;
    Pipeline *pipeline = PIPELINE_OF(job, job);
    Request *request = &pipeline->request;
    if (request->data && pipeline->route->free_data)
        pipeline->route->free_data(request->data);
    json_decref(request->json);
    request->data = NULL;
    request->json = NULL;
    return true;
}

static void free_pipeline(Job *job, bool ok) {
    (void)ok;
    Pipeline *pipeline = PIPELINE_OF(job, job);
    Reply *reply = &pipeline->request.reply;
    free_contents(NULL, job);
    if (reply->release)
        reply->release(reply->borrowed.data, reply->borrowed.size, reply->owner);
    text_free(&reply->body);
    text_free(&reply->headers);
    text_free(&pipeline->request.body);
    text_free(&pipeline->strings);
    admission_leave(&pipeline->request.http.server->admissions, &pipeline->ticket);
    free(pipeline);
}

// Freeing a large parsed body takes about as long as parsing it, so a worker does that too.
static void release_pipeline(Pipeline *pipeline) {
    const HttpRequest *http = &pipeline->request.http;
    charge_work(pipeline, pipeline->cpu_ms - pipeline->route->cost);
    pipeline->job =
        (Job){JOB_TYPE_COMPUTE, free_contents, free_pipeline, .client = http->client_id};
    if (has_large_body(pipeline) && pipeline->request.json)
        job_submit(http->server, &pipeline->job);
    else
        free_pipeline(&pipeline->job, true);
}

// Steps on other threads

static bool run_job_step(Database *database, Job *job) {
    Pipeline *pipeline = PIPELINE_OF(job, job);
    Request *request = &pipeline->request;
    const RouteRole *role = pipeline->route->role;
    int64_t started_ms = clock_thread_ms();
    if (pipeline->step.type == STEP_WORKER)
        pipeline->step.run(request);
    else if ((!role->authenticate || role->authenticate(database, request)) &&
             pipeline->step.run_query)
        pipeline->step.run_query(database, request);
    pipeline->cpu_ms += clock_thread_ms() - started_ms;
    return !request_has_failed(request);
}

static void send_timeout(Job *job) {
    http_send_error(&PIPELINE_OF(job, job)->request.http, 503, "unavailable",
                    job->kind == JOB_TYPE_COMPUTE ? "the server is busy; try again"
                                                  : "the database is not available; try again");
}

static void on_job_done(Job *job, bool ok) {
    Pipeline *pipeline = PIPELINE_OF(job, job);
    if (ok && !job->is_late) {
        advance(pipeline);
        return;
    }
    if (!job->is_late)
        send_timeout(job);
    release_pipeline(pipeline);
}

static void prepare_job(Pipeline *pipeline, JobType type) {
    pipeline->job = (Job){type,
                          run_job_step,
                          on_job_done,
                          send_timeout,
                          .client = pipeline->request.http.client_id,
                          .is_costly = pipeline->route->cost || has_large_body(pipeline),
                          .deadline_ms = pipeline->deadline_ms};
}

// Batches

// The event loop adds members until the database thread closes the batch.
typedef struct WriteBatch {
    Job job;
    Server *server;
    const HttpRoute *route;
    int count;
    atomic_int published_count; // `count`, or BATCH_CLOSED
    Pipeline *members[MAX_BATCH_REQUESTS];
} WriteBatch;

static bool run_batch(Database *database, Job *job) {
    WriteBatch *batch = (WriteBatch *)job;
    Request *requests[MAX_BATCH_REQUESTS];
    int count = atomic_exchange(&batch->published_count, BATCH_CLOSED);
    for (int i = 0; i < count; i++)
        requests[i] = &batch->members[i]->request;
    batch->members[0]->step.run_batch(database, requests, count);
    return true;
}

static void on_batch_late(Job *job) {
    WriteBatch *batch = (WriteBatch *)job;
    for (int i = 0; i < batch->count; i++) {
        batch->members[i]->job.is_late = true;
        send_timeout(&batch->members[i]->job);
    }
}

static void on_batch_done(Job *job, bool ok) {
    WriteBatch *batch = (WriteBatch *)job;
    if (batch->server->open_batch == batch)
        batch->server->open_batch = NULL;
    for (int i = 0; i < batch->count; i++)
        on_job_done(&batch->members[i]->job, ok);
    free(batch);
}

static bool join_batch(WriteBatch *batch, Pipeline *pipeline) {
    if (!batch || batch->route != pipeline->route || batch->job.is_late ||
        batch->count == MAX_BATCH_REQUESTS)
        return false;
    batch->members[batch->count] = pipeline;
    if (!atomic_compare_exchange_strong(&batch->published_count, &(int){batch->count},
                                        batch->count + 1))
        return false;
    batch->count++;
    return true;
}

static void submit_to_batch(Pipeline *pipeline) {
    Server *server = pipeline->request.http.server;
    prepare_job(pipeline, JOB_TYPE_WRITE);
    if (join_batch(server->open_batch, pipeline))
        return;
    WriteBatch *batch = server->open_batch = malloc(sizeof *batch);
    if (!batch) {
        on_job_done(&pipeline->job, false);
        return;
    }
    *batch = (WriteBatch){{JOB_TYPE_WRITE, run_batch, on_batch_done, on_batch_late},
                          server,
                          pipeline->route,
                          .count = 1,
                          .published_count = 1,
                          .members = {pipeline}};
    job_submit(server, &batch->job);
}

// Steps on the event loop

static void on_entity_done(CommandJob *command, CachedEntity *cached, const DomainError *error) {
    Pipeline *pipeline = PIPELINE_OF(command, command);
    Request *request = &pipeline->request;
    request->entity.appended = command->appended;
    request_suspend(request);
    if (error)
        request->error = *error;
    else
        pipeline->step.run_entity(request, cached);
    if (error && request->entity.on_error)
        request->entity.on_error(request);
    request_resume(request);
}

static void submit_to_entity(Pipeline *pipeline) {
    const EntityTarget *target = &pipeline->request.entity;
    pipeline->command =
        (CommandJob){target->command, on_entity_done, target->needs_presence,
                     .client = pipeline->request.http.client_id, .by_ms = pipeline->deadline_ms};
    entity_cache_submit(&pipeline->request.http.server->cache, target->kind, target->id,
                        &pipeline->command);
}

void request_suspend(Request *request) {
    PIPELINE_OF(request, request)->suspensions++;
}

void request_resume(Request *request) {
    Pipeline *pipeline = PIPELINE_OF(request, request);
    if (--pipeline->suspensions == 0)
        advance(pipeline);
}

// Sequencing

static Step peek_route_step(const Pipeline *pipeline) {
    return pipeline->step_index < MAX_ROUTE_STEPS ? pipeline->route->steps[pipeline->step_index]
                                                  : (Step){0};
}

// STEP_NONE when only sending is left.
static Step take_step(Pipeline *pipeline) {
    Request *request = &pipeline->request;
    if (request_has_failed(request) || request->reply.is_sent)
        return (Step){0};
    if (request->reply.status) {
        if (pipeline->is_compressed || !response_should_compress(request))
            return (Step){0};
        pipeline->is_compressed = true;
        return request->reply.body.length > MAX_INLINE_COMPRESSION_BYTES
                   ? (Step)WORKER(response_compress)
                   : (Step)LOOP(response_compress);
    }
    Step step = peek_route_step(pipeline);
    bool must_parse = has_large_body(pipeline) && !pipeline->is_parsed;
    if (pipeline->route->role->authenticate && !pipeline->is_authenticated) {
        pipeline->is_authenticated = true;
        if (must_parse || (step.type != STEP_READ && step.type != STEP_WRITE))
            return (Step)READ(NULL);
    }
    if (must_parse) {
        pipeline->is_parsed = true;
        return (Step)WORKER(request_parse_body);
    }
    if (request->next_step.type)
        step = request->next_step;
    else
        pipeline->step_index++;
    request->next_step = (Step){0};
    return step;
}

static void advance(Pipeline *pipeline) {
    static const JobType job_types[] = {[STEP_WORKER] = JOB_TYPE_COMPUTE,
                                        [STEP_READ] = JOB_TYPE_READ,
                                        [STEP_WRITE] = JOB_TYPE_WRITE};
    Request *request = &pipeline->request;
    while ((pipeline->step = take_step(pipeline)).type == STEP_LOOP) {
        pipeline->suspensions++;
        pipeline->step.run(request);
        if (--pipeline->suspensions)
            return;
    }
    if (pipeline->step.type == STEP_ENTITY) {
        submit_to_entity(pipeline);
    } else if (pipeline->step.type == STEP_WRITE_BATCH) {
        submit_to_batch(pipeline);
    } else if (pipeline->step.type) {
        prepare_job(pipeline, job_types[pipeline->step.type]);
        job_submit(request->http.server, &pipeline->job);
    } else {
        charge_work(pipeline, (int64_t)(request->reply.body.length / BYTES_PER_WORK_TOKEN));
        quota_charge(request, pipeline->route);
        if (!request->reply.is_sent)
            response_send(request, pipeline->route);
        release_pipeline(pipeline);
    }
}

// Starting

// Only small commands to an entity, such as moves, are never made to wait or rejected for WORK.
static bool is_subject_to_admission(const Pipeline *pipeline) {
    const HttpRoute *route = pipeline->route;
    bool is_subject = route->cost || route->max_body || strncmp(route->route, "GET ", 4) == 0;
    for (int i = 0; i < MAX_ROUTE_STEPS; i++) {
        StepType type = pipeline->route->steps[i].type;
        is_subject |= type != STEP_NONE && type != STEP_LOOP && type != STEP_ENTITY;
    }
    return is_subject && pipeline->request.http.server->limiter.enforced;
}

// The limit is checked again, since the requests ahead of this one have been charged meanwhile.
static void on_admitted(AdmissionTicket *ticket) {
    Pipeline *pipeline = PIPELINE_OF(ticket, ticket);
    if (request_check_limit(&pipeline->request, &WORK))
        charge_work(pipeline, pipeline->route->cost);
    advance(pipeline);
}

static bool copy_request(Pipeline *pipeline, const PathParts *parts) {
    Request *request = &pipeline->request;
    const HttpRequest *http = &request->http;
    Origin origin = origin_for(http);
    const struct {
        const char **copy;
        const char *value;
    } texts[] = {{&request->params[0], parts->first},
                 {&request->params[1], parts->second},
                 {&request->bearer, http_get_bearer(http)},
                 {&request->idempotency_key, http_get_header(http, "Idempotency-Key")},
                 {&request->query, http_get_query_string(http)},
                 {&request->origin, origin.url}};
    size_t count = sizeof texts / sizeof *texts;
    for (size_t i = 0; i < count; i++)
        if (texts[i].value)
            text_append_bytes(&pipeline->strings, texts[i].value, strlen(texts[i].value) + 1);
    const char *next = pipeline->strings.bytes;
    for (size_t i = 0; i < count && !pipeline->strings.failed; i++)
        if (texts[i].value) {
            *texts[i].copy = next;
            next += strlen(next) + 1;
        }
    http_take_body(http, &request->body);
    return !pipeline->strings.failed && !request->body.failed;
}

void pipeline_start(const HttpRequest *http, const HttpRoute *route, const PathParts *parts) {
    Pipeline *pipeline = calloc(1, sizeof *pipeline + route->data_size);
    if (!pipeline) {
        http_send_no_memory(http);
        return;
    }
    Request *request = &pipeline->request;
    request->http = *http;
    request->data = pipeline->data;
    pipeline->route = route;
    pipeline->deadline_ms = clock_steady_ms() + REQUEST_TIMEOUT_MS;
    if (!copy_request(pipeline, parts))
        REJECT(&request->error, "no-memory");
    // Without a token, a client that has guessed too often is rejected even if this guess is right.
    bool may_be_guess = *parts->first && !route->unguessable && !request->bearer;
    if (request_has_failed(request) || !quota_check(request, route) ||
        (may_be_guess && !request_check_limit(request, &GUESSES)) ||
        (route->rate_limit && !request_charge(request, route->rate_limit)) ||
        !is_subject_to_admission(pipeline) || !request_check_limit(request, &WORK)) {
        advance(pipeline);
        return;
    }
    charge_work(pipeline, (int64_t)(request->body.length / BYTES_PER_WORK_TOKEN));
    pipeline->ticket = (AdmissionTicket){http->client_id,
                                         has_large_body(pipeline) ? LARGE_BODY_WEIGHT
                                         : route->cost            ? COSTLY_WEIGHT
                                                                  : CHEAP_WEIGHT,
                                         on_admitted};
    admission_enter(&http->server->admissions, &pipeline->ticket);
}
