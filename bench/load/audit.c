#include "load.h"

#include "domain/room/event.h"
#include "server/entities/maintenance.h"

#include <string.h>

typedef struct {
    Text moves;
    int events;
} Log;

static void take_event(void *context, Row row) {
    Log *log = context;
    RoomRecord record;
    log->events++;
    if (room_record_read(row_text(row, "data"), &record) && record.event.type == EVENT_MOVE)
        text_format(&log->moves, "%s ", record.move.text);
}

int audit_store(const Load *load, const char *location) {
    StoreError error;
    Database *database = database_open(location, ACCESS_READ, (const Records *[]){NULL}, &error);
    if (!database)
        exit_with_error("%s", error.message);
    int wrong = 0;
    for (const Match *match = load->matches; match < load->matches + load->match_count; match++) {
        Log log = {0};
        database_begin(database, BEGIN_READ);
        RUN(database, "SELECT data FROM events WHERE entity = $1 ORDER BY seq",
            {TEXT(match->code.text)}, take_event, &log);
        if (!database_commit(database))
            exit_with_error("%s", database->error.message);
        wrong += log.events != match->seq ||
                 strcmp(text_string(&log.moves), text_string(&match->moves_played)) != 0;
        text_free(&log.moves);
    }
    database_close(database);
    return wrong;
}
