// What a player's devices store on the server: records by key, and one JSON document. The server
// never interprets either. It numbers each write, and rejects one from a device that has not seen
// the latest, so that the device merges first and no work is overwritten.
#include "server/api/players/progress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_UPLOAD_BYTES = 1 << 20,
    MAX_KEY_BYTES = 512,
    MAX_BATCH_RECORDS = 200,
    MAX_PAGE_RECORDS = 500,
    MAX_PAGE_BYTES = 256 << 10, // a page ends with the record that passes this
    MAX_PLAYER_BYTES = 32 << 20,
    RECORD_OVERHEAD_BYTES = 100, // charged for each row, so that empty records are not free
};

// `version` counts the writes of both the document and the records.
static const Table PROGRESS = {"progress", .since = 2, OF_PLAYER,
                               .columns = "player text, version int, data text", .key = "player"};

// A deleted record keeps its row, with empty data, so that other devices learn of it.
static const Table RECORDS = {"records",
                              .since = 3,
                              OF_PLAYER,
                              .columns =
                                  "player text, name text, version int, bytes int, data text",
                              .key = "player, name",
                              .indexes = LIST("player, version, bytes")};

static const Table RECORD_USAGE = {"record_usage", .since = 3, OF_PLAYER,
                                   .columns = "player text, bytes int", .key = "player"};

static int64_t get_version(Database *database, const char *player) {
    return NUMBER_OF(database, "SELECT version FROM progress WHERE player = $1", TEXT(player));
}

static void reply_stale(Request *request) {
    reply_error(request, 409, "stale-version",
                "the progress has changed: merge it, and send again");
}

static void reply_version(Request *request, int64_t version) {
    reply_json(request, 200, json_pack("{s:I}", "version", (json_int_t)version));
}

void progress_append_json(Database *database, const char *player, Text *text) {
    Row row =
        SELECT_ONE(database, "SELECT version, data FROM progress WHERE player = $1", TEXT(player));
    text_format(text, "{\"version\":%" PRId64 ",\"data\":%s}", row_number(row, "version"),
                row.found ? row_text(row, "data") : "null");
}

static void get_document(Database *database, Request *request) {
    Text text = {0};
    progress_append_json(database, request->caller.id.text, &text);
    reply_json_text(request, 200, &text);
}

typedef struct {
    int seen_version;
    Text document;
    const json_t *records; // in the request's body
} Upload;

static void free_upload(void *upload) {
    text_free(&((Upload *)upload)->document);
}

// Returns the body's `field`, or NULL after an error.
static json_t *parse_upload(Request *request, const char *field, json_type type) {
    Upload *upload = request->data;
    upload->seen_version = -1;
    if (!request_get_json(request) ||
        !body_has_only(request->json, FIELDS("version", field), &request->error) ||
        !body_number(request->json, "version", 0, INT32_MAX, &upload->seen_version,
                     &request->error))
        return NULL;
    json_t *value = json_object_get(request->json, field);
    if (upload->seen_version >= 0 && value && json_typeof(value) == type)
        return value;
    reply_error(request, 400, "bad-request", "the body needs a \"version\", and %s as its \"%s\"",
                type == JSON_ARRAY ? "an array" : "an object", field);
    return NULL;
}

static void parse_document(Request *request) {
    Upload *upload = request->data;
    json_t *data = parse_upload(request, "data", JSON_OBJECT);
    if (data)
        text_append_json(&upload->document, json_incref(data));
    if (upload->document.failed)
        REJECT(&request->error, "no-memory");
}

static void store_document(Database *database, Request *request) {
    const Upload *upload = request->data;
    const char *player = request->caller.id.text;
    const char *document = text_string(&upload->document);
    int64_t version = get_version(database, player);
    bool is_repeat =
        NUMBER_OF(database, "SELECT count(*) FROM progress WHERE player = $1 AND data = $2",
                  TEXT(player), TEXT(document));
    if (!is_repeat && upload->seen_version != version) {
        reply_stale(request);
    } else if (!is_repeat) {
        EXEC(database,
             "INSERT INTO progress (player, version, data) VALUES ($1, $2, $3)"
             " ON CONFLICT (player) DO UPDATE SET version = $2, data = $3",
             TEXT(player), NUMBER(++version), TEXT(document));
        player_touch(database, player);
    }
    reply_version(request, version);
}

static bool is_valid_record(const json_t *record) {
    size_t key_length = json_string_length(json_object_get(record, "key"));
    const json_t *data = json_object_get(record, "data");
    return json_object_size(record) == 2 && key_length > 0 && key_length <= MAX_KEY_BYTES &&
           (json_is_null(data) || json_string_length(data) > 0);
}

static void parse_records(Request *request) {
    Upload *upload = request->data;
    upload->records = parse_upload(request, "records", JSON_ARRAY);
    size_t count = json_array_size(upload->records);
    if (count > MAX_BATCH_RECORDS) {
        reply_error(request, 400, "bad-request", "\"records\" has %zu items; the limit is %d",
                    count, MAX_BATCH_RECORDS);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_valid_record(json_array_get(upload->records, i))) {
            reply_error(request, 400, "bad-request",
                        "record %zu needs only a \"key\" of 1 to %d bytes, and a non-empty string "
                        "or null as its \"data\"",
                        i, MAX_KEY_BYTES);
            return;
        }
    }
}

