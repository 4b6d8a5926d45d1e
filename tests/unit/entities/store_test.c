// The store, with a kind of entity that it has never heard of: a list of words. A word that starts
// with ">" is also passed on to the list that it names.
#include "platform/os/clock.h"
#include "server/entities/maintenance.h"
#include "server/entities/rebuild.h"
#include "support/databases.h"

#include <errno.h>
#include <sqlite3.h>
#include <string.h>

static const Kind LIST_KIND;

static const Table WORDS = {"words",
                            .since = 2,
                            .columns = "list text, seq int, word text",
                            .key = "list, seq",
                            .indexes = LIST("word"),
                            .derived = true,
                            .owner = &LIST_KIND,
                            .owner_column = "list"};

static int words_applied;

static bool apply_word(void *state, const char *event) {
    words_applied++;
    ++*(int *)state;
    return *event;
}

static Decision decide_word(const void *state, const void *request, const CommandContext *now,
                            CommandResult *command_result) {
    (void)now;
    if (*(const int *)state == 3)
        return REJECT(&command_result->error, "full"), DECISION_REJECTED;
    text_append(&command_result->event, request);
    return DECISION_APPEND;
}

static void derive_word(Database *database, const Entity *entity, const char *event) {
    EXEC(database, "INSERT INTO words VALUES ($1, $2, $3)", TEXT(entity->id), NUMBER(entity->seq),
         TEXT(event));
}

static void pass_on(Database *database, const Entity *entity, const char *event) {
    if (*event == '>' &&
        !entity_execute(database, &LIST_KIND, event + 1, entity->id, &(DomainError){0}))
        database_fail(database, "refused");
}

static const Kind LIST_KIND = {"list",           "l:",
                               sizeof(int),      apply_word,
                               decide_word,      .derive = derive_word,
                               .react = pass_on, .is_cached = true};
static const Records LISTS = {KINDS(&LIST_KIND), TABLES(&WORDS)};
static const Records *const RECORDS[] = {&LISTS, NULL};

static Store *open_as(Location location, StoreAccess access) {
    StoreReport report = {0};
    Database *database = database_open(location.text, access, RECORDS, &report.error);
    assert_non_null(database);
    Store *store = store_open(database, &report);
    assert_string_equal(report.error.message, "");
    report_free(&report);
    return store;
}

static Store *open_store(Location location) {
    return open_as(location, ACCESS_SERVE);
}

// As another server would. On SQLite that takes a way round the owner's lock.
static Store *open_second_store(Location location) {
    return open_as(location, ACCESS_BESIDE);
}

static int64_t ask(Location location, const char *sql) {
    StoreError error;
    int64_t number = -1;
    Database *database = database_open(location.text, ACCESS_BESIDE, RECORDS, &error);
    database_begin(database, BEGIN_WRITE);
    RUN(database, sql, .on_row = row_to_number, .context = &number, .once = true);
    assert_true(database_commit(database));
    database_close(database);
    return number;
}

static Entity list_at(int seq) {
    return (Entity){&LIST_KIND, "A", seq, .born = 1};
}

static StoreReport write_job(Store *store, StoreJob *job) {
    StoreReport report = {0};
    store_write(store, job, &report);
    text_free(&report.changed.keys);
    return report;
}

// The seq is that of the new event, or of the last one for a deletion.
static JobOutcome change(Store *store, JobKind kind, int seq, const char *text, int64_t deadline) {
    Entity list = list_at(seq - (kind == JOB_APPEND));
    CommandResult command_result = {.routine = deadline > 0, .deadline = deadline};
    StoreJob job = {.kind = kind, .entity = &list, .command_result = &command_result};
    text_append(&command_result.event, text);
    write_job(store, &job);
    text_free(&command_result.event);
    return job.outcome;
}

static LogTail read_list(Store *store, int after, const char *expected) {
    StoreReport report = {0};
    Entity list = list_at(after);
    StoreJob job = {.kind = JOB_READ, .entity = &list};
    store_read(store, &job, &report);
    Text *events = &job.tail.events;
    for (size_t i = 0; i < events->length; i++)
        if (!events->bytes[i])
            events->bytes[i] = ' ';
    assert_string_equal(text_string(events), expected);
    text_free(events);
    return job.tail;
}

