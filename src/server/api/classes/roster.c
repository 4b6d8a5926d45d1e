// The pupils of a class and their cards.
#include "domain/class/progress.h"
#include "server/api/classes/classes.h"
#include "server/api/players/accounts.h"
#include "server/api/players/circles.h"

#include <sodium.h>
#include <string.h>

typedef struct {
    char text[CODE_LENGTH + 2];
} GroupedCode;

static GroupedCode group_code(const char *code) {
    GroupedCode grouped;
    (void)snprintf(grouped.text, sizeof grouped.text, "%.4s-%.4s", code, code + CODE_LENGTH / 2);
    return grouped;
}

static RoomCode draw_unused_code(Database *database) {
    RoomCode code;
    do
        draw_code(code.text, sizeof code.text);
    while (NUMBER_OF(database, "SELECT count(*) FROM pupils WHERE code = $1", TEXT(code.text)));
    return code;
}

static bool check_capacity(Database *database, const char *class_id, size_t added_count,
                           DomainError *error) {
    int64_t count =
        NUMBER_OF(database, "SELECT count(*) FROM pupils WHERE class = $1", TEXT(class_id));
    return count + (int64_t)added_count <= CLASS_MAX_PUPILS ||
           REJECT(error, "class-full", WITH_NUMBER("max", CLASS_MAX_PUPILS),
                  WITH_TEXT("what", "pupils"));
}

static int64_t get_last_ordinal(Database *database, const char *class_id) {
    return NUMBER_OF(database, "SELECT coalesce(max(ordinal), 0) FROM pupils WHERE class = $1",
                     TEXT(class_id));
}

void update_class_circle(Database *database, const char *class_id) {
    Rows members =
        SELECT(database,
               "SELECT p.player, 1 - c.strangers AS closed FROM pupils p"
               " JOIN classes c ON c.id = p.class WHERE p.class = $1"
               " UNION ALL SELECT player, 0 AS closed FROM class_teachers WHERE class = $1",
               TEXT(class_id));
    circle_delete(database, class_id);
    for (int i = 0; i < members.count; i++)
        circle_set_member(database, class_id, row_text(members.at[i], "player"),
                          row_number(members.at[i], "closed"));
}

bool enroll_pupils(Database *database, const char *class_id, const json_t *names,
                   DomainError *error) {
    if (!check_capacity(database, class_id, json_array_size(names), error))
        return false;
    int64_t ordinal = get_last_ordinal(database, class_id);
    for (size_t i = 0; i < json_array_size(names); i++) {
        PlayerId id;
        ProfileRequest creation = {PROFILE_CREATE};
        draw_code(id.text, sizeof id.text);
        randombytes_buf(&creation.random, sizeof creation.random);
        if (!entity_execute(database, &PLAYER_KIND, id.text, &creation, error))
            return false;
        RoomCode code = draw_unused_code(database);
        EXEC(database,
             "INSERT INTO pupils (id, class, player, name, code, signed_in, ordinal, rating,"
             " rated_tries) VALUES ($1, $2, $1, $3, $4, 0, $5, $6, 0)",
             TEXT(id.text), TEXT(class_id), TEXT(json_string_value(json_array_get(names, i))),
             TEXT(code.text), NUMBER(++ordinal), NUMBER(PUPIL_INITIAL_RATING));
    }
    update_class_circle(database, class_id);
    return true;
}

bool add_pupils(const ActionContext *context) {
    return enroll_pupils(context->database, context->class_id, context->action->names,
                         context->error);
}

static Row find_pupil(const ActionContext *context) {
    Row row = SELECT_ONE(context->database,
                         "SELECT player, signed_in FROM pupils WHERE id = $1 AND class = $2",
                         TEXT(context->action->pupil), TEXT(context->class_id));
    if (!row.found)
        REJECT(context->error, "no-pupil");
    return row;
}

bool rename_pupil(const ActionContext *context) {
    if (!find_pupil(context).found)
        return false;
    EXEC(context->database, "UPDATE pupils SET name = $2 WHERE id = $1",
         TEXT(context->action->pupil), TEXT(context->action->name.text));
    return true;
}

