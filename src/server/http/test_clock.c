#include "server/http/test_clock.h"

#include "platform/os/clock.h"

typedef struct {
    Job job;
    Request *request;
    int64_t advance_ms;
} ClockAdvance;

// Other servers' leases are moved too, so that none is taken for dead.
static bool advance_service_clock(Database *database, Job *job) {
    SqlValue advance_ms = NUMBER(((ClockAdvance *)job)->advance_ms);
    EXEC(database, "UPDATE heartbeat SET downtime_ms = downtime_ms - $1", advance_ms);
    EXEC(database, "UPDATE servers SET seen = seen + $1", advance_ms);
    return true;
}

static bool write_heartbeat_only(Database *database, Job *job) {
    (void)database;
    (void)job;
    return true;
}

static void on_written(Job *job, bool ok) {
    Request *request = ((ClockAdvance *)job)->request;
    if (!ok)
        REJECT(&request->error, "unavailable");
    request_resume(request);
}

// A job of its own, since the request's deadline passes with the jump.
static void submit_write(Request *request, bool (*work)(Database *database, Job *job)) {
    ClockAdvance *advance = request->data;
    advance->request = request;
    advance->job = (Job){JOB_TYPE_WRITE, work, on_written};
    request_suspend(request);
    job_submit(request->http.server, &advance->job);
}

// The store takes the jump for a stall, so it does not reach the service clock a second time.
static void advance_clocks(Request *request) {
    ClockAdvance *advance = request->data;
    advance->advance_ms = json_integer_value(json_object_get(request_get_json(request), "advance"));
    if (advance->advance_ms <= 0 || !address_is_loopback(request->http.peer)) {
        reply_error(request, 400, "bad-request", "send a positive \"advance\" from loopback");
        return;
    }
    clock_advance(advance->advance_ms);
    bool is_stall = json_is_true(json_object_get(request->json, "stall"));
    submit_write(request, is_stall ? write_heartbeat_only : advance_service_clock);
}

// The cache learns the service clock from the next heartbeat.
static void refresh_heartbeat(Request *request) {
    submit_write(request, write_heartbeat_only);
}

static void reply_time(Request *request) {
    reply_json(request, 200, json_pack("{sI}", "now", (json_int_t)clock_unix_ms()));
}

const HttpRoute TEST_CLOCK_ROUTE = {
    "POST /test/clock",
    &ANYONE,
    {LOOP(advance_clocks), LOOP(refresh_heartbeat), LOOP(reply_time)},
    .is_exempt_from_quota = true,
    DATA(ClockAdvance, NULL)};
