// Creating and deleting a class, its settings and teachers, and joining it with a code.
#include "server/api/classes/classes.h"

#include <sodium.h>
#include <string.h>

enum { INVITATION_LENGTH = 16, INVITATION_LIFETIME_MS = 7 * DAY_SECONDS * 1000 };

static bool add_teacher(Database *database, const char *class_id, const char *player,
                        DomainError *error) {
    if (NUMBER_OF(database, "SELECT count(*) FROM pupils WHERE class = $1 AND player = $2",
                  TEXT(class_id), TEXT(player)))
        return REJECT(error, "already-member");
    EXEC(database,
         "INSERT INTO class_teachers (class, player, created) VALUES ($1, $2, $3)"
         " ON CONFLICT DO NOTHING",
         TEXT(class_id), TEXT(player), NUMBER(database->now.at));
    if (NUMBER_OF(database, "SELECT count(*) FROM class_teachers WHERE player = $1", TEXT(player)) >
        TEACHER_MAX_CLASSES)
        return REJECT(error, "class-full", WITH_NUMBER("max", TEACHER_MAX_CLASSES),
                      WITH_TEXT("what", "classes for a teacher"));
    if (NUMBER_OF(database, "SELECT count(*) FROM class_teachers WHERE class = $1",
                  TEXT(class_id)) > CLASS_MAX_TEACHERS)
        return REJECT(error, "class-full", WITH_NUMBER("max", CLASS_MAX_TEACHERS),
                      WITH_TEXT("what", "teachers"));
    update_class_circle(database, class_id);
    return true;
}

void parse_new_class(Request *request) {
    NewClass *data = request->data;
    DomainError *error = &request->error;
    uint8_t random[TOKEN_RANDOM_BYTES];
    randombytes_buf(random, sizeof random);
    json_t *body = request_get_json(request);
    if (body && body_has_only(body, FIELDS("title", "rules", "pupils", "token"), error) &&
        require_fields(body, FIELDS("title"), error) &&
        read_label_field(body, "title", &data->title, error) &&
        body_rules(body, &data->rules, error) &&
        body_token(body, token_from_bytes(random).text, &data->token, error))
        data->names = pupil_names_read(body, error);
}

void free_new_class(void *data) {
    json_decref(((NewClass *)data)->names);
}

// The id is derived from the token, so a retry with the same token creates no second class.
void create_class(Database *database, Request *request) {
    const NewClass *data = request->data;
    DomainError *error = &request->error;
    if (request->bearer && !admit_caller(request))
        return;
    ClassId id = derive_id(database, data->token.text);
    if (!NUMBER_OF(database, "SELECT count(*) FROM classes WHERE id = $1", TEXT(id.text))) {
        if (!entity_execute(database, &CLASS_KIND, id.text, &(ClassCommand){CLASS_CREATE}, error))
            return;
        EXEC(database,
             "INSERT INTO classes (id, title, rules, token, strangers, invitation, invited,"
             " activity, revision, created) VALUES ($1, $2, $3, $4, 0, '', 0, '', 1, $5)",
             TEXT(id.text), TEXT(data->title.text), TEXT(rule_set(data->rules)->name),
             TEXT(hash_text(data->token.text).text), NUMBER(database->now.at));
        if ((request->bearer && !add_teacher(database, id.text, request->caller.id.text, error)) ||
            !enroll_pupils(database, id.text, data->names, error))
            return;
    }
    reply_json(request, 201, json_pack("{ss ss}", "id", id.text, "token", data->token.text));
}

void delete_class(Database *database, Request *request) {
    ClassAccess access;
    if (authorize_class(database, request, FOR_TEACHER, &access)) {
        entity_delete(database, &CLASS_KIND, access.id.text);
        reply_json(request, 200, json_object());
    }
}

bool configure_class(const ActionContext *context) {
    const ClassAction *action = context->action;
    if (*action->title.text)
        EXEC(context->database, "UPDATE classes SET title = $2 WHERE id = $1",
             TEXT(context->class_id), TEXT(action->title.text));
    if (action->has_strangers) {
        EXEC(context->database, "UPDATE classes SET strangers = $2 WHERE id = $1",
             TEXT(context->class_id), NUMBER(action->strangers));
        update_class_circle(context->database, context->class_id);
    }
    return true;
}

// An invitation works once, and replaces the one before.
bool invite_teacher(const ActionContext *context) {
    char code[INVITATION_LENGTH + 1];
    draw_code(code, sizeof code);
    EXEC(context->database, "UPDATE classes SET invitation = $2, invited = $3 WHERE id = $1",
         TEXT(context->class_id), TEXT(hash_text(code).text), NUMBER(context->database->now.at));
    json_object_set_new(context->reply, "code", json_string(code));
    return true;
}

