#include "server/api/players/view.h"

#include "platform/i18n/catalog.h"

#include <math.h>
#include <string.h>

#define SET(object, key, value) json_object_set_new(object, key, value)

Standing read_standing(Row row, int64_t at) {
    if (!row_number(row, "games"))
        return (Standing){FIRST_RATING};
    Rating rating = {(double)row_number(row, "rating") / RATING_UNIT,
                     (double)row_number(row, "deviation") / RATING_UNIT,
                     (double)row_number(row, "volatility") / RATING_UNIT};
    return (Standing){rating_aged(rating, at - row_number(row, "rated_at")),
                      (int)row_number(row, "games"), row_number(row, "settled")};
}

Standing get_standing(Database *database, const char *id, Rules rules, int64_t at) {
    Rows rows = SELECT(
        database, "SELECT " STANDING_COLUMNS " FROM ratings r WHERE player = $1 AND rules = $2",
        TEXT(id), NUMBER(rules));
    return read_standing(get_first_row(rows), at);
}

static PlayerName format_nickname(const char *language, int64_t nickname) {
    char trait[32];
    char animal[32];
    (void)snprintf(trait, sizeof trait, "nicknames.traits.%d", (int)(nickname / 10000));
    (void)snprintf(animal, sizeof animal, "nicknames.animals.%d", (int)(nickname / 100 % 100));
    Text text = {0};
    SAY(&text, language, "nicknames.name", WITH_WORD("trait", trait), WITH_WORD("animal", animal),
        WITH_NUMBER("number", nickname % 100));
    PlayerName name;
    (void)snprintf(name.text, sizeof name.text, "%s", text_string(&text));
    text_free(&text);
    return name;
}

PlayerName nickname_of(Database *database, const char *id, const char *language) {
    int64_t nickname =
        *id ? NUMBER_OF(database, "SELECT nickname FROM players WHERE id = $1", TEXT(id)) : 0;
    return nickname ? format_nickname(language, nickname) : (PlayerName){0};
}

void fill_nicknames(Database *database, Room *room, const char *language) {
    for (Seat *seat = room->seats; seat < room->seats + 2; seat++)
        if (!*seat->occupant.name.text)
            seat->occupant.name = nickname_of(database, seat->occupant.player.text, language);
}

static json_t *read_identity_json(Row row) {
    json_t *names = json_object();
    for (const Catalog *each = CATALOGS; each->language; each++)
        if (strcmp(each->area, "nicknames.") == 0)
            SET(names, each->language,
                json_string(format_nickname(each->language, row_number(row, "nickname")).text));
    return json_pack("{s:s,s:O,s:o,s:I,s:b,s:o}", "id", row_text(row, "id"), "name",
                     json_object_get(names, "en"), "names", names, "picture",
                     (json_int_t)row_number(row, "picture"), "bot", (int)row_number(row, "bot"),
                     "level", number_if(row_number(row, "level"), row_number(row, "level")));
}

static json_t *with_standing(json_t *object, Standing standing) {
    SET(object, "rating", json_integer(llround(standing.rating.rating)));
    SET(object, "deviation", json_integer(llround(standing.rating.deviation)));
    SET(object, "games", json_integer(standing.games));
    SET(object, "provisional", json_boolean(rating_is_provisional(standing.rating)));
    return object;
}

json_t *card_in(const Database *database, Row row) {
    if (!row_text(row, "id"))
        return json_null();
    return with_standing(read_identity_json(row), read_standing(row, database->now.at));
}

json_t *get_card(Database *database, const char *id, Rules rules) {
    if (!*id)
        return json_null();
    Rows rows = SELECT(database,
                       "SELECT " CARD_COLUMNS " FROM players p"
                       " LEFT JOIN ratings r ON r.player = p.id AND r.rules = $2 WHERE p.id = $1",
                       TEXT(id), NUMBER(rules));
    return rows.count ? card_in(database, rows.at[0]) : json_null();
}

json_t *with_game_options(json_t *object, const char *game_options) {
    json_object_update_new(object, json_loads(game_options, 0, NULL));
    return object;
}

json_t *read_challenge_json(Database *database, Row row) {
    static const char *const statuses[] = {"waiting", "accepted", "declined"};
    Rules rules = (Rules)row_number(row, "rules");
    json_t *challenge = json_pack(
        "{s:s,s:b,s:s,s:s,s:o,s:I}", "id", row_text(row, "id"), "open",
        (int)row_number(row, "listed"), "side", side_choice_name((int)row_number(row, "side")),
        "status", statuses[row_number(row, "status")], "room", text_or_null(row_text(row, "room")),
        "expiresIn", (json_int_t)(row_number(row, "expires") - database->now.clock));
    SET(challenge, "from", get_card(database, row_text(row, "sender"), rules));
    SET(challenge, "to", get_card(database, row_text(row, "target"), rules));
    return with_game_options(challenge, row_text(row, "terms"));
}

json_t *read_result_json(Row row, json_t *opponent) {
    bool rated = row_number(row, "game_rating");
    return with_game_options(
        json_pack("{s:I,s:s,s:i,s:s,s:s,s:s,s:i,s:o,s:o,s:o}", "endedAt",
                  (json_int_t)row_number(row, "ended"), "room", row_text(row, "room"), "game",
                  (int)row_number(row, "game"), "side", side_name((Side)row_number(row, "side")),
                  "result", row_text(row, "result"), "reason", row_text(row, "reason"), "plies",
                  (int)row_number(row, "plies"), "rating",
                  number_if(rated, row_number(row, "game_rating")), "change",
                  number_if(rated, row_number(row, "change")), "opponent", opponent),
        row_text(row, "terms"));
}

void add_player_row(json_t **player, Row row) {
    const Database *database = row.database;
    if (!*player) {
        json_t *ratings = json_object();
        for (Rules rules = 0; rules < RULES_COUNT; rules++)
            SET(ratings, rule_set(rules)->name,
                with_standing(json_object(), (Standing){FIRST_RATING}));
        *player = read_identity_json(row);
        SET(*player, "createdAt", json_integer(row_number(row, "created")));
        SET(*player, "online", json_boolean(row_number(row, "online")));
        SET(*player, "ratings", ratings);
    }
    SET(json_object_get(*player, "ratings"), rule_set((Rules)row_number(row, "rules"))->name,
        with_standing(json_object(), read_standing(row, database->now.at)));
}

json_t *player_json(Database *database, const char *id) {
    json_t *player = NULL;
    Rows rows = SELECT(database, PLAYER_QUERY("", ""), TEXT(id));
    for (int i = 0; i < rows.count; i++)
        add_player_row(&player, rows.at[i]);
    return player;
}
