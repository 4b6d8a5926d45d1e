#include "server/api/classes/attempts.h"

#include <string.h>

// An answer that was sent in a race's last moment still counts.
enum { RACE_GRACE_MS = 2000 };

// Everything that a step needs comes in one row, because a class that answers at once waits for
// each round trip to PostgreSQL. `kind` is empty unless the pupil has that assignment, and
// `outcome` is empty unless the attempt is stored already.
#define ATTEMPT_QUERY(more_columns)                                                                \
    "SELECT p.id AS pupil, p.rating, p.rated_tries, c.rules, coalesce(t.outcome, '') AS outcome,"  \
    " coalesce(a.kind, '') AS kind, a.item_count, a.version, a.revealed, a.ends,"                  \
    " coalesce(r.band, 0) AS band, coalesce(r.marks, '') AS marks,"                                \
    " coalesce(r.attempts, 0) AS attempts" more_columns " FROM credentials k"                      \
    " JOIN players u ON u.id = k.player AND u.banned = 0"                                          \
    " JOIN pupils p ON p.player = k.player AND p.class = $1 JOIN classes c ON c.id = $1"           \
    " LEFT JOIN attempts t ON t.pupil = p.id AND t.id = $4"                                        \
    " LEFT JOIN assignment_results r ON r.class = $1 AND r.assignment = $3 AND r.pupil = p.id"     \
    " LEFT JOIN assignments a ON a.class = $1 AND a.id = $3"                                       \
    " AND (a.everyone = 1 OR r.pupil IS NOT NULL) WHERE k.hash = $2 AND k.kind = $5"

// Sets the error for a caller who is not a pupil of the class, and returns false for one who is.
static bool reject_non_pupil(Database *database, Request *request) {
    identify_caller(database, request);
    return !authorize_class(database, request, FOR_PUPIL, &(ClassAccess){0});
}

// Authorizes the pupil and finds the assignment. Returns false after an error, or after replying
// to a repeated attempt as the first time.
static bool load_attempt_row(Database *database, Request *request, const char *sql, Row *row) {
    AttemptRequest *data = request->data;
    *row = SELECT_ONE(database, sql, TEXT(request->params[0]),
                      TEXT(hash_text(request->bearer).text), TEXT(data->attempt.assignment),
                      TEXT(data->attempt.id), NUMBER(CREDENTIAL_DEVICE));
    if (!row->found)
        return !reject_non_pupil(database, request) && REJECT(&request->error, "unavailable");
    const char *outcome = row_text(*row, "outcome");
    if (*outcome) {
        reply_json(request, 200, json_pack("{sb}", "solved", strcmp(outcome, "solved") == 0));
        return false;
    }
    if (!*row_text(*row, "kind"))
        return REJECT(&request->error, "no-assignment");
    int64_t version = row_number(*row, "version");
    if (data->attempt.items_version && data->attempt.items_version != version)
        return REJECT(&request->error, "stale-assignment", WITH_NUMBER("version", version));
    data->attempt.items_version = (int)version;
    (void)snprintf(data->pupil.text, sizeof data->pupil.text, "%s", row_text(*row, "pupil"));
    return true;
}

void load_attempted_item(Database *database, Request *request) {
    AttemptRequest *data = request->data;
    Row row;
    if (!request_get_json(request) ||
        !attempt_read(request->json, &data->attempt, &request->error)) {
        reject_non_pupil(database, request);
        return;
    }
    if (!load_attempt_row(database, request, ATTEMPT_QUERY(", a.items"), &row))
        return;
    rules_from_name(row_text(row, "rules"), &data->rules);
    data->band = (int)row_number(row, "band");
    if (data->attempt.item_index >= row_number(row, "item_count"))
        REJECT(&request->error, "no-item", WITH_NUMBER("index", data->attempt.item_index),
               WITH_NUMBER("count", row_number(row, "item_count")));
    else
        text_append(&data->items, row_text(row, "items"));
}

void check_attempt(Request *request) {
    AttemptRequest *data = request->data;
    json_t *items = json_loads(text_string(&data->items), 0, NULL);
    const json_t *item = items_get(items, data->attempt.item_index, data->band);
    ClassResources resources = get_class_resources(data->rules);
    data->puzzle_rating = (int)json_integer_value(json_object_get(item, "rating"));
    if (item)
        attempt_check(&resources, item, &data->attempt, &data->result, &request->error);
    else
        REJECT(&request->error, "no-memory");
    json_decref(items);
}