bool issue_pupil_code(const ActionContext *context) {
    Row pupil = find_pupil(context);
    if (!pupil.found)
        return false;
    RoomCode code = draw_unused_code(context->database);
    EXEC(context->database, "UPDATE pupils SET code = $2 WHERE id = $1",
         TEXT(context->action->pupil), TEXT(code.text));
    if (context->action->sign_out) {
        sign_out_all_devices(context->database, context->request, row_text(pupil, "player"));
        revoke_class_streams(context->database, context->class_id);
    }
    json_object_set_new(context->reply, "code", json_string(group_code(code.text).text));
    return true;
}

void erase_pupil(Database *database, const char *pupil_id) {
    EXEC(database, "DELETE FROM attempts WHERE pupil = $1", TEXT(pupil_id));
    EXEC(database, "DELETE FROM assignment_results WHERE pupil = $1", TEXT(pupil_id));
    EXEC(database, "DELETE FROM attendance WHERE pupil = $1", TEXT(pupil_id));
    erase_entrant_names(database, pupil_id);
    Row row = SELECT_ONE(database, "DELETE FROM pupils WHERE id = $1 RETURNING player, signed_in",
                         TEXT(pupil_id));
    if (row.found && !row_number(row, "signed_in"))
        entity_delete(database, &PLAYER_KIND, row_text(row, "player"));
}

// The card stops working, so the reply has a recovery code for a player who has none.
static void release_pupil(const ActionContext *context, const char *pupil_id) {
    Database *database = context->database;
    Row row =
        SELECT_ONE(database, "SELECT player, signed_in FROM pupils WHERE id = $1", TEXT(pupil_id));
    if (row_number(row, "signed_in"))
        json_object_set_new(context->reply, "code",
                            issue_first_recovery_code(database, row_text(row, "player")));
    erase_pupil(database, pupil_id);
    update_class_circle(database, context->class_id);
    revoke_class_streams(database, context->class_id);
}

bool remove_pupil(const ActionContext *context) {
    if (!find_pupil(context).found)
        return false;
    release_pupil(context, context->action->pupil);
    return true;
}

bool leave_class(const ActionContext *context) {
    release_pupil(context, context->access->pupil.text);
    return true;
}

// The pupil keeps their id, card, rating and attempts.
bool move_pupil(const ActionContext *context) {
    Database *database = context->database;
    const ClassAction *action = context->action;
    const char *target = action->target_class;
    Row pupil = find_pupil(context);
    if (!pupil.found)
        return false;
    if (!is_class_teacher(database, target, action->token ? action->token : "",
                          context->request->caller.id.text))
        return REJECT(context->error, "no-class");
    if (is_class_teacher(database, target, "", row_text(pupil, "player")) ||
        NUMBER_OF(database, "SELECT count(*) FROM pupils WHERE class = $1 AND player = $2",
                  TEXT(target), TEXT(row_text(pupil, "player"))))
        return REJECT(context->error, "already-member");
    if (!check_capacity(database, target, 1, context->error))
        return false;
    int64_t ordinal = get_last_ordinal(database, target) + 1;
    EXEC(database, "UPDATE pupils SET class = $2, ordinal = $3 WHERE id = $1", TEXT(action->pupil),
         TEXT(target), NUMBER(ordinal));
    update_class_circle(database, context->class_id);
    update_class_circle(database, target);
    revoke_class_streams(database, context->class_id);
    announce_class_change(database, target);
    return true;
}

void get_cards(Database *database, Request *request) {
    ClassAccess access;
    if (!authorize_class(database, request, FOR_TEACHER, &access))
        return;
    Rows rows =
        SELECT(database, "SELECT id, name, code FROM pupils WHERE class = $1 ORDER BY ordinal",
               TEXT(access.id.text));
    json_t *cards = json_array();
    for (int i = 0; i < rows.count; i++)
        json_array_append_new(cards, json_pack("{ss ss ss}", "pupil", row_text(rows.at[i], "id"),
                                               "name", row_text(rows.at[i], "name"), "code",
                                               group_code(row_text(rows.at[i], "code")).text));
    reply_json(request, 200, json_pack("{so}", "cards", cards));
}