// The removed teacher may know the class's token or an invitation, so a player's removal of a
// teacher invalidates both.
bool remove_teacher(const ActionContext *context) {
    Database *database = context->database;
    if (!CHANGED(database, "DELETE FROM class_teachers WHERE class = $1 AND player = $2",
                 TEXT(context->class_id), TEXT(context->action->teacher)))
        return true;
    if (*context->request->caller.id.text) {
        if (!NUMBER_OF(database, "SELECT count(*) FROM class_teachers WHERE class = $1",
                       TEXT(context->class_id)))
            return REJECT(context->error, "last-teacher");
        EXEC(database, "UPDATE classes SET token = '' WHERE id = $1", TEXT(context->class_id));
    }
    EXEC(database, "UPDATE classes SET invitation = '' WHERE id = $1", TEXT(context->class_id));
    update_class_circle(database, context->class_id);
    revoke_class_streams(database, context->class_id);
    return true;
}

void list_my_classes(Database *database, Request *request) {
    Rows rows =
        SELECT(database,
               "SELECT c.id, c.title, c.rules, m.role,"
               " (SELECT count(*) FROM pupils WHERE class = c.id) AS pupil_count"
               " FROM (SELECT class, 'teacher' AS role FROM class_teachers WHERE player = $1"
               " UNION ALL SELECT class, 'pupil' AS role FROM pupils WHERE player = $1) m"
               " JOIN classes c ON c.id = m.class ORDER BY c.created DESC, c.id",
               TEXT(request->caller.id.text));
    json_t *classes = json_array();
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_array_append_new(classes,
                              json_pack("{ss ss ss ss sI}", "id", row_text(row, "id"), "title",
                                        row_text(row, "title"), "rules", row_text(row, "rules"),
                                        "role", row_text(row, "role"), "pupilCount",
                                        (json_int_t)row_number(row, "pupil_count")));
    }
    reply_json(request, 200, json_pack("{so}", "classes", classes));
}

// Replaces the player that was created for the card with the caller's own. A card that has been
// used is rejected, because the data of two players must never merge.
static bool join_as_pupil(Database *database, Row card, const char *player, DomainError *error) {
    const char *class_id = row_text(card, "class");
    if (strcmp(row_text(card, "player"), player) == 0)
        return true;
    if (row_number(card, "signed_in"))
        return REJECT(error, "card-used");
    if (is_class_teacher(database, class_id, "", player) ||
        NUMBER_OF(database, "SELECT count(*) FROM pupils WHERE class = $1 AND player = $2",
                  TEXT(class_id), TEXT(player)))
        return REJECT(error, "already-member");
    if (NUMBER_OF(database, "SELECT count(*) FROM pupils WHERE player = $1", TEXT(player)) >=
        PUPIL_MAX_CLASSES)
        return REJECT(error, "class-full", WITH_NUMBER("max", PUPIL_MAX_CLASSES),
                      WITH_TEXT("what", "classes for a pupil"));
    EXEC(database, "UPDATE pupils SET player = $2, signed_in = 1 WHERE id = $1",
         TEXT(row_text(card, "id")), TEXT(player));
    entity_delete(database, &PLAYER_KIND, row_text(card, "player"));
    update_class_circle(database, class_id);
    return true;
}

// A used invitation keeps its hash, with `invited` 0, so that its user can retry.
static bool join_as_teacher(Database *database, Row row, const char *player, DomainError *error) {
    const char *class_id = row_text(row, "class");
    if (!row_number(row, "is_token") && !is_class_teacher(database, class_id, "", player) &&
        !CHANGED(database, "UPDATE classes SET invited = 0 WHERE id = $1 AND invited > $2",
                 TEXT(class_id), NUMBER(database->now.at - INVITATION_LIFETIME_MS)))
        return REJECT(error, "bad-code.class");
    return add_teacher(database, class_id, player, error);
}

void join_class(Database *database, Request *request) {
    DomainError *error = &request->error;
    const char *player = request->caller.id.text;
    const char *code = "";
    json_t *body = request_get_json(request);
    if (!body || !body_has_only(body, FIELDS("code"), error) ||
        !require_fields(body, FIELDS("code"), error) || !body_text(body, "code", &code, error))
        return;
    RoomCode card_code;
    bool is_card = code_read(code, strlen(code), &card_code);
    Row row = is_card
                  ? SELECT_ONE(database,
                               "SELECT id, class, player, signed_in FROM pupils WHERE code = $1",
                               TEXT(card_code.text))
                  : SELECT_ONE(database,
                               "SELECT id AS class, CASE WHEN token = $1 THEN 1 ELSE 0 END"
                               " AS is_token FROM classes WHERE token = $1 OR invitation = $1",
                               TEXT(hash_text(code).text));
    if (!row.found) {
        REJECT(error, "bad-code.class");
    } else if ((is_card ? join_as_pupil : join_as_teacher)(database, row, player, error)) {
        announce_class_change(database, row_text(row, "class"));
        reply_json(request, 200,
                   json_pack("{ss ss}", "id", row_text(row, "class"), "role",
                             is_card ? "pupil" : "teacher"));
    }
}