// Queues the write, and the change in the player's usage.
static void write_record(Database *database, const char *player, const json_t *record,
                         int64_t version) {
    const char *key = json_string_value(json_object_get(record, "key"));
    const json_t *value = json_object_get(record, "data");
    int64_t bytes = (int64_t)(RECORD_OVERHEAD_BYTES + strlen(key) + json_string_length(value));
    EXEC(database,
         "UPDATE record_usage SET bytes = bytes + $3 - coalesce("
         "(SELECT bytes FROM records WHERE player = $1 AND name = $2), 0) WHERE player = $1",
         TEXT(player), TEXT(key), NUMBER(bytes));
    EXEC(database,
         "INSERT INTO records (player, name, version, bytes, data) VALUES ($1, $2, $3, $4, $5)"
         " ON CONFLICT (player, name) DO UPDATE SET version = $3, bytes = $4, data = $5",
         TEXT(player), TEXT(key), NUMBER(version), NUMBER(bytes),
         TEXT(json_is_null(value) ? "" : json_string_value(value)));
}

static void store_records(Database *database, Request *request) {
    const Upload *upload = request->data;
    const char *player = request->caller.id.text;
    int64_t version = get_version(database, player);
    if (upload->seen_version != version) {
        reply_stale(request);
        return;
    }
    EXEC(database, "INSERT INTO record_usage (player, bytes) VALUES ($1, 0) ON CONFLICT DO NOTHING",
         TEXT(player));
    for (size_t i = 0; i < json_array_size(upload->records); i++)
        write_record(database, player, json_array_get(upload->records, i), ++version);
    EXEC(database,
         "INSERT INTO progress (player, version, data) VALUES ($1, $2, 'null')"
         " ON CONFLICT (player) DO UPDATE SET version = $2",
         TEXT(player), NUMBER(version));
    player_touch(database, player);
    if (NUMBER_OF(database, "SELECT bytes FROM record_usage WHERE player = $1", TEXT(player)) >
        MAX_PLAYER_BYTES)
        reply_error(request, 409, "too-many", "a player's records are limited to %d MiB",
                    MAX_PLAYER_BYTES >> 20);
    reply_version(request, version);
}

typedef struct {
    json_t *records;
    int64_t version;
    bool more;
} RecordPage;

static void free_page(void *page) {
    json_decref(((RecordPage *)page)->records);
}

// Finds the page's last version from the index alone, so that no data beyond it is read.
static void find_page_end(Database *database, const char *player, int64_t after, RecordPage *page) {
    Rows sizes = SELECT(database,
                        "SELECT version, bytes FROM records WHERE player = $1 AND version > $2"
                        " ORDER BY version LIMIT $3",
                        TEXT(player), NUMBER(after), NUMBER(MAX_PAGE_RECORDS + 1));
    int count = 0;
    for (int64_t bytes = 0;
         count < sizes.count && count < MAX_PAGE_RECORDS && bytes < MAX_PAGE_BYTES; count++)
        bytes += row_number(sizes.at[count], "bytes");
    if (count < sizes.count) {
        page->more = true;
        page->version = row_number(sizes.at[count - 1], "version");
    }
}

static void read_records(Database *database, Request *request) {
    RecordPage *page = request->data;
    const char *player = request->caller.id.text;
    QueryValue query = request_get_query(request, "after");
    char *end = NULL;
    int64_t after = strtoll(query.text, &end, 10);
    if (*end || after < 0) {
        reply_error(request, 400, "bad-request", "\"after\" must be a version: 0 or more");
        return;
    }
    page->version = get_version(database, player);
    find_page_end(database, player, after, page);
    Rows rows = SELECT(database,
                       "SELECT name, data FROM records WHERE player = $1 AND version > $2"
                       " AND version <= $3 ORDER BY version",
                       TEXT(player), NUMBER(after), NUMBER(page->version));
    page->records = json_array();
    for (int i = 0; i < rows.count; i++) {
        const char *data = row_text(rows.at[i], "data");
        json_t *record = json_pack("{s:s,s:o}", "key", row_text(rows.at[i], "name"), "data",
                                   *data ? json_string_nocheck(data) : json_null());
        if (json_array_append_new(page->records, record) != 0)
            REJECT(&request->error, "no-memory");
    }
}

static void reply_records(Request *request) {
    const RecordPage *page = request->data;
    reply_json(request, 200,
               json_pack("{s:I,s:O,s:b}", "version", (json_int_t)page->version, "records",
                         page->records, "more", page->more));
}

const Feature PLAYER_PROGRESS = {
    .records = {TABLES(&PROGRESS, &RECORDS, &RECORD_USAGE)},
    .routes = ROUTES({"GET /api/v1/me/progress", &ANY_PLAYER, {READ(get_document)}, .cost = 1},
                     {"POST /api/v1/me/progress",
                      &ANY_PLAYER,
                      {WORKER(parse_document), WRITE(store_document)},
                      DATA(Upload, free_upload),
                      .cost = 1,
                      .max_body = MAX_UPLOAD_BYTES},
                     {"GET /api/v1/me/records",
                      &ANY_PLAYER,
                      {READ(read_records), WORKER(reply_records)},
                      DATA(RecordPage, free_page),
                      .cost = 1},
                     {"POST /api/v1/me/records",
                      &ANY_PLAYER,
                      {WORKER(parse_records), WRITE(store_records)},
                      DATA(Upload, free_upload),
                      .cost = 1,
                      .max_body = MAX_UPLOAD_BYTES}),
};