void free_attempt_request(void *data) {
    AttemptRequest *request = data;
    text_free(&request->items);
    text_free(&request->result.moves);
}

static void update_rating(Database *database, const AttemptRequest *data, Row row, Mark mark) {
    const char *pupil = data->pupil.text;
    int rating =
        update_pupil_rating((int)row_number(row, "rating"), (int)row_number(row, "rated_tries"),
                            data->puzzle_rating, mark);
    EXEC(database, "UPDATE pupils SET rating = $2, rated_tries = rated_tries + 1 WHERE id = $1",
         TEXT(pupil), NUMBER(rating));
}

static void store_attempt(Database *database, const char *class_id, const AttemptRequest *data,
                          bool is_live) {
    const Attempt *attempt = &data->attempt;
    const AttemptResult *result = &data->result;
    EXEC(database,
         "INSERT INTO attempts (pupil, id, class, assignment, item, live, outcome, hints, fen,"
         " moves, choice_fen, choice, created)"
         " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
         TEXT(data->pupil.text), TEXT(attempt->id), TEXT(class_id), TEXT(attempt->assignment),
         NUMBER(attempt->item_index), NUMBER(is_live), TEXT(get_outcome_name(result->outcome)),
         NUMBER(attempt->hint_count), TEXT(result->start.text), TEXT(text_string(&result->moves)),
         TEXT(result->choice_fen.text), TEXT(result->choice.text), NUMBER(database->now.at));
}

// Returns false, with an error, unless the assignment in `row` can take the checked attempt.
static bool check_still_open(const Database *database, Row row, DomainError *error) {
    int64_t ends_at = row_number(row, "ends");
    if (row_number(row, "revealed") || (ends_at && database->now.at > ends_at + RACE_GRACE_MS))
        return REJECT(error, "activity-over");
    return row_number(row, "attempts") < ASSIGNMENT_MAX_ATTEMPTS ||
           REJECT(error, "class-full", WITH_NUMBER("max", ASSIGNMENT_MAX_ATTEMPTS),
                  WITH_TEXT("what", "attempts at an assignment"));
}

// The attempt and its sum are written in one transaction, keyed by the client's id, so neither a
// crash nor a retry can lose or double it.
void record_attempt(Database *database, Request *request) {
    AttemptRequest *data = request->data;
    Row row;
    if (!load_attempt_row(database, request, ATTEMPT_QUERY(""), &row) ||
        !check_still_open(database, row, &request->error))
        return;
    const char *class_id = request->params[0];
    const char *pupil = data->pupil.text;
    const Attempt *attempt = &data->attempt;
    bool is_homework = strcmp(row_text(row, "kind"), "homework") == 0;
    if (strcmp(row_text(row, "kind"), "question") == 0) {
        // A later answer replaces the earlier one, and the reply must not reveal the solution.
        if (row_number(row, "attempts") > 0)
            EXEC(database, "UPDATE attempts SET choice = '' WHERE assignment = $1 AND pupil = $2",
                 TEXT(attempt->assignment), TEXT(pupil));
        data->result.outcome = OUTCOME_WRONG;
        entity_touch(database, &CLASS_KIND, class_id);
    }
    store_attempt(database, class_id, data, !is_homework);

    Marks marks = marks_read(row_text(row, "marks"), (int)row_number(row, "item_count"));
    Mark before = (Mark)marks.text[attempt->item_index];
    Mark after = mark_apply(before, data->result.outcome, attempt->hint_count);
    marks.text[attempt->item_index] = (char)after;
    EXEC(database,
         "INSERT INTO assignment_results (class, assignment, pupil, band, marks, attempts, updated)"
         " VALUES ($1, $2, $3, $4, $5, 1, $6) ON CONFLICT (class, assignment, pupil)"
         " DO UPDATE SET marks = $5, attempts = assignment_results.attempts + 1, updated = $6",
         TEXT(class_id), TEXT(attempt->assignment), TEXT(pupil), NUMBER(data->band),
         TEXT(marks.text), NUMBER(database->now.at));
    if (is_homework && before == MARK_OPEN && data->puzzle_rating)
        update_rating(database, data, row, after);
    reply_json(request, 200, json_pack("{sb}", "solved", data->result.outcome == OUTCOME_SOLVED));
}
