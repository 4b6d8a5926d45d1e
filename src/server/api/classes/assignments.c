// Setting homework, and the class as its teacher and its pupils read it.
#include "domain/class/progress.h"
#include "server/api/classes/classes.h"
#include "server/entities/expiry.h"

#include <stdlib.h>
#include <string.h>

static void store_items(const ActionContext *context, const char *assignment_id) {
    const json_t *items = context->action->items;
    char *text = json_dumps(items, JSON_COMPACT);
    Text themes = {0};
    items_write_themes(items, &themes);
    if (!text || themes.failed)
        database_fail(context->database, "out of memory");
    else
        EXEC(context->database,
             "UPDATE assignments SET items = $3, item_count = $4, adaptive = $5, themes = $6,"
             " version = version + 1 WHERE class = $1 AND id = $2",
             TEXT(context->class_id), TEXT(assignment_id), TEXT(text),
             NUMBER((int64_t)json_array_size(items)), NUMBER(items_are_adaptive(items)),
             TEXT(text_string(&themes)));
    text_free(&themes);
    free(text);
}

// Hashes the body, so that a retry finds its assignment even without an Idempotency-Key.
static ClassId derive_assignment_id(const ActionContext *context, bool is_homework) {
    const Request *request = context->request;
    Text text = {0};
    text_format(&text, "%s\n%s\n%s\n%llu", context->class_id,
                request->idempotency_key ? request->idempotency_key : "",
                text_string(&request->body),
                is_homework ? 0ULL : (unsigned long long)((ActionRequest *)request->data)->seed);
    ClassId id = derive_id(context->database, text_string(&text));
    text_free(&text);
    return id;
}

ClassId insert_assignment(const ActionContext *context, const char *kind, int64_t ends_at) {
    Database *database = context->database;
    const ClassAction *action = context->action;
    ClassId id = derive_assignment_id(context, strcmp(kind, "homework") == 0);
    json_object_set_new(context->reply, "id", json_string(id.text));
    if (!CHANGED(
            database,
            "INSERT INTO assignments (class, id, kind, title, opens, due, everyone, item_count,"
            " adaptive, themes, version, revealed, ends, created, items)"
            " VALUES ($1, $2, $3, $4, $5, $6, 1, 0, 0, '', 0, 0, $7, $8, '[]')"
            " ON CONFLICT DO NOTHING",
            TEXT(context->class_id), TEXT(id.text), TEXT(kind), TEXT(action->title.text),
            TEXT(action->opens.text), TEXT(action->due.text), NUMBER(ends_at),
            NUMBER(database->now.at)))
        return (ClassId){0};
    store_items(context, id.text);
    return id;
}

static bool is_chosen(const json_t *pupil_ids, const char *id) {
    for (size_t i = 0; i < json_array_size(pupil_ids); i++)
        if (strcmp(json_string_value(json_array_get(pupil_ids, i)), id) == 0)
            return true;
    return false;
}

// Gives each addressed pupil a result row, which fixes their band. An empty or missing list means
// the whole class. A pupil who has made an attempt stays addressed.
static void address_pupils(const ActionContext *context, const char *assignment_id) {
    Database *database = context->database;
    const json_t *ids = context->action->pupil_ids;
    bool everyone = json_array_size(ids) == 0;
    EXEC(database, "UPDATE assignments SET everyone = $3 WHERE class = $1 AND id = $2",
         TEXT(context->class_id), TEXT(assignment_id), NUMBER(everyone));
    Rows pupils =
        SELECT(database, "SELECT id, rating FROM pupils WHERE class = $1", TEXT(context->class_id));
    for (int i = 0; i < pupils.count; i++) {
        const char *pupil = row_text(pupils.at[i], "id");
        if (everyone || is_chosen(ids, pupil))
            EXEC(database,
                 "INSERT INTO assignment_results (class, assignment, pupil, band, marks, attempts,"
                 " updated) VALUES ($1, $2, $3, $4, '', 0, 0) ON CONFLICT DO NOTHING",
                 TEXT(context->class_id), TEXT(assignment_id), TEXT(pupil),
                 NUMBER(get_band_for_rating((int)row_number(pupils.at[i], "rating"))));
        else
            EXEC(database,
                 "DELETE FROM assignment_results WHERE class = $1 AND assignment = $2"
                 " AND pupil = $3 AND attempts = 0",
                 TEXT(context->class_id), TEXT(assignment_id), TEXT(pupil));
    }
}

