// POST /api/v1/classes/ID/actions: authorize, parse on a worker, and perform once.
#include "server/api/classes/classes.h"

#include <sodium.h>
#include <stdlib.h>

enum { REPLY_RETENTION_MS = DAY_SECONDS * 1000 };

static const struct {
    ActionHandler *handle;
    bool is_live; // the stream carries its effect, so the pages need not read the class again
} HANDLERS[CLASS_ACTION_COUNT] = {
    [CLASS_ACTION_CONFIGURE] = {configure_class},
    [CLASS_ACTION_ADD_PUPILS] = {add_pupils},
    [CLASS_ACTION_RENAME_PUPIL] = {rename_pupil},
    [CLASS_ACTION_ISSUE_CODE] = {issue_pupil_code},
    [CLASS_ACTION_REMOVE_PUPIL] = {remove_pupil},
    [CLASS_ACTION_MOVE_PUPIL] = {move_pupil},
    [CLASS_ACTION_LEAVE] = {leave_class},
    [CLASS_ACTION_INVITE_TEACHER] = {invite_teacher},
    [CLASS_ACTION_REMOVE_TEACHER] = {remove_teacher},
    [CLASS_ACTION_ASSIGN] = {assign_homework},
    [CLASS_ACTION_EDIT_ASSIGNMENT] = {edit_assignment},
    [CLASS_ACTION_REMOVE_ASSIGNMENT] = {remove_assignment},
    [CLASS_ACTION_ASK] = {ask_question, true},
    [CLASS_ACTION_RACE] = {start_race, true},
    [CLASS_ACTION_REVEAL] = {reveal_activity, true},
    [CLASS_ACTION_END_ACTIVITY] = {end_activity, true},
    [CLASS_ACTION_ATTEND] = {record_attendance},
    [CLASS_ACTION_PAIR] = {pair_present},
    [CLASS_ACTION_RESULT] = {enter_result},
    [CLASS_ACTION_UNPAIR] = {unpair_round},
    [CLASS_ACTION_LINK_TOURNAMENT] = {link_tournament},
    [CLASS_ACTION_REMOVE_TOURNAMENT] = {remove_tournament},
};

void authorize_action(Database *database, Request *request) {
    ActionRequest *data = request->data;
    authorize_class(database, request, FOR_MEMBER, &data->access);
}

void parse_action(Request *request) {
    ActionRequest *data = request->data;
    json_t *body = request_get_json(request);
    if (!body)
        return;
    if (!data->access.is_teacher && class_action_get_type(body) != CLASS_ACTION_LEAVE) {
        REJECT(&request->error, "teachers-only");
        return;
    }
    randombytes_buf(&data->seed, sizeof data->seed);
    ClassResources resources = get_class_resources(data->access.rules);
    class_action_read(&resources, body, data->seed, &data->action, &request->error);
}

void free_action_request(void *data) {
    class_action_free(&((ActionRequest *)data)->action);
}

// The hash covers the token and the body, so that a key never gives another request's reply.
static HashText hash_request(const Request *request) {
    Text text = {0};
    text_format(&text, "%s\n%s\n%s", request->bearer, request->idempotency_key,
                text_string(&request->body));
    HashText hash = hash_text(text_string(&text));
    text_free(&text);
    return hash;
}

static void store_reply(const ActionContext *context) {
    Database *database = context->database;
    char *reply = json_dumps(context->reply, JSON_COMPACT);
    EXEC(database, "DELETE FROM class_replies WHERE class = $1 AND created < $2",
         TEXT(context->class_id), NUMBER(database->now.at - REPLY_RETENTION_MS));
    EXEC(database,
         "INSERT INTO class_replies (class, request, reply, created) VALUES ($1, $2, $3, $4)",
         TEXT(context->class_id), TEXT(hash_request(context->request).text),
         TEXT(reply ? reply : "{}"), NUMBER(database->now.at));
    free(reply);
}

void perform_action(Database *database, Request *request) {
    ActionRequest *data = request->data;
    ClassActionType type = data->action.type;
    if (!authorize_class(database, request, type == CLASS_ACTION_LEAVE ? FOR_PUPIL : FOR_TEACHER,
                         &data->access))
        return;
    const char *class_id = data->access.id.text;
    if (request->idempotency_key) {
        Row stored = SELECT_ONE(database,
                                "SELECT reply FROM class_replies WHERE class = $1 AND request = $2",
                                TEXT(class_id), TEXT(hash_request(request).text));
        if (stored.found) {
            reply_json(request, 200, json_loads(row_text(stored, "reply"), 0, NULL));
            return;
        }
    }
    ActionContext context = {database,      request,       class_id,       &data->access,
                             &data->action, json_object(), &request->error};
    if (HANDLERS[type].handle(&context)) {
        if (HANDLERS[type].is_live)
            entity_touch(database, &CLASS_KIND, class_id);
        else
            announce_class_change(database, class_id);
        if (request->idempotency_key)
            store_reply(&context);
    }
    reply_json(request, 200, context.reply);
}