static void a_log_takes_only_its_next_event(void **state) {
    (void)state;
    Location location = new_database();
    Store *store = open_store(location);
    assert_int_equal(read_list(store, 0, "").last_seq, 0);
    assert_int_equal(change(store, JOB_APPEND, 2, "early", 0), JOB_CONFLICT);
    assert_int_equal(change(store, JOB_APPEND, 1, "one", 0), JOB_DONE);
    assert_int_equal(change(store, JOB_APPEND, 1, "again", 0), JOB_CONFLICT);
    assert_int_equal(change(store, JOB_APPEND, 2, "'); --น้ำ", 0), JOB_DONE);
    assert_int_equal(change(store, JOB_APPEND, 2, "again", 0), JOB_CONFLICT);
    assert_int_equal(change(store, JOB_APPEND, 4, "gap", 0), JOB_CONFLICT);
    assert_int_equal(change(store, JOB_DELETE, 1, "", 0), JOB_CONFLICT);
    store_close(store);
    store = open_store(location);
    read_list(store, 0, "one '); --น้ำ ");
    assert_int_equal(read_list(store, 2, "").last_seq, 2);
    assert_int_equal(change(store, JOB_DELETE, 2, "", 0), JOB_DONE);
    assert_int_equal(change(store, JOB_APPEND, 3, "late", 0), JOB_CONFLICT);
    assert_int_equal(ask(location, "SELECT count(*) FROM events"), 0);
    store_close(store);
}

static void an_entity_is_due_by_the_service_clock(void **state) {
    (void)state;
    Location location = new_database();
    Store *store = open_store(location);
    int64_t before = write_job(store, NULL).heartbeat.clock;
    change(store, JOB_APPEND, 1, "one", before + 600000);
    // As if the last commit had been an hour ago, at the same service time.
    ask(location,
        "UPDATE heartbeat SET at_ms = at_ms - 3600000, downtime_ms = downtime_ms - 3600000");
    assert_in_range(write_job(store, NULL).heartbeat.clock, before - 5,
                    before + 2 * STORE_OUTAGE_MS);
    StoreReport report = {0};
    store_tick(store, &report);
    assert_string_equal(text_string(&report.due), "");
    ask(location, "UPDATE heartbeat SET downtime_ms = downtime_ms - 600100");
    store_tick(store, &report);
    assert_string_equal(text_string(&report.due), "l:A ");
    report_free(&report);
    store_close(store);
}

static void a_silent_server_loses_its_players_and_is_told(void **state) {
    (void)state;
    Location location = new_database();
    Store *silent = open_store(location);
    change(silent, JOB_APPEND, 1, "one", 0);
    Entity list = list_at(1);
    StoreJob here = {
        .kind = JOB_PRESENCE, .entity = &list, .tail.presence = {{false, true}, {7, 0}, 3}};
    int64_t before = write_job(silent, &here).heartbeat.clock;
    assert_false(read_list(silent, 1, "").presence.present[1]);
    ask(location, "UPDATE servers SET seen = seen + 600000");
    Store *other = open_second_store(location);
    Presence presence = read_list(other, 1, "").presence;
    assert_true(presence.present[1] && presence.spectators == 3 && presence.seen[0] == 7);
    store_close(other);

    ask(location, "UPDATE servers SET seen = seen - 1200000");
    other = open_second_store(location);
    presence = read_list(other, 1, "").presence;
    assert_true(!presence.present[1] && !presence.spectators && presence.seen[1] >= before - 5);
    store_close(other);
    for (int tries = 0; !write_job(silent, NULL).presence_lost; tries++) {
        assert_true(tries < 100);
        clock_advance(50);
    }
    store_close(silent);
}

static void an_event_its_rows_and_its_effects_are_one_transaction(void **state) {
    (void)state;
    Location location = new_database();
    Store *store = open_store(location);
    for (int seq = 1; seq <= 3; seq++)
        assert_int_equal(change(store, JOB_APPEND, seq, ">B", 0), JOB_DONE);
    assert_int_equal(ask(location, "SELECT seq FROM entities WHERE id = 'l:B'"), 3);
    assert_int_equal(change(store, JOB_APPEND, 4, ">B", 0), JOB_FAILED);
    read_list(store, 0, ">B >B >B ");
    assert_int_equal(ask(location, "SELECT count(*) FROM words"), 6);
    store_close(store);
}

static bool add_word(Database *database, StoreJob *job) {
    entity_execute(database, &LIST_KIND, "A", job->next ? "undone" : "kept", &(DomainError){0});
    return !job->next;
}

static void work_that_gives_up_is_undone_and_its_batch_is_not(void **state) {
    (void)state;
    Store *store = open_store(new_database());
    StoreJob last = {.kind = JOB_CHANGE, .work = add_word};
    write_job(store, &(StoreJob){&last, JOB_CHANGE, .work = add_word});
    read_list(store, 0, "kept ");
    store_close(store);
}

static bool ask_a(Database *database, StoreJob *job) {
    (void)job;
    return entity_execute(database, &LIST_KIND, "A", "word", &(DomainError){0});
}

static bool ask_a_and_give_up(Database *database, StoreJob *job) {
    return !ask_a(database, job);
}

static bool ask_a_and_fail(Database *database, StoreJob *job) {
    return ask_a(database, job) && database_fail(database, "on purpose");
}

// Gives the number of events that the work applied.
static int applied_by(Store *store, bool (*work)(Database *, StoreJob *)) {
    words_applied = 0;
    write_job(store, &(StoreJob){.kind = JOB_CHANGE, .work = work});
    return words_applied;
}

