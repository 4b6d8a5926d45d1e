// Anyone can report a page, with one of a few fixed reasons. A report holds no typed text.
#include "server/api/moderation/moderation.h"
#include "server/api/players/players.h"

#include <string.h>

enum { MAX_REPORTS = 10000, MAX_REPORTS_SHOWN = 200, REPORT_REASON_COUNT = 4 };

// All reporters without a player share the empty `player`, and so count once.
static const Table REPORT_ROWS = {
    "reports",
    .since = 3,
    OF_PLAYER,
    .columns = "path text, reason text, player text, detail text, created int",
    .key = "path, reason, player",
    .indexes = LIST("player")};

static const RateLimit NEW_REPORTS = {60, 60000, "too-many-reports",
                                      "too many reports from this address"};

// Each page's path prefix, and the kind of the entity that it shows.
static const struct {
    const char *prefix;
    const char *kind;
} PAGES[] = {{"/p/", "player"}, {"/r/", "room"},  {"/t/", "tournament"},
             {"/s/", "study"},  {"/c/", "class"}, {"/problem/", "problem"}};

void report_add(Database *database, const char *path, const char *reason, const char *reporter,
                const char *detail) {
    EXEC(database,
         "INSERT INTO reports (path, reason, player, detail, created) VALUES ($1, $2, $3, $4, $5)"
         " ON CONFLICT (path, reason, player) DO UPDATE SET detail = $4",
         TEXT(path), TEXT(reason), TEXT(reporter), TEXT(detail), NUMBER(database->now.at));
}

json_t *reports_json(Database *database) {
    json_t *reports = json_array();
    Rows rows = SELECT(database,
                       "SELECT path, reason, max(detail) AS detail, count(*) AS report_count,"
                       " min(created) AS created, max(created) AS updated FROM reports"
                       " GROUP BY path, reason ORDER BY 4 DESC, 5 LIMIT $1",
                       NUMBER(MAX_REPORTS_SHOWN));
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_array_append_new(
            reports, json_pack("{s:s,s:s,s:s,s:I,s:I,s:I}", "path", row_text(row, "path"), "reason",
                               row_text(row, "reason"), "detail", row_text(row, "detail"), "count",
                               (json_int_t)row_number(row, "report_count"), "createdAt",
                               (json_int_t)row_number(row, "created"), "updatedAt",
                               (json_int_t)row_number(row, "updated")));
    }
    return reports;
}

void reports_resolve(Database *database, const char *path) {
    EXEC(database, "DELETE FROM reports WHERE path = $1", TEXT(path));
}

const Kind *find_kind(const Database *database, const char *name) {
    for (const Records *const *records = database->records; *records; records++)
        for (const Kind *const *kind = (*records)->kinds; kind && *kind; kind++)
            if (strcmp((*kind)->name, name) == 0)
                return *kind;
    return NULL;
}

const Kind *find_kind_of_page(const Database *database, const char *path, const char **id) {
    for (size_t i = 0; i < sizeof PAGES / sizeof *PAGES; i++) {
        size_t length = strlen(PAGES[i].prefix);
        if (strncmp(path, PAGES[i].prefix, length) == 0 && !strchr(path, ':')) {
            *id = path + length;
            return find_kind(database, PAGES[i].kind);
        }
    }
    return NULL;
}

static bool page_exists(Database *database, const char *path) {
    const char *id = NULL;
    const Kind *kind = find_kind_of_page(database, path, &id);
    return kind && NUMBER_OF(database, "SELECT 1 FROM entities WHERE id = $1 || $2",
                             TEXT(kind->prefix), TEXT(id));
}

static const char *get_reason_name(int value) {
    static const char *const names[REPORT_REASON_COUNT] = {"cheating", "rude", "spam", "private"};
    return names[value];
}

static void post_report(Database *database, Request *request) {
    const char *path = "";
    const char *reason = "";
    DomainError *error = &request->error;
    if (!request_get_json(request) ||
        !body_has_only(request->json, FIELDS("path", "reason"), error) ||
        !body_text(request->json, "path", &path, error) ||
        !body_text(request->json, "reason", &reason, error))
        return;
    if (find_value_by_name(reason, get_reason_name, REPORT_REASON_COUNT) < 0) {
        reply_error(request, 400, "bad-request",
                    "\"reason\" must be cheating, rude, spam or private");
    } else if (!page_exists(database, path)) {
        reply_error(request, 404, "no-page",
                    "\"path\" must be that of an existing page, such as /p/ID or /t/ID");
    } else if (NUMBER_OF(database, "SELECT count(*) FROM reports") >= MAX_REPORTS) {
        reply_error(request, 409, "too-many", "the host has %d reports to review", MAX_REPORTS);
    } else {
        report_add(database, path, reason, request->caller.id.text, "");
        reply_json(request, 200, json_object());
    }
}

const Feature REPORTS = {
    .records = {TABLES(&REPORT_ROWS)},
    .routes = ROUTES({"POST /api/v1/reports",
                      &OPTIONAL_PLAYER,
                      {WRITE(post_report)},
                      .cost = 1,
                      .rate_limit = &NEW_REPORTS}),
};
