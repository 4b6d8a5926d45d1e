// Who is connected, and their seeks, open challenges and live games.
//
// Each query takes a `viewer`: the id of a restricted player, who sees only their own circles, or
// "" for everyone else, who sees no restricted player.
#include "platform/os/clock.h"
#include "server/api/players/circles.h"

enum { MIN_PEOPLE_TO_CACHE = 100, CACHE_MS = 2000 };

#define CONNECTED_PLAYERS                                                                          \
    "SELECT substr(entity, 8) FROM presence WHERE entity BETWEEN 'player:' AND 'player;'"
#define IS_VISIBLE(id) "(($1 = '' AND NOT " IS_RESTRICTED(id) ") OR " SHARE_CIRCLE("$1", id) ")"

static json_t *seeks_json(Database *database, const char *viewer) {
    json_t *seeks = json_array();
    // clang-format off
    Rows rows = SELECT(database,
                       "SELECT terms, count(*) AS seek_count FROM seeks WHERE bot = 0"
                       " AND " SEEK_IS_ACTIVE("$2") " AND " IS_VISIBLE("seeks.player")
                       " GROUP BY terms ORDER BY 2 DESC, 1 LIMIT 30",
                       TEXT(viewer), NUMBER(database->now.clock));
    // clang-format on
    for (int i = 0; i < rows.count; i++)
        json_array_append_new(
            seeks, with_game_options(json_pack("{s:I}", "count",
                                               (json_int_t)row_number(rows.at[i], "seek_count")),
                                     row_text(rows.at[i], "terms")));
    return seeks;
}

static json_t *open_challenges_json(Database *database, const char *viewer) {
    json_t *challenges = json_array();
    // clang-format off
    Rows rows = SELECT(database,
                       "SELECT " CHALLENGE_COLUMNS " FROM challenges"
                       " WHERE expires > $2 AND listed = 1 AND status = 0 AND " IS_VISIBLE("sender")
                       " AND (slow = 1 OR (" IS_ONLINE("sender")
                       " AND NOT " IS_IN_LIVE_GAME("sender") "))"
                       " ORDER BY slow, expires DESC LIMIT 30",
                       TEXT(viewer), NUMBER(database->now.clock));
    // clang-format on
    for (int i = 0; i < rows.count; i++)
        json_array_append_new(challenges, read_challenge_json(database, rows.at[i]));
    return challenges;
}

// Anyone can run a bot, so the oldest are listed first: the host's are created with the site.
static json_t *bots_json(Database *database) {
    json_t *bots = json_array();
    Rows rows =
        SELECT(database, "SELECT id FROM players WHERE bot = 1 AND id IN (" CONNECTED_PLAYERS ")"
                         " ORDER BY created LIMIT 12");
    for (int i = 0; i < rows.count; i++)
        json_array_append_new(bots, player_json(database, row_text(rows.at[i], "id")));
    return bots;
}

static json_t *live_games_json(Database *database, const char *viewer) {
    json_t *games = json_array();
    // clang-format off
    Rows rows = SELECT(database,
                       "SELECT room, terms, rules, player, opponent FROM playing g"
                       " WHERE side = 0 AND slow = 0 AND opponent <> ''"
                       " AND " IS_VISIBLE("g.player") " AND " IS_VISIBLE("g.opponent")
                       " ORDER BY since DESC LIMIT 10",
                       TEXT(viewer));
    // clang-format on
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_t *game = json_pack("{s:s}", "room", row_text(row, "room"));
        for (Side side = BLACK; side <= RED; side++)
            json_object_set_new(game, side_name(side),
                                get_card(database,
                                         row_text(row, side == BLACK ? "player" : "opponent"),
                                         (Rules)row_number(row, "rules")));
        json_array_append_new(games, with_game_options(game, row_text(row, "terms")));
    }
    return games;
}

static json_t *lobby_json(Database *database, const char *viewer) {
    json_int_t people =
        NUMBER_OF(database,
                  "SELECT count(*) FROM players p WHERE bot = 0 AND id IN (" CONNECTED_PLAYERS
                  " UNION SELECT player FROM playing WHERE slow = 0"
                  " UNION SELECT player FROM seeks WHERE expires > $2) AND " IS_VISIBLE("p.id"),
                  TEXT(viewer), NUMBER(database->now.clock));
    return json_pack(
        "{s:I,s:b,s:o,s:o,s:o,s:o}", "people", people, "restricted", *viewer != '\0', "seeks",
        seeks_json(database, viewer), "challenges", open_challenges_json(database, viewer), "bots",
        *viewer ? json_array() : bots_json(database), "games", live_games_json(database, viewer));
}

// Every connected player polls this, and it counts them all, so a busy site caches the reply.
static void get_lobby(Database *database, Request *request) {
    static json_t *cached;
    static int64_t cached_until_ms;
    if (player_is_restricted(database, request->caller.id.text)) {
        reply_json(request, 200, lobby_json(database, request->caller.id.text));
        return;
    }
    if (clock_steady_ms() >= cached_until_ms) {
        json_decref(cached);
        cached = lobby_json(database, "");
        bool is_busy = json_integer_value(json_object_get(cached, "people")) >= MIN_PEOPLE_TO_CACHE;
        cached_until_ms = is_busy && !database->failed ? clock_steady_ms() + CACHE_MS : 0;
    }
    reply_json(request, 200, json_incref(cached));
}

const Feature LOBBY = {.routes =
                           ROUTES({"GET /api/v1/lobby", &OPTIONAL_PLAYER, {READ(get_lobby)}})};
