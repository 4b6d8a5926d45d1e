// The class as an entity: its stream, its retention, and what its deletion erases.
#include "server/api/classes/classes.h"

#include <string.h>

static bool apply_class_event(void *state, const char *event) {
    return class_apply(state, event);
}

static Decision decide_class_command(const void *state, const void *command,
                                     const CommandContext *now, CommandResult *result) {
    (void)now;
    return class_decide(state, command, result);
}

static int get_stream_epoch(const void *state) {
    return ((const ClassState *)state)->revocation_count;
}

static void erase_class(Database *database, const Entity *entity) {
    delete_class_tournaments(database, entity->id);
    Rows pupils = SELECT(database, "SELECT id FROM pupils WHERE class = $1", TEXT(entity->id));
    for (int i = 0; i < pupils.count; i++)
        erase_pupil(database, row_text(pupils.at[i], "id"));
    EXEC(database, "DELETE FROM class_teachers WHERE class = $1", TEXT(entity->id));
    update_class_circle(database, entity->id);
}

static bool read_class_id(const char *text, char *id, size_t size) {
    return size > CLASS_ID_LENGTH && letters_read(text, strlen(text), id, CLASS_ID_LENGTH);
}

const Kind CLASS_KIND = {
    .name = "class",
    .prefix = "class:",
    .size = sizeof(ClassState),
    .apply = apply_class_event,
    .decide = decide_class_command,
    .erase = erase_class,
    .retention_days = CLASS_RETENTION_DAYS,
    .read_id = read_class_id,
    .summarize = write_class_summary,
    .stream_epoch = get_stream_epoch,
};
