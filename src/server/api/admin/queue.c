#include "server/api/admin/queue.h"

#include "server/api/admin/search.h"
#include "server/api/moderation/moderation.h"

static const char *get_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

// Returns the element of `pages` for `path`, adding it if its entity exists.
static json_t *find_reported_page(Database *database, json_t *pages, const char *path) {
    for (size_t i = 0; i < json_array_size(pages); i++)
        if (strcmp(get_text(json_array_get(pages, i), "path"), path) == 0)
            return json_array_get(pages, i);
    const char *id = NULL;
    const Kind *kind = find_kind_of_page(database, path, &id);
    json_t *entity = kind ? describe_entity(database, kind, id) : NULL;
    if (!entity)
        return NULL;
    json_t *page = json_pack("{s:s,s:o,s:[]}", "path", path, "entity", entity, "reasons");
    return json_array_append_new(pages, page) == 0 ? page : NULL;
}

static json_t *list_reported_pages(Database *database) {
    json_t *pages = json_array();
    json_t *reports = reports_json(database);
    for (size_t i = 0; i < json_array_size(reports); i++) {
        json_t *report = json_array_get(reports, i);
        json_t *page = find_reported_page(database, pages, get_text(report, "path"));
        if (page)
            json_array_append(json_object_get(page, "reasons"), report);
        else
            reports_resolve(database, get_text(report, "path"));
    }
    json_decref(reports);
    return pages;
}

static json_t *list_pending_listings(Database *database) {
    json_t *listings = json_array();
    json_t *pending = listings_pending_json(database);
    for (size_t i = 0; i < json_array_size(pending); i++) {
        const json_t *listing = json_array_get(pending, i);
        const char *id = get_text(listing, "id");
        const Kind *kind = find_kind(database, get_text(listing, "kind"));
        json_t *entity = kind ? describe_entity(database, kind, id) : NULL;
        if (entity)
            json_array_append_new(listings, json_pack("{s:o,s:s}", "entity", entity, "content",
                                                      get_text(listing, "content")));
        else
            listing_withdraw(database, get_text(listing, "kind"), id);
    }
    json_decref(pending);
    return listings;
}

void get_queue(Database *database, Request *request) {
    reply_json(request, 200,
               json_pack("{s:o,s:o}", "reports", list_reported_pages(database), "listings",
                         list_pending_listings(database)));
}
