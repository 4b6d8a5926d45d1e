// The host's button for the seven-piece endgame tables.
#include "server/api/admin/host.h"
#include "server/api/endgames/builds.h"

enum { REQUESTED_PIECES = 7 };

static void get_tables(Request *request) {
    reply_json(request, 200, json_pack("{s:o}", "tables", table_builds_json(request->http.server)));
}

static void start_build(Request *request) {
    Rules *rules = request->data;
    json_t *body = request_get_json(request);
    if (body && body_has_only(body, FIELDS("rules"), &request->error) &&
        body_rules(body, rules, &request->error) &&
        !table_builds_start(request->http.server, *rules, REQUESTED_PIECES))
        reply_error(request, 409, "cannot-build",
                    "this machine lacks the memory or the disk space");
}

static void log_build(Database *database, Request *request) {
    audit_log_append(database, "build-tables", "", rule_set(*(const Rules *)request->data)->name,
                     NULL);
}

const Feature ADMIN_TABLES = {
    .routes = ROUTES({"GET /api/v1/admin/tables", &HOST, {LOOP(get_tables)}},
                     {"POST /api/v1/admin/tables",
                      &HOST,
                      {LOOP(start_build), WRITE(log_build), LOOP(get_tables)},
                      DATA(Rules, NULL)}),
};
