// What the host reviews: typed text that asks to be listed, and reports of players and pages.
#pragma once

#include "server/entities/event_log.h"

#include <jansson.h>

// The values are stored.
typedef enum { LISTING_PENDING, LISTING_APPROVED, LISTING_REJECTED } ListingStatus;

// The SQL condition that every public list of typed text must have.
#define IS_APPROVED(kind, id)                                                                      \
    "EXISTS (SELECT 1 FROM listings WHERE listings.kind = " kind " AND listings.id = " id          \
    " AND listings.status = 1)"

// `content` is all the typed text that strangers would see. An approval holds for that exact text:
// changed content is pending again.
void listing_request(Database *database, const char *kind, const char *id, const char *content);
void listing_withdraw(Database *database, const char *kind, const char *id);

// LISTING_PENDING also if nothing was requested.
ListingStatus listing_get_status(Database *database, const char *kind, const char *id);

// Returns false if there is no such listing.
bool listing_set_status(Database *database, const char *kind, const char *id, ListingStatus status);

// [{"kind", "id", "content", "requestedAt"}], oldest first.
json_t *listings_pending_json(Database *database);

// Queues a report of the page at `path`. `reporter` is a player's id or "". Repeating a reporter's
// report only replaces its `detail`.
void report_add(Database *database, const char *path, const char *reason, const char *reporter,
                const char *detail);

// [{"path", "reason", "detail", "count", "createdAt", "updatedAt"}], most reported first.
json_t *reports_json(Database *database);

void reports_resolve(Database *database, const char *path);

// NULL if no feature has a kind of that name.
const Kind *find_kind(const Database *database, const char *name);

// The kind of the entity that the page at `path` shows, or NULL. Points `id` into `path`.
const Kind *find_kind_of_page(const Database *database, const char *path, const char **id);
