#include "server/api/players/me.h"

#include "domain/matchmaking/eligibility.h"

#define SET(object, key, value) json_object_set_new(object, key, value)

static json_t *own_challenges_json(Database *database, const char *id) {
    json_t *challenges = json_array();
    Rows rows = SELECT(database,
                       "SELECT " CHALLENGE_COLUMNS " FROM challenges"
                       " WHERE (sender = $1 OR (target = $1 AND status = 0)) AND expires > $2"
                       " ORDER BY status, expires LIMIT 50",
                       TEXT(id), NUMBER(database->now.clock));
    for (int i = 0; i < rows.count; i++)
        json_array_append_new(challenges, read_challenge_json(database, rows.at[i]));
    return challenges;
}

static json_t *blocked_players_json(Database *database, const char *id) {
    json_t *cards = json_array();
    Rows rows =
        SELECT(database,
               "SELECT " CARD_COLUMNS
               " FROM blocks b" WITH_CARD("b.other", "0") " WHERE b.player = $1 ORDER BY b.other",
               TEXT(id));
    for (int i = 0; i < rows.count; i++)
        json_array_append_new(cards, card_in(database, rows.at[i]));
    return cards;
}

static json_t *unseen_endings_json(Database *database, const char *id) {
    json_t *games = json_array();
    Rows rows = SELECT(
        database,
        "SELECT " CARD_COLUMNS ", g.room, g.terms, g.outcome, g.rematch"
        " FROM unseen_endings g" WITH_CARD(
            "g.opponent",
            "g.rules") " WHERE g.player = $1 AND g.updated > $2 ORDER BY g.updated DESC LIMIT 20",
        TEXT(id), NUMBER(database->now.at - UNSEEN_ENDING_LIFETIME_MS));
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_t *game = json_pack(
            "{s:s,s:s,s:b,s:o}", "room", row_text(row, "room"), "outcome", row_text(row, "outcome"),
            "rematch", (int)row_number(row, "rematch"), "opponent", card_in(database, row));
        json_array_append_new(games, with_game_options(game, row_text(row, "terms")));
    }
    return games;
}

static json_t *seek_alert_json(Row row, int64_t now) {
    int64_t expires = row_number(row, "alert_expires");
    int64_t notified = row_number(row, "alert_notified");
    if (expires <= now)
        return json_null();
    json_t *seek = now - notified < ALERT_VISIBLE_MS
                       ? with_game_options(json_pack("{s:I}", "at", (json_int_t)notified),
                                           row_text(row, "alert_terms"))
                       : json_null();
    return json_pack("{s:s,s:I,s:o}", "rules",
                     rule_set((Rules)row_number(row, "alert_rules"))->name, "expiresIn",
                     (json_int_t)(expires - now), "seek", seek);
}

static json_t *seek_json(Row row) {
    if (!row_text(row, "terms"))
        return json_null();
    return with_game_options(json_pack("{s:I}", "since", (json_int_t)row_number(row, "since")),
                             row_text(row, "terms"));
}

static void on_player_row(void *context, Row row) {
    MeQuery *query = context;
    bool is_first = !query->me;
    add_player_row(&query->me, row);
    if (!is_first)
        return;
    int64_t now = row.database->now.at;
    int64_t wait_ms = row_number(row, "wait_until") - now;
    SET(query->me, "seek", seek_json(row));
    SET(query->me, "alert", seek_alert_json(row, now));
    SET(query->me, "waitIn", number_if(wait_ms > 0, wait_ms));
    SET(query->me, "progress", json_integer(row_number(row, "progress_version")));
    SET(query->me, "recovery", json_boolean(row_number(row, "has_recovery")));
    SET(query->me, "push", json_boolean(row_number(row, "has_push")));
    query->has_challenges = row_number(row, "has_sent") || row_number(row, "has_received");
    query->has_endings = row_number(row, "has_endings");
    query->has_blocks = row_number(row, "has_blocks");
}

static void on_game_row(void *games, Row row) {
    json_t *game =
        json_pack("{s:s,s:s,s:o,s:o}", "room", row_text(row, "room"), "side",
                  side_name((Side)row_number(row, "side")), "opponent", card_in(row.database, row),
                  "yourTurn",
                  row_number(row, "slow") ? json_boolean(row_number(row, "to_move")) : json_null());
    json_array_append_new(games, with_game_options(game, row_text(row, "terms")));
}

// The first query also learns which of the rarer lists are empty, and need no query of their own.
void me_query_start(Database *database, MeQuery *query, const char *id) {
    *query = (MeQuery){id, .games = json_array()};
    // clang-format off
    RUN(database,
        PLAYER_QUERY(
            ", seeks.terms, seeks.since, a.rules AS alert_rules, a.expires AS alert_expires,"
            " a.terms AS alert_terms, a.notified AS alert_notified,"
            " (SELECT 1 FROM challenges WHERE sender = $1 LIMIT 1) AS has_sent,"
            " (SELECT 1 FROM challenges WHERE target = $1 LIMIT 1) AS has_received,"
            " (SELECT 1 FROM blocks WHERE player = $1 LIMIT 1) AS has_blocks,"
            " (SELECT 1 FROM unseen_endings WHERE player = $1 LIMIT 1) AS has_endings,"
            " (SELECT 1 FROM pushes WHERE player = $1 LIMIT 1) AS has_push,"
            " (SELECT 1 FROM credentials WHERE player = $1 AND kind = $3 LIMIT 1) AS has_recovery,"
            " (SELECT wait_until FROM strikes WHERE player = $1) AS wait_until,"
            " (SELECT version FROM progress WHERE player = $1) AS progress_version",
            " LEFT JOIN seek_alerts a ON a.player = p.id"
            " LEFT JOIN seeks ON seeks.player = p.id AND " SEEK_IS_ACTIVE("$2")),
        {TEXT(id), NUMBER(database->now.clock), NUMBER(CREDENTIAL_RECOVERY)}, on_player_row, query);
    RUN(database,
        "SELECT " CARD_COLUMNS ", g.room, g.side, g.terms, g.slow, g.to_move"
        " FROM playing g" WITH_CARD("g.opponent", "g.rules")
        " WHERE g.player = $1 ORDER BY g.slow, g.to_move DESC, g.since LIMIT 100",
        {TEXT(id)}, on_game_row, query->games);
    // clang-format on
}

json_t *me_query_finish(Database *database, MeQuery *query) {
    database_flush(database);
    json_t *me = query->me;
    const char *id = query->id;
    SET(me, "playing", query->games);
    SET(me, "challenges", query->has_challenges ? own_challenges_json(database, id) : json_array());
    SET(me, "ended", query->has_endings ? unseen_endings_json(database, id) : json_array());
    SET(me, "blocked", query->has_blocks ? blocked_players_json(database, id) : json_array());
    return me;
}

json_t *me_json(Database *database, const char *id) {
    MeQuery query;
    me_query_start(database, &query, id);
    return me_query_finish(database, &query);
}