bool assign_homework(const ActionContext *context) {
    const ClassAction *action = context->action;
    if (strcmp(action->opens.text, action->due.text) > 0)
        return REJECT(context->error, "bad-dates");
    if (action->pupil_ids && json_array_size(action->pupil_ids) == 0)
        return REJECT(context->error, "too-few-pupils", WITH_NUMBER("min", 1));
    if (!require_pupils(context))
        return false;
    ClassId id = insert_assignment(context, "homework", 0);
    if (*id.text)
        address_pupils(context, id.text);
    return NUMBER_OF(context->database,
                     "SELECT count(*) FROM assignments WHERE class = $1 AND kind = 'homework'",
                     TEXT(context->class_id)) <= CLASS_MAX_ASSIGNMENTS ||
           REJECT(context->error, "class-full", WITH_NUMBER("max", CLASS_MAX_ASSIGNMENTS),
                  WITH_TEXT("what", "assignments"));
}

bool edit_assignment(const ActionContext *context) {
    Database *database = context->database;
    const ClassAction *action = context->action;
    Row row =
        SELECT_ONE(database,
                   "UPDATE assignments SET title = coalesce(nullif($3, ''), title),"
                   " opens = coalesce(nullif($4, ''), opens),"
                   " due = coalesce(nullif($5, ''), due)"
                   " WHERE class = $1 AND id = $2 AND kind = 'homework' RETURNING opens, due",
                   TEXT(context->class_id), TEXT(action->assignment), TEXT(action->title.text),
                   TEXT(action->opens.text), TEXT(action->due.text));
    if (!row.found)
        return REJECT(context->error, "no-assignment");
    if (strcmp(row_text(row, "opens"), row_text(row, "due")) > 0)
        return REJECT(context->error, "bad-dates");
    if (action->items) {
        if (NUMBER_OF(database,
                      "SELECT count(*) FROM assignment_results"
                      " WHERE class = $1 AND assignment = $2 AND attempts > 0",
                      TEXT(context->class_id), TEXT(action->assignment)))
            return REJECT(context->error, "assignment-started");
        store_items(context, action->assignment);
    }
    if (action->pupil_ids) {
        if (!require_pupils(context))
            return false;
        address_pupils(context, action->assignment);
    }
    return true;
}

void delete_assignment(Database *database, const char *class_id, const char *assignment_id) {
    EXEC(database, "DELETE FROM attempts WHERE class = $1 AND assignment = $2", TEXT(class_id),
         TEXT(assignment_id));
    EXEC(database, "DELETE FROM assignment_results WHERE class = $1 AND assignment = $2",
         TEXT(class_id), TEXT(assignment_id));
    EXEC(database, "DELETE FROM assignments WHERE class = $1 AND id = $2", TEXT(class_id),
         TEXT(assignment_id));
}

bool remove_assignment(const ActionContext *context) {
    delete_assignment(context->database, context->class_id, context->action->assignment);
    return true;
}

