// Finds entities of every kind for the host.
#pragma once

#include "server/http/router.h"

// Normalizes a typed id. Returns false if it cannot be one of this kind.
bool read_entity_id(const Kind *kind, const char *typed, char *id, size_t size);

// Returns {kind, id, title}, with `names` and `banned` for a player, or NULL if it does not exist.
json_t *describe_entity(Database *database, const Kind *kind, const char *id);

// Replies with the entities whose id, link, title or nickname matches the query's `q`.
void search_entities(Database *database, Request *request);