static void a_kept_entity_reads_only_what_is_new_and_keeps_nothing_undone(void **state) {
    (void)state;
    Location location = new_database();
    Store *store = open_store(location);
    change(store, JOB_APPEND, 1, "one", 5);
    assert_int_equal(applied_by(store, ask_a), 2);
    assert_int_equal(applied_by(store, ask_a), 1);

    // Another with the same id, and as many events.
    ask(location, "UPDATE entities SET born = 2");
    assert_int_equal(applied_by(store, ask_a), 3);
    for (int fails = 0; fails < 2; fails++) {
        ask(location, "DELETE FROM entities");
        ask(location, "DELETE FROM events");
        ask(location, "DELETE FROM words");
        change(store, JOB_APPEND, 1, "one", 5);
        assert_int_equal(applied_by(store, fails ? ask_a_and_fail : ask_a_and_give_up), 2);
        change(store, JOB_APPEND, 2, "two", 5);
        assert_int_equal(applied_by(store, ask_a), 3);
        read_list(store, 0, "one two word ");
    }
    store_close(store);
}

static void text_that_is_not_utf8_fails_no_transaction(void **state) {
    (void)state;
    StoreError error;
    Database *database = database_open(new_database().text, ACCESS_SERVE, RECORDS, &error);
    database_begin(database, BEGIN_READ);
    assert_string_equal(
        row_text(SELECT_ONE(database, "SELECT $1 AS name", TEXT("น\xe0\xb9")), "name"), "\uFFFD");
    assert_true(database_commit(database));
    database_close(database);
}

static void rebuild_backup_and_forget_follow_the_list_of_tables(void **state) {
    (void)state;
    static const char both[] = "SELECT count(*) FROM words WHERE word IN ('>B', 'A')";
    Location location = new_database();
    Store *store = open_store(location);
    change(store, JOB_APPEND, 1, ">B", 0);
    store_close(store);
    StoreError error;
    ask(location, "UPDATE words SET word = 'wrong'");
    assert_true(store_rebuild(location.text, RECORDS, &(int64_t){0}, &error));
    assert_int_equal(ask(location, both), 2);
    assert_int_equal(ask(location, "SELECT count(*) FROM events"), 2);

    Location copy = new_database();
    assert_true(store_copy(location.text, copy.text, RECORDS, &(CopyTotals){0}, &error));
    assert_int_equal(ask(copy, both), 2);
    Entity forgotten;
    assert_true(store_forget(copy.text, RECORDS, "A", &forgotten, &error));
    assert_ptr_equal(forgotten.kind, &LIST_KIND);
    assert_int_equal(ask(copy, both), 1);
    assert_int_equal(ask(copy, "SELECT count(*) FROM events"), 1);
}

static sqlite3_syscall_ptr real_write;
static int writes_until_full;

static ssize_t write_until_full(int file, const void *bytes, size_t size, off64_t offset) {
    errno = ENOSPC;
    return writes_until_full-- <= 0 ? -1 : pwrite64(file, bytes, size, offset);
}

static void sqlite_survives_a_disk_that_fills_at_each_write_in_turn(void **state) {
    (void)state;
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    real_write = vfs->xGetSystemCall(vfs, "pwrite64");
    int failures = 0;
    for (JobOutcome outcome = JOB_FAILED; outcome == JOB_FAILED; failures++) {
        Store *store = open_store(new_database());
        change(store, JOB_APPEND, 1, "one", 5);
        writes_until_full = failures;
        vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)write_until_full);
        outcome = change(store, JOB_APPEND, 2, "two", 6);
        read_list(store, 0, outcome == JOB_DONE ? "one two " : "one ");
        vfs->xSetSystemCall(vfs, "pwrite64", real_write);
        assert_int_equal(change(store, JOB_APPEND, 2, "two", 6),
                         outcome == JOB_DONE ? JOB_CONFLICT : JOB_DONE);
        store_close(store);
    }
    assert_true(failures > 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_takes_only_its_next_event),
        cmocka_unit_test(an_entity_is_due_by_the_service_clock),
        cmocka_unit_test(a_silent_server_loses_its_players_and_is_told),
        cmocka_unit_test(an_event_its_rows_and_its_effects_are_one_transaction),
        cmocka_unit_test(work_that_gives_up_is_undone_and_its_batch_is_not),
        cmocka_unit_test(a_kept_entity_reads_only_what_is_new_and_keeps_nothing_undone),
        cmocka_unit_test(text_that_is_not_utf8_fails_no_transaction),
        cmocka_unit_test(rebuild_backup_and_forget_follow_the_list_of_tables),
    };
    const struct CMUnitTest sqlite_tests[] = {
        cmocka_unit_test(sqlite_survives_a_disk_that_fills_at_each_write_in_turn)};
    int failed = cmocka_run_group_tests(sqlite_tests, NULL, NULL);
    return failed + run_on_both_databases(tests, sizeof tests / sizeof *tests);
}
