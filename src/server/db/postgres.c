// One connection in pipeline mode. Any failure closes it, and the next transaction connects anew.
#include "server/db/database.h"

#include "platform/os/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <libpq-fe.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TYPE_BIGINT = 20,
    TYPE_TEXT = 25,
    MAX_PENDING_QUERIES = 4096,
    RECONNECT_MS = 100,
    TIMEOUT_MS = 4500,   // a little over the statement timeout, whose error says more
    NOTICE_BYTES = 8000, // a payload must be under this
};

typedef struct {
    RowHandler *on_row;
    void *context;
    int *changes;
} PendingQuery;

typedef struct {
    Database database;
    char *url;
    StoreAccess access;
    PGconn *connection;
    int64_t connect_failed_ms;
    bool reconnected;
    bool in_block;
    bool must_deallocate;
    bool is_broken; // by anything but an error in a statement
    int prepared;
    int pending_count;
    PendingQuery pending[MAX_PENDING_QUERIES];
} Postgres;

// Every query has an index to use, whatever the statistics of a new table may say.
static const char SETTINGS[] =
    "SELECT set_config('jit', 'off', false), set_config('enable_seqscan', 'off', false),"
    " set_config('enable_bitmapscan', 'off', false),"
    " set_config('plan_cache_mode', 'force_generic_plan', false),"
    " CASE current_setting('synchronous_commit')"
    " WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END";

// A server that hangs or vanishes must not keep the heartbeat row locked.
static const char SERVER_SETTINGS[] =
    "SELECT set_config(name, value, false) FROM (VALUES ('statement_timeout', '4s'),"
    " ('idle_in_transaction_session_timeout', '4s'), ('tcp_keepalives_idle', '3'),"
    " ('tcp_keepalives_interval', '1'), ('tcp_keepalives_count', '3'),"
    " ('tcp_user_timeout', '6000')) AS settings (name, value)";

static void disconnect(Postgres *self) {
    PQfinish(self->connection);
    self->connection = NULL;
    self->prepared = 0;
    database_drop_statements(&self->database);
    self->pending_count = 0;
}

static bool fail(Postgres *self) {
    self->is_broken = true;
    return database_fail(&self->database, "%s", PQerrorMessage(self->connection));
}

static void ignore_notice(void *context, const char *message) {
    (void)context;
    (void)message;
}

static bool connect_now(Postgres *self) {
    Database *database = &self->database;
    bool writes = self->access != ACCESS_READ && self->access != ACCESS_READ_ALONE;
    // The URL may override what comes before it. Of several hosts, a standby is passed over.
    const char *keys[] = {"connect_timeout", "application_name", "target_session_attrs",
                          "dbname",          "client_encoding",  NULL};
    const char *values[] = {"3", "makhos", writes ? "read-write" : "any", self->url, "UTF8", NULL};
    self->is_broken = false;
    PGconn *connection = self->connection = PQconnectdbParams(keys, values, 1);
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    if (connection && PQdb(connection))
        (void)snprintf(database->name, sizeof database->name, "PostgreSQL database %s",
                       PQdb(connection));
    if (PQstatus(connection) != CONNECTION_OK || PQsetnonblocking(connection, 1) != 0 ||
        !PQenterPipelineMode(connection))
        fail(self);
    // These go through the pipeline like any others, and so have its time limit.
    RUN(database, SETTINGS, .once = true);
    if (self->access == ACCESS_SERVE) {
        RUN(database, SERVER_SETTINGS, .once = true);
        RUN(database, "LISTEN makhos", .once = true);
    }
    if (database_flush(database))
        return true;
    disconnect(self);
    self->connect_failed_ms = clock_steady_ms();
    return false;
}

// Sends and receives until a result is ready.
static bool wait_for_result(Postgres *self) {
    while (PQisBusy(self->connection)) {
        int unsent = PQflush(self->connection);
        if (unsent < 0)
            return fail(self);
        if (!PQisBusy(self->connection))
            break;
        struct pollfd socket = {PQsocket(self->connection), unsent ? POLLIN | POLLOUT : POLLIN};
        int ready = poll(&socket, 1, self->database.no_timeout ? -1 : TIMEOUT_MS);
        if (ready == 0 || (ready < 0 && errno != EINTR)) {
            self->is_broken = true;
            return database_fail(&self->database, "it does not answer");
        }
        if (!PQconsumeInput(self->connection))
            return fail(self);
    }
    return true;
}

