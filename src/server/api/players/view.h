// Players as the HTTP API shows them, read from their rows. api/openapi.json describes each shape.
#pragma once

#include "domain/player/player.h"
#include "domain/player/rating.h"
#include "domain/room/code.h"
#include "domain/room/room.h"
#include "server/db/database.h"

// Ratings are stored as whole numbers of billionths.
#define RATING_UNIT 1e9

#define UNSEEN_ENDING_LIFETIME_MS (14LL * DAY_SECONDS * 1000)

// A device's token, or a code that gives a new device one. Only hashes are kept.
typedef enum { CREDENTIAL_DEVICE, CREDENTIAL_LINK, CREDENTIAL_RECOVERY } CredentialKind;

// Conditions for SQL. The clock is the service clock.
#define IS_ONLINE(id) "EXISTS (SELECT 1 FROM presence WHERE entity = 'player:' || " id ")"
#define IS_IN_LIVE_GAME(id) "EXISTS (SELECT 1 FROM playing WHERE player = " id " AND slow = 0)"
#define IS_SEAT_CONNECTED(room, seat)                                                              \
    "EXISTS (SELECT 1 FROM presence WHERE entity = " room " AND seat_0 * (1 - " seat               \
    ") + seat_1 * " seat " > 0)"
// A seek outlasts its stream by ten seconds, in which a tab can go from one page to another.
#define WAS_JUST_CONNECTED(id, clock)                                                              \
    "EXISTS (SELECT 1 FROM entities e WHERE e.id = 'player:' || " id " AND seen_0 > " clock        \
    " - 10000)"
#define SEEKER_IS_CONNECTED(clock)                                                                 \
    IS_ONLINE("seeks.player") " OR " WAS_JUST_CONNECTED("seeks.player", clock)
#define SEEK_IS_ACTIVE(clock) "(seeks.expires > " clock " OR " SEEKER_IS_CONNECTED(clock) ")"

// Column lists for the functions below that take a Row.
#define STANDING_COLUMNS "r.rating, r.deviation, r.volatility, r.games, r.rated_at, r.settled"
#define CARD_COLUMNS "p.id, p.nickname, p.picture, p.bot, p.level, " STANDING_COLUMNS
#define WITH_CARD(id, rules)                                                                       \
    " LEFT JOIN players p ON p.id = " id                                                           \
    " LEFT JOIN ratings r ON r.player = p.id AND r.rules = " rules
#define CHALLENGE_COLUMNS "id, sender, target, listed, terms, rules, side, status, room, expires"
#define RESULT_COLUMNS                                                                             \
    "g.ended, g.room, g.game, g.side, g.terms, g.result, g.reason, g.plies,"                       \
    " g.rating AS game_rating, g.change"

typedef struct {
    Rating rating; // its deviation has grown with the time since the last game
    int games;
    bool is_trusted; // see rating_trust.h
} Standing;

Standing read_standing(Row row, int64_t at);
Standing get_standing(Database *database, const char *id, Rules rules, int64_t at);

// A player in a list, with the rating for one rule set. JSON null for a deleted player.
json_t *card_in(const Database *database, Row row);
json_t *get_card(Database *database, const char *id, Rules rules);

json_t *read_challenge_json(Database *database, Row row);

// A finished game. Takes the reference to `opponent`.
json_t *read_result_json(Row row, json_t *opponent);

// Gives a row for each rule set in which player $1 has a rating, or one row with no rating.
// clang-format off
#define PLAYER_QUERY(columns, joins)                                                               \
    "SELECT " CARD_COLUMNS ", r.rules, p.created,"                                                 \
    " CASE WHEN " IS_ONLINE("p.id") " OR " IS_IN_LIVE_GAME("p.id") " THEN 1 ELSE 0 END AS online"  \
    columns " FROM players p LEFT JOIN ratings r ON r.player = p.id" joins " WHERE p.id = $1"
// clang-format on

// Adds a row of PLAYER_QUERY to `*player`, which starts as NULL.
void add_player_row(json_t **player, Row row);

// A player's public profile. NULL if there is no such player.
json_t *player_json(Database *database, const char *id);

// Adds the fields of the stored `game_options` to `object`, and returns it.
json_t *with_game_options(json_t *object, const char *game_options);

// Empty if there is no such player.
PlayerName nickname_of(Database *database, const char *id, const char *language);

// Gives the room's players their nicknames, for a game file.
void fill_nicknames(Database *database, Room *room, const char *language);

static inline json_t *text_or_null(const char *text) {
    return text && *text ? json_string(text) : json_null();
}

static inline json_t *number_if(bool known, int64_t number) {
    return known ? json_integer(number) : json_null();
}
