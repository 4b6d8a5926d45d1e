// Rates each game in the transaction of its last event, and all games again in a rebuild. Deleting
// a room leaves the ratings unchanged until a rebuild.
#include "domain/player/rating_trust.h"
#include "server/api/players/players.h"
#include "server/api/rooms/rooms.h"

#include <math.h>

// These outlive their players, so that a rebuild can rate the games in the order that they were.
static const Table RATED_GAMES = {
    "rated_games",
    .since = 2,
    .columns = "rated_at int, room text, game int, rules int, black text, red text, result int",
    .key = "room, game",
    .indexes = LIST("rated_at, room, game"),
    .derived = true,
    .owner = &ROOM_KIND,
    .owner_column = "room"};

// A game is rated as of its end, unless one of its players has a game that was rated first and
// ended no earlier: in the same millisecond, or by another server's clock. No log holds that order.
static const Table OVERTAKEN_GAMES = {
    "overtaken_games",   .since = 2,          .columns = "room text, game int, rated_at int",
    .key = "room, game", .owner = &ROOM_KIND, .owner_column = "room"};

// `settled` is 1 if the player was trusted and not provisional after their last game.
static const Table RATINGS = {"ratings",
                              .since = 2,
                              OF_PLAYER,
                              .columns = "player text, rules int, rating int, deviation int,"
                                         " volatility int, games int, rated_at int, settled int",
                              .key = "player, rules",
                              .indexes = LIST("(rules, rating, rated_at) WHERE settled = 1"),
                              .derived = true};

static const Table RATING_DAYS = {"rating_days",
                                  .since = 2,
                                  OF_PLAYER,
                                  .columns =
                                      "player text, rules int, day int, rated_at int, rating int",
                                  .key = "player, rules, day",
                                  .derived = true};

static const Table RATING_TRUST = {
    "rating_trust",
    .since = 3,
    OF_PLAYER,
    .columns = "player text, rules int, day_count int, last_day int, opponents text",
    .key = "player, rules",
    .derived = true};

// Not derived: a game without a row was rated before the trust rules, and a rebuild must rate it
// as it was rated then.
static const Table RATED_GAME_LENGTHS = {
    "rated_game_lengths", .since = 3,          .columns = "room text, game int, plies int",
    .key = "room, game",  .owner = &ROOM_KIND, .owner_column = "room"};

// A row of rated_games.
typedef struct {
    int64_t rated_at;
    const char *room;
    int game;
    Rules rules;
    const char *players[2]; // by side
    Result result;
    int plies; // 0 for a game that was rated before schema 3, to which no trust rule applies
} RatedGameRow;

static bool read_rated_game(const Entity *entity, RatedGameRow *game) {
    const Room *room = entity->state;
    GameEnd end;
    bool ended = room_game_end(room, &end);
    *game =
        (RatedGameRow){room->events[room->seq - 1].at,    entity->id,           end.game,
                       (Rules)room->settings.start.rules, .result = end.result, .plies = end.plies};
    for (int seat = 0; seat < 2; seat++)
        game->players[room_side(room, seat)] = room->seats[seat].occupant.player.text;
    return ended && end.rated && *game->players[BLACK] && *game->players[RED];
}

static void derive_rated_game(Database *database, const Entity *entity, const char *event) {
    (void)event;
    RatedGameRow game;
    if (read_rated_game(entity, &game))
        EXEC(database,
             "INSERT INTO rated_games (rated_at, room, game, rules, black, red, result)"
             " VALUES (coalesce((SELECT rated_at FROM overtaken_games"
             " WHERE room = $2 AND game = $3), $1), $2, $3, $4, $5, $6, $7)",
             NUMBER(game.rated_at), TEXT(game.room), NUMBER(game.game), NUMBER(game.rules),
             TEXT(game.players[BLACK]), TEXT(game.players[RED]), NUMBER(game.result));
}

static void save_rating(Database *database, const RatedGameRow *game, Side side, Standing before,
                        Rating after, bool is_trusted) {
    SqlValue player = TEXT(game->players[side]);
    int64_t shown = llround(after.rating);
    EXEC(database,
         "INSERT INTO ratings (player, rules, rating, deviation, volatility, games, rated_at, "
         "settled)"
         " VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (player, rules)"
         " DO UPDATE SET rating = $3, deviation = $4, volatility = $5, games = $6, rated_at = $7,"
         " settled = $8",
         player, NUMBER(game->rules), NUMBER(llround(after.rating * RATING_UNIT)),
         NUMBER(llround(after.deviation * RATING_UNIT)),
         NUMBER(llround(after.volatility * RATING_UNIT)), NUMBER(before.games + 1),
         NUMBER(game->rated_at), NUMBER(is_trusted && !rating_is_provisional(after)));
    EXEC(database,
         "INSERT INTO rating_days (player, rules, day, rated_at, rating)"
         " VALUES ($1, $2, $3, $4, $5)"
         " ON CONFLICT (player, rules, day) DO UPDATE SET rated_at = $4, rating = $5",
         player, NUMBER(game->rules), NUMBER(game->rated_at / RATING_DAY_MS),
         NUMBER(game->rated_at), NUMBER(shown));
    EXEC(
        database,
        "UPDATE results SET rating = $4, change = $5 WHERE player = $1 AND room = $2 AND game = $3",
        player, TEXT(game->room), NUMBER(game->game), NUMBER(shown),
        NUMBER(shown - llround(before.rating.rating)));
}

