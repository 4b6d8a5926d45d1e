// A player as they see themselves: the reply of GET /api/v1/me, and the state on their stream.
#pragma once

#include "server/api/players/view.h"

// NULL if there is no such player.
json_t *me_json(Database *database, const char *id);

// The same in two phases, so that a batch of players shares one round trip to the database.
typedef struct {
    const char *id;
    json_t *me;
    json_t *games;
    bool has_challenges;
    bool has_endings;
    bool has_blocks;
} MeQuery;

// `query` and `id` must stay valid until me_query_finish.
void me_query_start(Database *database, MeQuery *query, const char *id);
json_t *me_query_finish(Database *database, MeQuery *query);
