// A short match, again and again, with the first call to the database failing, then the second,
// and so on until a match gets through with no failure. The players retry, as the page does.
#include "domain/room/request.h"
#include "server/api/features.h"
#include "server/api/rooms/rooms.h"
#include "support/databases.h"

static struct {
    Driver real;
    int calls_until_fault;
} faults;

static bool is_this_call(void) {
    return faults.calls_until_fault-- == 0;
}

static void run_or_fail(Database *database, const Query *query) {
    if (is_this_call())
        database_fail(database, "injected");
    else
        faults.real.run(database, query);
}

// The worst kind: the commit happens, and its answer is lost.
static void end_or_fail(Database *database) {
    faults.real.end(database);
    if (is_this_call())
        database_fail(database, "injected after the commit");
}

typedef struct {
    CommandJob command;
    Watcher watcher;
    EntityCache cache;
    Store *store;
    RoomCode code;
    int status;
    int shown_seq;
    int rejections;
} Match;

static Match match;

static void on_wake(Watcher *watcher, bool changed) {
    (void)changed;
    match.shown_seq = watcher->cached->entity.seq;
}

static void on_dismiss(Watcher *watcher) {
    (void)watcher;
}

static void on_done(CommandJob *command, CachedEntity *cached, const DomainError *error) {
    (void)command;
    match.status = error ? map_domain_error(FEATURES, error).status : 200;
    if (cached && !match.watcher.cached)
        entity_cache_watch(&match.cache, cached, &match.watcher);
}

static void serve_jobs(void) {
    for (StoreJob *job = NULL; (job = entity_cache_take_jobs(&match.cache));) {
        StoreReport report = {0};
        (job->kind == JOB_READ ? store_read : store_write)(match.store, job, &report);
        entity_cache_receive(&match.cache, &report);
    }
}

static int stored_seq(void) {
    int calls = faults.calls_until_fault;
    faults.calls_until_fault = -1;
    StoreReport report = {0};
    Entity room = {&ROOM_KIND};
    strcpy(room.id, match.code.text);
    StoreJob job = {.kind = JOB_READ, .entity = &room};
    store_read(match.store, &job, &report);
    faults.calls_until_fault = calls;
    text_free(&job.tail.events);
    assert_int_equal(job.tail.count, job.tail.last_seq);
    return job.tail.last_seq;
}

static const struct {
    RequestKind kind;
    int seat;
    const char *body;
} SCRIPT[] = {
    {REQUEST_CREATE, 0, "{\"clock\":{\"seconds\":600}}"},
    {REQUEST_JOIN, 1, ""},
    {REQUEST_MOVE, 0, "{\"ply\":1,\"move\":\"11-15\"}"},
    {REQUEST_ACTION, 0, "{\"type\":\"offer-takeback\"}"},
    {REQUEST_ACTION, 1, "{\"type\":\"accept-takeback\"}"},
    {REQUEST_ACTION, 1, "{\"type\":\"resign\"}"},
};

// Each step is sent until it is acknowledged, and then once more.
static void play_step(int step, int round) {
    char token[32];
    snprintf(token, sizeof token, "round-%08d-seat-%d", round, SCRIPT[step].seat);
    RequestSource source = {SCRIPT[step].body, strlen(SCRIPT[step].body), token};
    RoomRequest request;
    DomainError error;
    assert_true(request_read(SCRIPT[step].kind, &source, &request, &error));
    if (step == 0)
        match.code = code_from_bits((uint64_t)round);
    for (int acknowledged = 0; acknowledged < 2;) {
        match.command = (CommandJob){&request, on_done};
        match.status = 0;
        entity_cache_submit(&match.cache, &ROOM_KIND, match.code.text, &match.command);
        serve_jobs();
        int stored = stored_seq();
        assert_true(match.shown_seq <= stored);
        if (match.status == 200) {
            assert_int_equal(stored, step + 1);
            assert_int_equal(match.shown_seq, stored);
            acknowledged++;
        } else {
            assert_int_equal(match.status, 503);
            assert_true(++match.rejections <= round + 1);
        }
    }
}

static void every_call_fails_in_turn(void **state) {
    (void)state;
    StoreReport report = {0};
    Database *database =
        database_open(new_database().text, ACCESS_SERVE, feature_records(), &report.error);
    assert_non_null(database);
    match = (Match){.store = store_open(database, &report),
                    .watcher = {.seat = 1, .wake = on_wake, .dismiss = on_dismiss}};
    entity_cache_init(&match.cache, feature_records());
    entity_cache_receive(&match.cache, &report);
    faults.real = database->driver;
    database->driver.run = run_or_fail;
    database->driver.end = end_or_fail;
    int round = 0;
    do {
        faults.calls_until_fault = round;
        match.shown_seq = 0;
        for (int step = 0; step < (int)(sizeof SCRIPT / sizeof *SCRIPT); step++)
            play_step(step, round);
        entity_cache_free(&match.cache);
        round++;
    } while (faults.calls_until_fault < 0);
    assert_true(match.rejections > 50);
    faults.calls_until_fault = -1;
    database_begin(database, BEGIN_READ);
    assert_int_equal(NUMBER_OF(database, "SELECT count(*) FROM games"), round);
    database_commit(database);
    store_close(match.store);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_call_fails_in_turn)};
    return run_on_both_databases(tests, 1);
}