static void deliver_rows(Database *database, PGresult *result, const PendingQuery *pending) {
    if (pending->changes)
        *pending->changes = (int)strtol(PQcmdTuples(result), NULL, 10);
    int count = PQnfields(result);
    const char *names[MAX_VALUES];
    for (int i = 0; i < count; i++)
        names[i] = PQfname(result, i);
    for (int row = 0; pending->on_row && row < PQntuples(result); row++) {
        SqlValue columns[MAX_VALUES];
        for (int i = 0; i < count; i++) {
            const char *text = PQgetvalue(result, row, i);
            bool is_text = PQftype(result, i) == TYPE_TEXT && !PQgetisnull(result, row, i);
            // SQLite's truth is 1.
            columns[i] = is_text ? TEXT(text) : NUMBER(*text == 't' ? 1 : strtoll(text, NULL, 10));
        }
        pending->on_row(pending->context, (Row){true, count, names, columns, database});
    }
}

// SQLSTATE classes 21 to 23 and 42: cardinality, data, integrity and syntax.
static bool is_statement_error(const PGresult *result) {
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    return state && ((state[0] == '2' && strchr("123", state[1])) || strncmp(state, "42", 2) == 0);
}

// With NULL, takes the end of the pipeline. After an error in a statement the rest of the pipeline
// is still read, so that the connection stays usable.
static void take_result(Postgres *self, const PendingQuery *pending) {
    if (!wait_for_result(self))
        return;
    PGresult *result = PQgetResult(self->connection);
    ExecStatusType status = PQresultStatus(result);
    if (pending && (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK)) {
        if (!self->database.failed)
            deliver_rows(&self->database, result, pending);
    } else if (pending && is_statement_error(result)) {
        database_fail(&self->database, "%s", PQresultErrorMessage(result));
    } else if (status != (pending ? PGRES_PIPELINE_ABORTED : PGRES_PIPELINE_SYNC)) {
        fail(self);
    }
    PQclear(result);
    if (!self->is_broken && pending && wait_for_result(self))
        PQclear(PQgetResult(self->connection)); // the NULL that follows each query
}

static void flush(Database *database) {
    Postgres *self = (Postgres *)database;
    if (!self->pending_count)
        return;
    if (!PQpipelineSync(self->connection))
        fail(self);
    for (int i = 0; !self->is_broken && i < self->pending_count; i++)
        take_result(self, &self->pending[i]);
    if (!self->is_broken)
        take_result(self, NULL);
    self->pending_count = 0;
}

// The database is still marked as failed, so no callback of a queued query runs. A statement whose
// preparation was skipped cannot be told from the others, so all are prepared again.
static bool recover(Database *database) {
    Postgres *self = (Postgres *)database;
    if (!self->is_broken && self->connection)
        flush(database);
    database_drop_statements(database);
    self->must_deallocate = true;
    return !self->is_broken && self->connection;
}

static void add_pending_query(Postgres *self, int sent, PendingQuery pending) {
    if (sent)
        self->pending[self->pending_count++] = pending;
    else
        fail(self);
}

static int count_parameters(const char *sql) {
    int count = 0;
    for (const char *at = sql; (at = strchr(at, '$')); at++) {
        int number = (int)strtol(at + 1, NULL, 10);
        count = number > count ? number : count;
    }
    return count;
}

static void run(Database *database, const Query *query) {
    Postgres *self = (Postgres *)database;
    if (self->pending_count + 2 > MAX_PENDING_QUERIES && !database_flush(database))
        return;
    int count = count_parameters(query->sql);
    Oid types[MAX_VALUES];
    const char *values[MAX_VALUES];
    char numbers[MAX_VALUES][24];
    for (int i = 0; i < count; i++) {
        const SqlValue *value = &query->values[i];
        types[i] = value->text ? TYPE_TEXT : TYPE_BIGINT;
        values[i] = value->text ? value->text : numbers[i];
        if (!value->text)
            (void)snprintf(numbers[i], sizeof numbers[i], "%" PRId64, value->number);
    }
    PendingQuery pending = {query->on_row, query->context, query->changes};
    PGconn *connection = self->connection;
    if (query->once) {
        add_pending_query(
            self, PQsendQueryParams(connection, query->sql, count, types, values, NULL, NULL, 0),
            pending);
        return;
    }
    intptr_t *number = database_statement(database, query->sql);
    if (!number)
        return;
    bool is_new = !*number;
    if (is_new)
        *number = ++self->prepared;
    char name[16];
    (void)snprintf(name, sizeof name, "s%d", (int)*number);
    if (is_new)
        add_pending_query(self, PQsendPrepare(connection, name, query->sql, count, types),
                          (PendingQuery){0});
    add_pending_query(self, PQsendQueryPrepared(connection, name, count, values, NULL, NULL, 0),
                      pending);
}