// A pupil gets only the assignments that are addressed to them, with their own band and marks.
static void write_assignments(Database *database, const ClassAccess *access, JsonWriter *json) {
    Rows rows = SELECT(database,
                       "SELECT a.id, a.title, a.opens, a.due, a.everyone, a.item_count, a.version,"
                       " a.created, a.items, coalesce(r.band, 0) AS band,"
                       " coalesce(r.marks, '') AS marks FROM assignments a"
                       " LEFT JOIN assignment_results r"
                       " ON r.class = a.class AND r.assignment = a.id AND r.pupil = $2"
                       " WHERE a.class = $1 AND a.kind = 'homework'"
                       " AND ($2 = '' OR a.everyone = 1 OR r.pupil IS NOT NULL)"
                       " ORDER BY a.due, a.created, a.id",
                       TEXT(access->id.text), TEXT(access->pupil.text));
    json_open_array(json, "assignments");
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_open_object(json, NULL);
        json_write_string(json, "id", row_text(row, "id"));
        json_write_string(json, "title", row_text(row, "title"));
        write_optional_string(json, "opens", row_text(row, "opens"));
        json_write_string(json, "due", row_text(row, "due"));
        json_write_number(json, "version", row_number(row, "version"));
        json_write_number(json, "createdAt", row_number(row, "created"));
        json_write_raw(json, "items", row_text(row, "items"));
        if (access->is_teacher) {
            json_write_bool(json, "everyone", row_number(row, "everyone"));
        } else {
            json_write_number(json, "band", row_number(row, "band"));
            json_write_string(
                json, "marks",
                marks_read(row_text(row, "marks"), (int)row_number(row, "item_count")).text);
        }
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_teacher_fields(Database *database, const char *class_id, JsonWriter *json) {
    Rows pupils =
        SELECT(database, "SELECT id, name, signed_in FROM pupils WHERE class = $1 ORDER BY ordinal",
               TEXT(class_id));
    json_open_array(json, "pupils");
    for (int i = 0; i < pupils.count; i++) {
        json_open_object(json, NULL);
        json_write_string(json, "id", row_text(pupils.at[i], "id"));
        json_write_string(json, "name", row_text(pupils.at[i], "name"));
        json_write_bool(json, "signedIn", row_number(pupils.at[i], "signed_in"));
        json_close_object(json);
    }
    json_close_array(json);
    json_write_number(json, "expiresAt", entity_get_expiry(database, &CLASS_KIND, class_id));
    Rows teachers =
        SELECT(database, "SELECT player FROM class_teachers WHERE class = $1 ORDER BY created",
               TEXT(class_id));
    json_open_array(json, "teachers");
    for (int i = 0; i < teachers.count; i++)
        json_write_string(json, NULL, row_text(teachers.at[i], "player"));
    json_close_array(json);
    Rows events = SELECT(database,
                         "SELECT tournament, title, token FROM class_tournaments WHERE class = $1"
                         " ORDER BY created",
                         TEXT(class_id));
    json_open_array(json, "tournaments");
    for (int i = 0; i < events.count; i++) {
        json_open_object(json, NULL);
        json_write_string(json, "id", row_text(events.at[i], "tournament"));
        json_write_string(json, "title", row_text(events.at[i], "title"));
        json_write_string(json, "token", row_text(events.at[i], "token"));
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_pupil_fields(Database *database, const ClassAccess *access, JsonWriter *json) {
    Row row =
        SELECT_ONE(database, "SELECT name FROM pupils WHERE id = $1", TEXT(access->pupil.text));
    json_open_object(json, "you");
    json_write_string(json, "id", access->pupil.text);
    json_write_string(json, "name", row_text(row, "name"));
    json_close_object(json);
    write_class_games(database, access->id.text, access->pupil.text, json);
}

void get_class(Database *database, Request *request) {
    ClassAccess access;
    if (!authorize_class(database, request, FOR_MEMBER, &access))
        return;
    Row row = SELECT_ONE(database, "SELECT title, strangers, revision FROM classes WHERE id = $1",
                         TEXT(access.id.text));
    Text text = {0};
    JsonWriter json = {&text};
    json_open_object(&json, NULL);
    json_write_string(&json, "id", access.id.text);
    json_write_string(&json, "title", row_text(row, "title"));
    json_write_string(&json, "rules", rule_set(access.rules)->name);
    json_write_string(&json, "role", access.is_teacher ? "teacher" : "pupil");
    json_write_bool(&json, "strangers", row_number(row, "strangers"));
    json_write_number(&json, "revision", row_number(row, "revision"));
    if (access.is_teacher)
        write_teacher_fields(database, access.id.text, &json);
    else
        write_pupil_fields(database, &access, &json);
    write_assignments(database, &access, &json);
    json_close_object(&json);
    reply_json_text(request, 200, &text);
}
