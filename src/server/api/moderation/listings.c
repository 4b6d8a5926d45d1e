#include "server/api/moderation/moderation.h"
#include "server/http/router.h"

enum { MAX_PENDING_SHOWN = 200 };

static const Table LISTING_ROWS = {
    "listings", .since = 3,
    .columns = "kind text, id text, content text, status int, requested int", .key = "kind, id",
    .indexes = LIST("status, requested")};

void listing_request(Database *database, const char *kind, const char *id, const char *content) {
    EXEC(database,
         "INSERT INTO listings (kind, id, content, status, requested) VALUES ($1, $2, $3, $4, $5)"
         " ON CONFLICT (kind, id) DO UPDATE SET content = $3, status = $4, requested = $5"
         " WHERE listings.content <> $3",
         TEXT(kind), TEXT(id), TEXT(content), NUMBER(LISTING_PENDING), NUMBER(database->now.at));
}

void listing_withdraw(Database *database, const char *kind, const char *id) {
    EXEC(database, "DELETE FROM listings WHERE kind = $1 AND id = $2", TEXT(kind), TEXT(id));
}

ListingStatus listing_get_status(Database *database, const char *kind, const char *id) {
    return (ListingStatus)NUMBER_OF(
        database, "SELECT status FROM listings WHERE kind = $1 AND id = $2", TEXT(kind), TEXT(id));
}

bool listing_set_status(Database *database, const char *kind, const char *id,
                        ListingStatus status) {
    return CHANGED(database, "UPDATE listings SET status = $3 WHERE kind = $1 AND id = $2",
                   TEXT(kind), TEXT(id), NUMBER(status));
}

json_t *listings_pending_json(Database *database) {
    json_t *listings = json_array();
    Rows rows = SELECT(database,
                       "SELECT kind, id, content, requested FROM listings WHERE status = $1"
                       " ORDER BY requested LIMIT $2",
                       NUMBER(LISTING_PENDING), NUMBER(MAX_PENDING_SHOWN));
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_array_append_new(listings,
                              json_pack("{s:s,s:s,s:s,s:I}", "kind", row_text(row, "kind"), "id",
                                        row_text(row, "id"), "content", row_text(row, "content"),
                                        "requestedAt", (json_int_t)row_number(row, "requested")));
    }
    return listings;
}

const Feature LISTINGS = {.records = {TABLES(&LISTING_ROWS)}};
