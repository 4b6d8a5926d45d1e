#include "domain/class/action.h"

#include <string.h>

enum { MIN_RACE_SECONDS = 30, MAX_RACE_SECONDS = 1800, MAX_FIELDS = 8 };

// The first `required_count` fields after "type" are required.
static const struct {
    const char *name;
    int required_count;
    const char *fields[MAX_FIELDS];
} FORMS[CLASS_ACTION_COUNT] = {
    [CLASS_ACTION_CONFIGURE] = {"configure", 0, {"type", "title", "strangers"}},
    [CLASS_ACTION_ADD_PUPILS] = {"add-pupils", 1, {"type", "pupils"}},
    [CLASS_ACTION_RENAME_PUPIL] = {"rename-pupil", 2, {"type", "pupil", "name"}},
    [CLASS_ACTION_ISSUE_CODE] = {"issue-code", 1, {"type", "pupil", "signOut"}},
    [CLASS_ACTION_REMOVE_PUPIL] = {"remove-pupil", 1, {"type", "pupil"}},
    [CLASS_ACTION_MOVE_PUPIL] = {"move-pupil", 2, {"type", "pupil", "to", "token"}},
    [CLASS_ACTION_LEAVE] = {"leave", 0, {"type"}},
    [CLASS_ACTION_INVITE_TEACHER] = {"invite-teacher", 0, {"type"}},
    [CLASS_ACTION_REMOVE_TEACHER] = {"remove-teacher", 1, {"type", "teacher"}},
    [CLASS_ACTION_ASSIGN] = {"assign", 3, {"type", "title", "due", "items", "opens", "pupils"}},
    [CLASS_ACTION_EDIT_ASSIGNMENT] =
        {"edit-assignment", 1, {"type", "assignment", "title", "due", "items", "opens", "pupils"}},
    [CLASS_ACTION_REMOVE_ASSIGNMENT] = {"remove-assignment", 1, {"type", "assignment"}},
    [CLASS_ACTION_ASK] = {"ask", 1, {"type", "fen", "answer"}},
    [CLASS_ACTION_RACE] = {"race", 2, {"type", "items", "seconds"}},
    [CLASS_ACTION_REVEAL] = {"reveal", 0, {"type"}},
    [CLASS_ACTION_END_ACTIVITY] = {"end-activity", 0, {"type"}},
    [CLASS_ACTION_ATTEND] = {"attend", 2, {"type", "date", "pupils"}},
    [CLASS_ACTION_PAIR] = {"pair", 3, {"type", "date", "pupils", "venue", "round"}},
    [CLASS_ACTION_RESULT] = {"result", 3, {"type", "date", "round", "board", "result"}},
    [CLASS_ACTION_UNPAIR] = {"unpair", 2, {"type", "date", "round"}},
    [CLASS_ACTION_LINK_TOURNAMENT] = {"link-tournament",
                                      3,
                                      {"type", "tournament", "token", "pupils"}},
    [CLASS_ACTION_REMOVE_TOURNAMENT] = {"remove-tournament", 1, {"type", "tournament"}},
};

ClassActionType class_action_get_type(const json_t *body) {
    int type = 0;
    while (type < CLASS_ACTION_COUNT &&
           strcmp(FORMS[type].name, get_string_field(body, "type")) != 0)
        type++;
    return (ClassActionType)type;
}

json_t *pupil_names_read(const json_t *body, DomainError *error) {
    const json_t *pupils = NULL;
    json_t *names = json_array();
    bool valid = read_array_field(body, "pupils", JSON_OBJECT, CLASS_MAX_PUPILS, &pupils, error);
    for (size_t i = 0; valid && i < json_array_size(pupils); i++) {
        json_t *pupil = json_array_get(pupils, i);
        ClassLabel name;
        valid = body_has_only(pupil, FIELDS("name"), error) &&
                require_fields(pupil, FIELDS("name"), error) &&
                read_label_field(pupil, "name", &name, error) &&
                (json_array_append_new(names, json_string(name.text)) == 0 ||
                 REJECT(error, "no-memory"));
        if (!valid) {
            error->item_name = "pupil";
            error->item_number = (int)i + 1;
        }
    }
    if (valid)
        return names;
    json_decref(names);
    return NULL;
}

