// Only hashes of codes and tokens are stored, and a backup holds neither.
#include "server/api/admin/host.h"

#include "server/api/players/players.h"

#include <sodium.h>
#include <stdlib.h>

#define LINK_LIFETIME_MS 3600000LL
#define SESSION_LIFETIME_MS (30 * 86400000LL)

enum { LOG_PAGE_SIZE = 50 };

// A row starts as a link code. `session` is empty until the code is used.
static const Table HOST_SESSIONS = {"host_sessions", .since = 3,
                                    .columns = "code text, session text, expires int",
                                    .key = "code", .transient = true};

static const Table AUDIT_LOG = {
    "audit_log", .since = 3,
    .columns = "id int, created int, action text, target text, detail text, request_key text",
    .key = "id", .indexes = LIST("request_key")};

static bool authenticate_host(Database *database, Request *request) {
    return (request->bearer &&
            NUMBER_OF(database, "SELECT 1 FROM host_sessions WHERE session = $1 AND expires > $2",
                      TEXT(hash_text(request->bearer).text), NUMBER(database->now.at))) ||
           reply_error(request, 401, "not-host", "open a new link from `makhos admin`");
}

const RouteRole HOST = {authenticate_host};

Token host_create_link_code(Database *database) {
    uint8_t random[TOKEN_RANDOM_BYTES];
    randombytes_buf(random, sizeof random);
    Token code = token_from_bytes(random);
    EXEC(database, "DELETE FROM host_sessions WHERE expires <= $1", NUMBER(database->now.at));
    EXEC(database, "INSERT INTO host_sessions (code, session, expires) VALUES ($1, '', $2)",
         TEXT(hash_text(code.text).text), NUMBER(database->now.at + LINK_LIFETIME_MS));
    return code;
}

void host_revoke_all(Database *database) {
    EXEC(database, "DELETE FROM host_sessions");
    audit_log_append(database, "sign-out-all", "", "", NULL);
}

void audit_log_append(Database *database, const char *action, const char *target,
                      const char *detail, const char *request_key) {
    EXEC(database,
         "INSERT INTO audit_log (id, created, action, target, detail, request_key)"
         " VALUES ((SELECT coalesce(max(id), 0) + 1 FROM audit_log), $1, $2, $3, $4, $5)",
         NUMBER(database->now.at), TEXT(action), TEXT(target), TEXT(detail),
         TEXT(request_key ? hash_text(request_key).text : ""));
}

bool audit_log_has_key(Database *database, const char *request_key) {
    return request_key && NUMBER_OF(database, "SELECT 1 FROM audit_log WHERE request_key = $1",
                                    TEXT(hash_text(request_key).text));
}

// The client chooses the token, so a retry succeeds where a second visitor fails.
static void create_session(Database *database, Request *request) {
    uint8_t random[TOKEN_RANDOM_BYTES];
    randombytes_buf(random, sizeof random);
    json_t *body = request_get_json(request);
    const char *code = "";
    Token token;
    if (!body || !body_has_only(body, FIELDS("code", "token"), &request->error) ||
        !body_text(body, "code", &code, &request->error) ||
        !body_token(body, token_from_bytes(random).text, &token, &request->error))
        return;
    HashText code_hash = hash_text(code);
    HashText session = hash_text(token.text);
    if (CHANGED(database,
                "UPDATE host_sessions SET session = $2, expires = $4"
                " WHERE code = $1 AND session = '' AND expires > $3",
                TEXT(code_hash.text), TEXT(session.text), NUMBER(database->now.at),
                NUMBER(database->now.at + SESSION_LIFETIME_MS)))
        audit_log_append(database, "sign-in", "", "", NULL);
    if (NUMBER_OF(database, "SELECT 1 FROM host_sessions WHERE code = $1 AND session = $2",
                  TEXT(code_hash.text), TEXT(session.text)))
        reply_json(request, 200, json_pack("{s:s}", "token", token.text));
    else
        reply_error(request, 401, "bad-link", "this link was used already, or has expired");
}

static void delete_session(Database *database, Request *request) {
    EXEC(database, "DELETE FROM host_sessions WHERE session = $1",
         TEXT(hash_text(request->bearer).text));
    audit_log_append(database, "sign-out", "", "", NULL);
    reply_json(request, 200, json_object());
}

static void get_audit_log(Database *database, Request *request) {
    int64_t before = strtoll(request_get_query(request, "before").text, NULL, 10);
    Rows rows = SELECT(database,
                       "SELECT id, created, action, target, detail FROM audit_log WHERE id < $1"
                       " ORDER BY id DESC LIMIT $2",
                       NUMBER(before > 0 ? before : INT64_MAX), NUMBER(LOG_PAGE_SIZE));
    json_t *entries = json_array();
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_array_append_new(
            entries,
            json_pack("{s:I,s:I,s:s,s:s,s:s}", "id", (json_int_t)row_number(row, "id"), "at",
                      (json_int_t)row_number(row, "created"), "action", row_text(row, "action"),
                      "target", row_text(row, "target"), "detail", row_text(row, "detail")));
    }
    reply_json(request, 200, json_pack("{s:o}", "entries", entries));
}

const Feature HOST_ACCESS = {
    .records = {TABLES(&HOST_SESSIONS, &AUDIT_LOG)},
    .routes = ROUTES({"POST /api/v1/admin/session", &ANYONE, {WRITE(create_session)}},
                     {"DELETE /api/v1/admin/session", &HOST, {WRITE(delete_session)}},
                     {"GET /api/v1/admin/log", &HOST, {READ(get_audit_log)}}),
};
