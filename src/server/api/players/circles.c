#include "server/api/players/circles.h"

static const Table CIRCLE_MEMBERS = {"circles",
                                     .since = 3,
                                     OF_PLAYER,
                                     .columns = "circle text, player text, closed int",
                                     .key = "player, circle",
                                     .indexes = LIST("circle")};

void circle_set_member(Database *database, const char *circle, const char *player, bool closed) {
    EXEC(database,
         "INSERT INTO circles (circle, player, closed) VALUES ($1, $2, $3)"
         " ON CONFLICT (player, circle) DO UPDATE SET closed = $3",
         TEXT(circle), TEXT(player), NUMBER(closed));
}

void circle_remove_member(Database *database, const char *circle, const char *player) {
    EXEC(database, "DELETE FROM circles WHERE circle = $1 AND player = $2", TEXT(circle),
         TEXT(player));
}

void circle_delete(Database *database, const char *circle) {
    EXEC(database, "DELETE FROM circles WHERE circle = $1", TEXT(circle));
}

bool player_is_restricted(Database *database, const char *player) {
    return *player && NUMBER_OF(database, "SELECT 1 WHERE " IS_RESTRICTED("$1"), TEXT(player));
}

bool players_are_separated(Database *database, const char *first, const char *second) {
    return NUMBER_OF(database, "SELECT 1 WHERE " ARE_SEPARATED("$1", "$2"), TEXT(first),
                     TEXT(second));
}

const Feature CIRCLES = {.records = {TABLES(&CIRCLE_MEMBERS)}};
