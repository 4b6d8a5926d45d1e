// The results of one assignment, and the record of one pupil.
#include "domain/class/progress.h"
#include "server/api/classes/classes.h"

#include <stdlib.h>
#include <string.h>

enum { ATTEMPTS_PAGE_SIZE = 200, MAX_WRONG_MOVES = 40 };

static void write_pupil_results(Database *database, const char *class_id, Row assignment,
                                JsonWriter *json) {
    Rows rows = SELECT(database,
                       "SELECT p.id, coalesce(r.band, 0) AS band, coalesce(r.marks, '') AS marks,"
                       " coalesce(r.updated, 0) AS updated FROM pupils p"
                       " LEFT JOIN assignment_results r"
                       " ON r.class = p.class AND r.assignment = $2 AND r.pupil = p.id"
                       " WHERE p.class = $1 AND ($3 = 1 OR r.pupil IS NOT NULL) ORDER BY p.ordinal",
                       TEXT(class_id), TEXT(row_text(assignment, "id")),
                       NUMBER(row_number(assignment, "everyone")));
    int item_count = (int)row_number(assignment, "item_count");
    json_open_array(json, "pupils");
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_open_object(json, NULL);
        json_write_string(json, "id", row_text(row, "id"));
        json_write_number(json, "band", row_number(row, "band"));
        json_write_string(json, "marks", marks_read(row_text(row, "marks"), item_count).text);
        json_write_number(json, "updatedAt", row_number(row, "updated"));
        json_close_object(json);
    }
    json_close_array(json);
}

// Each pupil counts once for a move, however often they tried it. The most common comes first.
static void write_wrong_moves(Database *database, const char *class_id, const char *assignment_id,
                              JsonWriter *json) {
    Rows rows = SELECT(database,
                       "SELECT item, choice_fen, choice, count(DISTINCT pupil) AS pupil_count"
                       " FROM attempts WHERE class = $1 AND assignment = $2 AND choice <> ''"
                       " GROUP BY item, choice_fen, choice HAVING count(DISTINCT pupil) >= $3"
                       " ORDER BY pupil_count DESC, item, choice LIMIT $4",
                       TEXT(class_id), TEXT(assignment_id), NUMBER(MIN_PUPILS_FOR_WRONG_MOVE),
                       NUMBER(MAX_WRONG_MOVES));
    json_open_array(json, "wrongMoves");
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_open_object(json, NULL);
        json_write_number(json, "item", row_number(row, "item"));
        json_write_string(json, "fen", row_text(row, "choice_fen"));
        json_write_string(json, "move", row_text(row, "choice"));
        json_write_number(json, "count", row_number(row, "pupil_count"));
        json_close_object(json);
    }
    json_close_array(json);
}

void get_assignment_results(Database *database, Request *request) {
    ClassAccess access;
    if (!authorize_class(database, request, FOR_TEACHER, &access))
        return;
    Row assignment = SELECT_ONE(
        database, "SELECT id, everyone, item_count FROM assignments WHERE class = $1 AND id = $2",
        TEXT(access.id.text), TEXT(request->params[1]));
    if (!assignment.found) {
        REJECT(&request->error, "no-assignment");
        return;
    }
    Text text = {0};
    JsonWriter json = {&text};
    json_open_object(&json, NULL);
    write_pupil_results(database, access.id.text, assignment, &json);
    write_wrong_moves(database, access.id.text, row_text(assignment, "id"), &json);
    json_close_object(&json);
    reply_json_text(request, 200, &text);
}

static void write_attempts(Database *database, const char *pupil_id, int64_t offset,
                           JsonWriter *json) {
    Rows rows = SELECT(database,
                       "SELECT id, assignment, item, outcome, hints, fen, moves, created"
                       " FROM attempts WHERE pupil = $1 AND live = 0"
                       " ORDER BY created DESC, id LIMIT $2 OFFSET $3",
                       TEXT(pupil_id), NUMBER(ATTEMPTS_PAGE_SIZE + 1), NUMBER(offset));
    json_open_array(json, "attempts");
    for (int i = 0; i < rows.count && i < ATTEMPTS_PAGE_SIZE; i++) {
        Row row = rows.at[i];
        json_open_object(json, NULL);
        json_write_string(json, "id", row_text(row, "id"));
        json_write_string(json, "assignment", row_text(row, "assignment"));
        json_write_number(json, "item", row_number(row, "item"));
        json_write_string(json, "outcome", row_text(row, "outcome"));
        json_write_number(json, "hints", row_number(row, "hints"));
        write_optional_string(json, "fen", row_text(row, "fen"));
        json_write_string(json, "moves", row_text(row, "moves"));
        json_write_number(json, "at", row_number(row, "created"));
        json_close_object(json);
    }
    json_close_array(json);
    if (rows.count > ATTEMPTS_PAGE_SIZE)
        json_write_number(json, "nextOffset", offset + ATTEMPTS_PAGE_SIZE);
    else
        json_write_null(json, "nextOffset");
}

void get_pupil(Database *database, Request *request) {
    ClassAccess access;
    const char *pupil_id = request->params[1];
    if (!authorize_class(database, request, FOR_MEMBER, &access))
        return;
    if (!access.is_teacher && strcmp(access.pupil.text, pupil_id) != 0) {
        REJECT(&request->error, "teachers-only");
        return;
    }
    Row pupil = SELECT_ONE(database, "SELECT name FROM pupils WHERE id = $1 AND class = $2",
                           TEXT(pupil_id), TEXT(access.id.text));
    if (!pupil.found) {
        REJECT(&request->error, "no-pupil");
        return;
    }
    int64_t offset = strtoll(request_get_query(request, "offset").text, NULL, 10);
    Text text = {0};
    JsonWriter json = {&text};
    json_open_object(&json, NULL);
    json_write_string(&json, "id", pupil_id);
    json_write_string(&json, "name", row_text(pupil, "name"));
    write_class_games(database, access.id.text, pupil_id, &json);
    write_attempts(database, pupil_id, offset > 0 && offset < INT32_MAX ? offset : 0, &json);
    json_close_object(&json);
    reply_json_text(request, 200, &text);
}
