// The figures at the top of the host's page.
#include "platform/os/files.h"
#include "server/api/admin/host.h"
#include "server/db/backup.h"

#include <libgen.h>
#include <stdlib.h>

#define DAY_MS 86400000LL

enum { DAY_COUNT = 14, MAX_OFFSET_MINUTES = 14 * 60 };

typedef struct {
    json_t *reply;
    const char *location; // of the database
} Status;

static void free_status(void *status) {
    json_decref(((Status *)status)->reply);
}

static void read_server_state(Request *request) {
    const Server *server = request->http.server;
    *(Status *)request->data =
        (Status){json_pack("{s:b,s:I}", "healthy", entity_cache_is_healthy(&server->cache),
                           "connections", (json_int_t)server->connections.count),
                 server->options->database};
}

static void set_number(json_t *object, const char *key, int64_t number) {
    json_object_set_new(object, key, json_integer(number));
}

// Days begin at midnight where the host is: `offset` is that zone's minutes east of UTC.
static json_t *count_games_by_day(Database *database, const Request *request) {
    int64_t minutes = strtoll(request_get_query(request, "offset").text, NULL, 10);
    int64_t offset_ms =
        minutes >= -MAX_OFFSET_MINUTES && minutes <= MAX_OFFSET_MINUTES ? minutes * 60000 : 0;
    int64_t today = (database->now.at + offset_ms) / DAY_MS * DAY_MS - offset_ms;
    json_t *days = json_array();
    for (int64_t start = today - (DAY_COUNT - 1) * DAY_MS; start <= today; start += DAY_MS) {
        json_int_t count =
            NUMBER_OF(database, "SELECT count(*) FROM games WHERE ended >= $1 AND ended < $2",
                      NUMBER(start), NUMBER(start + DAY_MS));
        json_array_append_new(days,
                              json_pack("{s:I,s:I}", "start", (json_int_t)start, "games", count));
    }
    return days;
}

static void read_counts(Database *database, Request *request) {
    json_t *reply = ((Status *)request->data)->reply;
    set_number(reply, "online",
               NUMBER_OF(database, "SELECT count(*) FROM players WHERE bot = 0 AND id IN (SELECT"
                                   " substr(entity, 8) FROM presence"
                                   " WHERE entity BETWEEN 'player:' AND 'player;')"));
    set_number(reply, "openRooms",
               NUMBER_OF(database, "SELECT count(DISTINCT entity) FROM presence"
                                   " WHERE entity NOT LIKE '%:%'"));
    set_number(reply, "players", NUMBER_OF(database, "SELECT count(*) FROM players WHERE bot = 0"));
    set_number(reply, "databaseBytes", database_get_size(database));
    json_object_set_new(reply, "days", count_games_by_day(database, request));
}

static void read_disk(Request *request) {
    Status *status = request->data;
    char path[4096];
    (void)snprintf(path, sizeof path, "%s", status->location);
    int64_t free_bytes = store_is_postgres(path) ? -1 : directory_get_free_bytes(dirname(path));
    json_object_set_new(status->reply, "freeBytes",
                        free_bytes < 0 ? json_null() : json_integer(free_bytes));
    BackupStatus backups = backup_get_status(status->location);
    json_object_set_new(status->reply, "backups",
                        store_is_postgres(status->location)
                            ? json_null()
                            : json_pack("{s:I,s:i,s:I}", "lastAt", (json_int_t)backups.last_at,
                                        "count", backups.count, "bytes",
                                        (json_int_t)backups.bytes));
    reply_json(request, 200, json_incref(status->reply));
}

const Feature ADMIN_STATUS = {
    .routes = ROUTES({"GET /api/v1/admin/status",
                      &HOST,
                      {LOOP(read_server_state), READ(read_counts), WORKER(read_disk)},
                      DATA(Status, free_status)}),
};