// Records the game in the trust progress of `side`, and returns whether that is now complete.
static bool advance_trust(Database *database, const RatedGameRow *game, Side side) {
    SqlValue player = TEXT(game->players[side]);
    Row row = SELECT_ONE(database,
                         "SELECT day_count, last_day, opponents FROM rating_trust"
                         " WHERE player = $1 AND rules = $2",
                         player, NUMBER(game->rules));
    TrustProgress progress = {(int)row_number(row, "day_count"), row_number(row, "last_day")};
    if (row.found)
        (void)snprintf(progress.opponents, sizeof progress.opponents, "%s",
                       row_text(row, "opponents"));
    trust_add_game(&progress, game->players[opponent(side)], game->plies, game->rated_at);
    EXEC(database,
         "INSERT INTO rating_trust (player, rules, day_count, last_day, opponents)"
         " VALUES ($1, $2, $3, $4, $5) ON CONFLICT (player, rules)"
         " DO UPDATE SET day_count = $3, last_day = $4, opponents = $5",
         player, NUMBER(game->rules), NUMBER(progress.day_count), NUMBER(progress.last_day),
         TEXT(progress.opponents));
    return trust_is_earned(&progress);
}

static void rate_game(Database *database, const RatedGameRow *game) {
    Standing before[2];
    for (Side side = BLACK; side <= RED; side++)
        before[side] = get_standing(database, game->players[side], game->rules, game->rated_at);
    for (Side side = BLACK; side <= RED; side++) {
        Result result = game->result;
        RatedGame played = {before[opponent(side)].rating,
                            result == RESULT_DRAW ? 0.5 : result == win_for(side)};
        Rating after = rating_after(before[side].rating, &played, 1);
        if (game->plies)
            after = rating_cap_gain(before[side].rating, after, before[opponent(side)].is_trusted,
                                    game->plies);
        bool is_trusted =
            !game->plies || before[side].is_trusted || advance_trust(database, game, side);
        save_rating(database, game, side, before[side], after, is_trusted);
    }
}

static void rate_last_game(Database *database, RatedGameRow *game) {
    int64_t latest = NUMBER_OF(
        database, "SELECT max(rated_at) FROM ratings WHERE player IN ($1, $2) AND rules = $3",
        TEXT(game->players[BLACK]), TEXT(game->players[RED]), NUMBER(game->rules));
    if (latest >= game->rated_at) {
        game->rated_at = latest + 1;
        EXEC(database,
             "INSERT INTO overtaken_games (room, game, rated_at)"
             " VALUES ($1, $2, $3)",
             TEXT(game->room), NUMBER(game->game), NUMBER(game->rated_at));
        EXEC(database, "UPDATE rated_games SET rated_at = $3 WHERE room = $1 AND game = $2",
             TEXT(game->room), NUMBER(game->game), NUMBER(game->rated_at));
    }
    EXEC(database, "INSERT INTO rated_game_lengths (room, game, plies) VALUES ($1, $2, $3)",
         TEXT(game->room), NUMBER(game->game), NUMBER(game->plies));
    rate_game(database, game);
}

static void react_to_rated_game(Database *database, const Entity *entity, const char *event) {
    (void)event;
    RatedGameRow game;
    if (read_rated_game(entity, &game))
        rate_last_game(database, &game);
}

// Deleted players are rated too, since their opponents' ratings depend on theirs, and then dropped.
static void rate_all_games(Database *database) {
    RoomCode room = {""};
    int64_t rated_at = 0;
    int64_t game = 0;
    for (bool more = true; more;) {
        const struct Block *mark = database->blocks;
        Rows games = SELECT(database,
                            "SELECT rated_at, room, game, rules, black, red, result,"
                            " (SELECT plies FROM rated_game_lengths l WHERE l.room = g.room"
                            " AND l.game = g.game) AS plies FROM rated_games g"
                            " WHERE (rated_at, room, game) > ($1, $2, $3)"
                            " ORDER BY rated_at, room, game LIMIT 1000",
                            NUMBER(rated_at), TEXT(room.text), NUMBER(game));
        for (int i = 0; i < games.count; i++) {
            Row row = games.at[i];
            rated_at = row_number(row, "rated_at");
            game = row_number(row, "game");
            (void)snprintf(room.text, sizeof room.text, "%s", row_text(row, "room"));
            rate_game(database, &(RatedGameRow){rated_at,
                                                room.text,
                                                (int)game,
                                                (Rules)row_number(row, "rules"),
                                                {row_text(row, "black"), row_text(row, "red")},
                                                (Result)row_number(row, "result"),
                                                (int)row_number(row, "plies")});
        }
        more = games.count > 0;
        database_release(database, mark);
    }
    EXEC(database,
         "DELETE FROM ratings WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)");
    EXEC(database,
         "DELETE FROM rating_trust WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)");
    EXEC(database,
         "DELETE FROM rating_days WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)");
}

const Feature RATING = {
    .records = {TABLES(&RATED_GAMES, &OVERTAKEN_GAMES, &RATINGS, &RATING_DAYS, &RATING_TRUST,
                       &RATED_GAME_LENGTHS),
                .follows = &ROOM_KIND,
                .follower =
                    &(const Kind){.derive = derive_rated_game, .react = react_to_rated_game},
                .rebuilt = rate_all_games},
};