static bool read_pupils(const json_t *body, ClassAction *action, DomainError *error) {
    if (action->type == CLASS_ACTION_ADD_PUPILS) {
        action->names = pupil_names_read(body, error);
        return action->names != NULL;
    }
    if (!read_array_field(body, "pupils", JSON_STRING, CLASS_MAX_PUPILS, &action->pupil_ids, error))
        return false;
    for (size_t i = 0; i < json_array_size(action->pupil_ids); i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (json_equal(json_array_get(action->pupil_ids, i),
                           json_array_get(action->pupil_ids, earlier)))
                return REJECT(error, "bad-request.repeated-pupil", WITH_NUMBER("index", i));
    return true;
}

static bool read_items(const ClassResources *resources, const json_t *body, uint64_t seed,
                       ClassAction *action, DomainError *error) {
    const json_t *requested = NULL;
    if (!read_array_field(body, "items", JSON_OBJECT, ASSIGNMENT_MAX_ITEMS, &requested, error))
        return false;
    if (action->type == CLASS_ACTION_ASK)
        action->items = question_resolve(resources->rules, body, error);
    else if (requested)
        action->items = items_resolve(resources, requested, seed, error);
    else
        return true;
    for (size_t i = 0; action->type == CLASS_ACTION_RACE && i < json_array_size(action->items); i++)
        if (!json_object_get(json_array_get(action->items, i), "solution"))
            return REJECT(error, "bad-item.race");
    return action->items || (error->key ? false : REJECT(error, "no-memory"));
}

static bool read_game_fields(const json_t *body, ClassAction *action, DomainError *error) {
    const char *venue = "board";
    const char *result = NULL;
    if (!body_text(body, "venue", &venue, error) || !body_text(body, "result", &result, error) ||
        !body_number(body, "round", 1, CLASS_MAX_GAMES, &action->round, error) ||
        !body_number(body, "board", 1, CLASS_MAX_PUPILS, &action->board, error))
        return false;
    action->online = strcmp(venue, "online") == 0;
    if (!action->online && strcmp(venue, "board") != 0)
        return REJECT(error, "bad-request.class-venue");
    for (int each = RESULT_BLACK; result && each <= RESULT_DRAW; each++)
        if (strcmp(result, result_name((Result)each)) == 0)
            action->result = (Result)each;
    return !result || action->result != RESULT_NONE || REJECT(error, "bad-request.class-result");
}

bool class_action_read(const ClassResources *resources, json_t *body, uint64_t seed,
                       ClassAction *action, DomainError *error) {
    *action = (ClassAction){class_action_get_type(body)};
    if (action->type == CLASS_ACTION_COUNT)
        return REJECT(error, "bad-request.class-action");
    const char *required[MAX_FIELDS] = {0};
    for (int i = 0; i < FORMS[action->type].required_count; i++)
        required[i] = FORMS[action->type].fields[i + 1];
    action->has_strangers = body_field(body, "strangers") != NULL;
    return body_has_only(body, FORMS[action->type].fields, error) &&
           require_fields(body, required, error) &&
           read_label_field(body, "title", &action->title, error) &&
           read_label_field(body, "name", &action->name, error) &&
           read_date_field(body, "due", &action->due, error) &&
           read_date_field(body, "opens", &action->opens, error) &&
           read_date_field(body, "date", &action->date, error) &&
           body_text(body, "pupil", &action->pupil, error) &&
           body_text(body, "teacher", &action->teacher, error) &&
           body_text(body, "assignment", &action->assignment, error) &&
           body_text(body, "tournament", &action->tournament, error) &&
           body_text(body, "to", &action->target_class, error) &&
           body_text(body, "token", &action->token, error) &&
           body_flag(body, "strangers", &action->strangers, error) &&
           body_flag(body, "signOut", &action->sign_out, error) &&
           body_number(body, "seconds", MIN_RACE_SECONDS, MAX_RACE_SECONDS, &action->seconds,
                       error) &&
           read_game_fields(body, action, error) && read_pupils(body, action, error) &&
           read_items(resources, body, seed, action, error);
}

void class_action_free(ClassAction *action) {
    json_decref(action->names);
    json_decref(action->items);
    *action = (ClassAction){0};
}
