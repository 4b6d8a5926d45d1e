// The live question and the puzzle race, and the stream that carries them to the room.
#include "server/api/classes/classes.h"
#include "server/http/stream.h"

#include <string.h>

enum { RACE_COUNTDOWN_MS = 3000, MAX_STREAMS = 4 * CLASS_MAX_PUPILS };

// Only the current activity is stored.
bool end_activity(const ActionContext *context) {
    Database *database = context->database;
    Row row =
        SELECT_ONE(database, "SELECT activity FROM classes WHERE id = $1", TEXT(context->class_id));
    if (row.found && *row_text(row, "activity"))
        delete_assignment(database, context->class_id, row_text(row, "activity"));
    EXEC(database, "UPDATE classes SET activity = '' WHERE id = $1", TEXT(context->class_id));
    return true;
}

static bool start_activity(const ActionContext *context, const char *kind, int64_t ends_at) {
    end_activity(context);
    ClassId id = insert_assignment(context, kind, ends_at);
    EXEC(context->database, "UPDATE classes SET activity = $2 WHERE id = $1",
         TEXT(context->class_id), TEXT(id.text));
    return true;
}

bool ask_question(const ActionContext *context) {
    return start_activity(context, "question", 0);
}

bool start_race(const ActionContext *context) {
    return start_activity(context, "race",
                          context->database->now.at + RACE_COUNTDOWN_MS +
                              1000 * (int64_t)context->action->seconds);
}

bool reveal_activity(const ActionContext *context) {
    return CHANGED(context->database,
                   "UPDATE assignments SET revealed = 1 WHERE class = $1"
                   " AND id = (SELECT activity FROM classes WHERE id = $1)",
                   TEXT(context->class_id)) ||
           REJECT(context->error, "activity-over");
}

// The solution and the counts of each move stay hidden until the teacher reveals them.
static void write_question(Database *database, const char *class_id, Row row, JsonWriter *json) {
    bool revealed = row_number(row, "revealed");
    json_t *items = json_loads(row_text(row, "items"), 0, NULL);
    const json_t *item = json_array_get(items, 0);
    const json_t *answer = json_array_get(json_object_get(item, "solution"), 0);
    json_write_string(json, "fen", get_string_field(item, "fen"));
    json_write_string(json, "answer", revealed ? json_string_value(answer) : NULL);
    json_decref(items);
    Rows choices = SELECT(database,
                          "SELECT choice, count(*) AS pupil_count FROM attempts"
                          " WHERE class = $1 AND assignment = $2 AND choice <> ''"
                          " GROUP BY choice ORDER BY pupil_count DESC, choice",
                          TEXT(class_id), TEXT(row_text(row, "id")));
    int64_t answer_count = 0;
    json_open_array(json, "choices");
    for (int i = 0; i < choices.count; i++) {
        answer_count += row_number(choices.at[i], "pupil_count");
        if (revealed) {
            json_open_object(json, NULL);
            json_write_string(json, "move", row_text(choices.at[i], "choice"));
            json_write_number(json, "count", row_number(choices.at[i], "pupil_count"));
            json_close_object(json);
        }
    }
    json_close_array(json);
    json_write_number(json, "answerCount", answer_count);
}

// Writes the fields "revision" and "activity", which are the same for every member.
static void write_activity_fields(Database *database, const char *class_id, Text *text) {
    JsonWriter json = {text};
    Row row = SELECT_ONE(database,
                         "SELECT a.id, a.kind, a.revealed, a.created, a.ends, a.items"
                         " FROM classes c JOIN assignments a ON a.class = c.id"
                         " AND a.id = c.activity WHERE c.id = $1",
                         TEXT(class_id));
    json_write_number(
        &json, "revision",
        NUMBER_OF(database, "SELECT revision FROM classes WHERE id = $1", TEXT(class_id)));
    if (!row.found) {
        json_write_null(&json, "activity");
        return;
    }
    json_open_object(&json, "activity");
    json_write_string(&json, "id", row_text(row, "id"));
    json_write_string(&json, "kind", row_text(row, "kind"));
    json_write_bool(&json, "revealed", row_number(row, "revealed"));
    if (strcmp(row_text(row, "kind"), "question") == 0) {
        write_question(database, class_id, row, &json);
    } else {
        json_write_number(&json, "startsAt", row_number(row, "created") + RACE_COUNTDOWN_MS);
        json_write_number(&json, "endsAt", row_number(row, "ends"));
        json_write_raw(&json, "items", row_text(row, "items"));
    }
    json_close_object(&json);
}

void write_class_summary(Database *database, const Entity *entity, Text *summary) {
    write_activity_fields(database, entity->id, summary);
}

void get_activity(Database *database, Request *request) {
    ClassAccess access;
    if (!authorize_class(database, request, FOR_MEMBER, &access))
        return;
    Text text = {0};
    text_format(&text, "{\"now\":%lld,", (long long)database->now.at);
    write_activity_fields(database, access.id.text, &text);
    text_append_char(&text, '}');
    reply_json_text(request, 200, &text);
}

static void write_stream_state(Text *text, const EntityCache *cache, const CachedEntity *cached,
                               int seat) {
    (void)seat;
    text_format(text, "{\"now\":%lld,%s}", (long long)entity_cache_get_context(cache, cached).at,
                text_string(&cached->summary));
}

void authorize_stream(Database *database, Request *request) {
    ClassAccess access;
    if (authorize_class(database, request, FOR_MEMBER, &access))
        request_select_entity(request, &CLASS_KIND, access.id.text, NULL);
}

void open_class_stream(Request *request, CachedEntity *cached) {
    static const StreamView view = {.write_state = write_stream_state,
                                    .max_spectators = MAX_STREAMS};
    reply_stream(request, cached, NO_SEAT, &view);
}