static void begin(Database *database, Transaction transaction) {
    Postgres *self = (Postgres *)database;
    if (!self->connection) {
        if (clock_steady_ms() - self->connect_failed_ms < RECONNECT_MS)
            database->failed = true; // the last error still stands
        else
            self->reconnected = connect_now(self);
    }
    if (self->must_deallocate) {
        database_drop_statements(database);
        RUN(database, "DEALLOCATE ALL", .once = true);
        self->must_deallocate = false;
    }
    self->in_block = transaction != BEGIN_READ;
    if (self->in_block)
        RUN(database, transaction == BEGIN_SNAPSHOT ? "BEGIN ISOLATION LEVEL REPEATABLE READ"
                                                    : "BEGIN ISOLATION LEVEL READ COMMITTED");
    if (transaction != BEGIN_MIGRATION)
        return;
    RUN(database, "SET LOCAL statement_timeout = 0", .once = true);
    // Waiting inside one query could not be told from a database that has gone silent.
    while (!NUMBER_OF(database, "SELECT pg_try_advisory_xact_lock(1296779347)") &&
           !database->failed)
        usleep(RECONNECT_MS * 1000);
}

static void end(Database *database) {
    Postgres *self = (Postgres *)database;
    if (self->in_block)
        RUN(database, "COMMIT");
    if (!database_flush(database))
        disconnect(self);
}

static void announce(Database *database, const Changes *changes) {
    char part[NOTICE_BYTES];
    const char *keys = changes->all || changes->keys.failed ? "* " : text_string(&changes->keys);
    while (*keys) {
        (void)snprintf(part, sizeof part, "%s", keys);
        strrchr(part, ' ')[1] = 0;
        keys += strlen(part);
        EXEC(database, "SELECT pg_notify('makhos', $1)", TEXT(part));
    }
}

static void listen(Database *database, Changes *changes) {
    Postgres *self = (Postgres *)database;
    changes->all |= self->reconnected; // notices were missed
    self->reconnected = false;
    if (self->connection && !PQconsumeInput(self->connection))
        disconnect(self);
    for (PGnotify *notice = NULL; (notice = PQnotifies(self->connection)); PQfreemem(notice)) {
        if (notice->be_pid == PQbackendPID(self->connection))
            continue;
        if (notice->extra[0] == '*')
            changes->all = true;
        else
            text_append(&changes->keys, notice->extra);
    }
}

static int descriptor(Database *database) {
    return PQsocket(((Postgres *)database)->connection);
}

// That is left to autovacuum.
static bool scrub(Database *database) {
    (void)database;
    return true;
}

static void close_database(Database *database) {
    Postgres *self = (Postgres *)database;
    disconnect(self);
    free(self->url);
    free(self);
}

// Players' names need all of Unicode. SQL_ASCII stores any bytes as they come.
static bool check_encoding(Postgres *self) {
    const char *encoding = PQparameterStatus(self->connection, "server_encoding");
    return !encoding || strcmp(encoding, "UTF8") == 0 || strcmp(encoding, "SQL_ASCII") == 0 ||
           database_fail(&self->database,
                         "its encoding is %s, which cannot hold every name: make one with "
                         "createdb --encoding UTF8 --template template0",
                         encoding);
}

static const Driver DRIVER = {
    .is_postgres = true,
    // Other schemas, and the tables of extensions, are no concern of ours.
    .recognize =
        "SELECT CASE WHEN (SELECT count(*) FROM pg_class"
        " WHERE relname IN ('schema_versions', 'heartbeat') AND pg_table_is_visible(oid)) = 2"
        " THEN 1 WHEN EXISTS (SELECT 1 FROM pg_class c JOIN pg_namespace n"
        " ON n.oid = relnamespace WHERE nspname = current_schema() AND relkind IN ('r', 'p')"
        " AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE objid = c.oid AND deptype = 'e'))"
        " THEN -1 ELSE 0 END",
    .read_size = "SELECT pg_database_size(current_database())",
    .read_version = "SELECT coalesce(max(version), 0) FROM schema_versions",
    .write_version = "INSERT INTO schema_versions (version) SELECT ",
    .stop_writers = "LOCK TABLE heartbeat IN EXCLUSIVE MODE",
    .fail_if_newer = "SELECT 1 / (max(version) <= $1)::int FROM schema_versions",
    .begin = begin,
    .run = run,
    .flush = flush,
    .end = end,
    .recover = recover,
    .announce = announce,
    .listen = listen,
    .descriptor = descriptor,
    .scrub = scrub,
    .close = close_database,
};

Database *postgres_open(const char *url, StoreAccess access, StoreError *error) {
    // libpq's own complaint would quote the URL, password and all.
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    if (!options) {
        *error = (StoreError){"the postgresql:// URL is malformed"};
        return NULL;
    }
    PQconninfoFree(options);
    Postgres *self = calloc(1, sizeof *self);
    char *copy = strdup(url);
    if (!self || !copy) {
        free(self);
        free(copy);
        *error = (StoreError){"out of memory"};
        return NULL;
    }
    self->database = (Database){DRIVER, .name = "PostgreSQL"};
    self->url = copy;
    self->access = access;
    if (connect_now(self) && (!access_creates(access) || check_encoding(self)))
        return &self->database;
    *error = self->database.error;
    close_database(&self->database);
    return NULL;
}
