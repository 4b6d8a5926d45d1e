// Access to a class, and the helpers that its routes share.
#include "server/api/classes/classes.h"

#include "platform/assets/assets.h"
#include "platform/course/course.h"

#include <string.h>

bool is_class_teacher(Database *database, const char *class_id, const char *token,
                      const char *player) {
    return NUMBER_OF(database,
                     "SELECT count(*) FROM classes WHERE id = $1 AND (token = $2 OR EXISTS"
                     " (SELECT 1 FROM class_teachers WHERE class = $1 AND player = $3))",
                     TEXT(class_id), TEXT(hash_text(token).text), TEXT(player)) > 0;
}

bool authorize_class(Database *database, Request *request, Audience audience, ClassAccess *access) {
    *access = (ClassAccess){0};
    if (!request->bearer)
        return REJECT(&request->error, "bad-token.class");
    Row row = SELECT_ONE(
        database,
        "SELECT id, rules, CASE WHEN token = $2 OR EXISTS (SELECT 1 FROM class_teachers"
        " WHERE class = $1 AND player = $3) THEN 1 ELSE 0 END AS teaches,"
        " coalesce((SELECT min(id) FROM pupils WHERE player = $3 AND class = $1), '') AS pupil"
        " FROM classes WHERE id = $1",
        TEXT(request->params[0]), TEXT(hash_text(request->bearer).text),
        TEXT(request->caller.banned ? "" : request->caller.id.text));
    access->is_teacher = row_number(row, "teaches");
    if (!row.found || (!access->is_teacher && !*row_text(row, "pupil")))
        return REJECT(&request->error, "no-class");
    (void)snprintf(access->id.text, sizeof access->id.text, "%s", row_text(row, "id"));
    (void)snprintf(access->pupil.text, sizeof access->pupil.text, "%s",
                   access->is_teacher ? "" : row_text(row, "pupil"));
    rules_from_name(row_text(row, "rules"), &access->rules);
    if (access->is_teacher)
        return (audience & FOR_TEACHER) || REJECT(&request->error, "pupils-only");
    return (audience & FOR_PUPIL) || REJECT(&request->error, "teachers-only");
}

static int find_lesson(Rules rules, const char *id, Exercise exercises[ITEM_MAX_EXERCISES]) {
    Lesson lesson;
    _Static_assert((int)LESSON_MAX_EXERCISES <= (int)ITEM_MAX_EXERCISES,
                   "`exercises` holds any lesson");
    if (!course_find_lesson(rules, id, &lesson))
        return 0;
    memcpy(exercises, lesson.exercises, sizeof lesson.exercises);
    return lesson.exercise_count;
}

ClassResources get_class_resources(Rules rules) {
    return (ClassResources){rules, embedded_file, embedded_engine_data, find_lesson};
}

ClassId derive_id(const Database *database, const char *text) {
    ClassId id = {0};
    for (size_t half = 0; half < 2; half++) {
        // The prefix gives each half a hash of its own.
        Text input = {0};
        text_format(&input, "class %zu %s", half, text);
        RoomCode code =
            code_from_bits(database_keyed_hash(database, text_string(&input), input.length));
        memcpy(id.text + half * CODE_LENGTH, code.text, CODE_LENGTH);
        text_free(&input);
    }
    return id;
}

void announce_class_change(Database *database, const char *class_id) {
    EXEC(database, "UPDATE classes SET revision = revision + 1 WHERE id = $1", TEXT(class_id));
    // The pupils' players and the tournaments last as long as the class.
    EXEC(database,
         "UPDATE expiries SET expires = $2 WHERE expires < $2 AND entity IN"
         " (SELECT 'player:' || player FROM pupils WHERE class = $1"
         " UNION ALL SELECT 't:' || tournament FROM class_tournaments WHERE class = $1)",
         TEXT(class_id), NUMBER(kind_get_next_expiry(&CLASS_KIND)));
    entity_touch(database, &CLASS_KIND, class_id);
}

void revoke_class_streams(Database *database, const char *class_id) {
    entity_execute(database, &CLASS_KIND, class_id, &(ClassCommand){CLASS_REVOKE_ACCESS},
                   &(DomainError){0});
}

void write_optional_string(JsonWriter *json, const char *key, const char *text) {
    json_write_string(json, key, text && *text ? text : NULL);
}

bool require_pupils(const ActionContext *context) {
    Rows rows = SELECT(context->database, "SELECT id FROM pupils WHERE class = $1",
                       TEXT(context->class_id));
    json_t *known = json_object();
    for (int i = 0; i < rows.count; i++)
        json_object_set_new(known, row_text(rows.at[i], "id"), json_true());
    const json_t *ids = context->action->pupil_ids;
    bool all_known = true;
    for (size_t i = 0; all_known && i < json_array_size(ids); i++)
        all_known = json_object_get(known, json_string_value(json_array_get(ids, i))) != NULL;
    json_decref(known);
    return all_known || REJECT(context->error, "no-pupil");
}
