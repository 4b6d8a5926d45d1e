// The routes of challenges. domain/matchmaking/challenge.h makes the decisions.
#include "server/api/players/matches.h"

#include <string.h>

enum { CHALLENGE_ID_LENGTH = 12 };

static const Table CHALLENGES = {
    "challenges", .since = 2,
    .columns = "id text, sender text, target text, listed int, terms text, rules int, side int,"
               " status int, room text, expires int, slow int",
    .key = "id", .indexes = LIST("sender", "target", "expires")};

static const RateLimit NEW_CHALLENGES = {300, 1000, "too-many-challenges",
                                         "too many challenges from this address"};

// Replies 404 if the row is not found.
static Row find_challenge(Database *database, Request *request, const char *text) {
    char id[CHALLENGE_ID_LENGTH + 1];
    Rows rows = {0};
    if (letters_read(text, strlen(text), id, CHALLENGE_ID_LENGTH))
        rows = SELECT(database,
                      "SELECT " CHALLENGE_COLUMNS " FROM challenges WHERE id = $1 AND expires > $2",
                      TEXT(id), NUMBER(database->now.clock));
    if (!rows.count)
        reply_error(request, 404, "no-challenge", "that challenge has expired or been withdrawn");
    return get_first_row(rows);
}

static void reply_challenge(Database *database, Request *request, int status, const char *id) {
    Row challenge = find_challenge(database, request, id);
    if (challenge.found)
        reply_json(request, status, read_challenge_json(database, challenge));
}

static void get_challenge(Database *database, Request *request) {
    reply_challenge(database, request, 200, request->params[0]);
}

static Challenge read_challenge(Row row) {
    return (Challenge){to_player_id(row_text(row, "sender")),
                       to_player_id(row_text(row, "target")),
                       row_number(row, "listed"),
                       game_options_parse(row_text(row, "terms")),
                       (SideChoice)row_number(row, "side"),
                       (ChallengeStatus)row_number(row, "status"),
                       row_number(row, "expires")};
}

static void notify_players(Database *database, const Challenge *challenge) {
    player_touch(database, challenge->sender.text);
    player_touch(database, challenge->target.text);
}

static void store_challenge(Database *database, const char *id, const Challenge *challenge,
                            const char *room) {
    GameOptions game_options = challenge->game_options;
    EXEC(database,
         "INSERT INTO challenges"
         " (id, sender, target, listed, terms, rules, side, status, room, expires, slow)"
         " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)"
         " ON CONFLICT (id) DO UPDATE SET target = $3, status = $8, room = $9, expires = $10",
         TEXT(id), TEXT(challenge->sender.text), TEXT(challenge->target.text),
         NUMBER(challenge->listed), TEXT(game_options_write(game_options).text),
         NUMBER(game_options.rules), NUMBER(challenge->side), NUMBER(challenge->status), TEXT(room),
         NUMBER(challenge->expires), NUMBER(is_correspondence(game_options)));
    notify_players(database, challenge);
}

static void post_challenge(Database *database, Request *request) {
    Challenge challenge = {request->caller.id};
    const char *target = NULL;
    if (!request_get_json(request) ||
        !challenge_read(request->json, &challenge, &target, &request->error) ||
        (target && !find_player(database, request, target, &challenge.target)))
        return;
    EXEC(database, "DELETE FROM challenges WHERE expires <= $1", NUMBER(database->now.clock));
    Rows rows = SELECT(database,
                       "SELECT " CHALLENGE_COLUMNS
                       " FROM challenges WHERE sender = $1 AND status = 0 LIMIT $2",
                       TEXT(challenge.sender.text), NUMBER(MAX_WAITING_CHALLENGES));
    Challenge waiting[MAX_WAITING_CHALLENGES];
    for (int i = 0; i < rows.count; i++)
        waiting[i] = read_challenge(rows.at[i]);
    Opponents opponents = load_opponents(database, challenge.sender.text, challenge.target.text);
    int duplicate_index = 0;
    Decision decision = challenge_decide_create(&challenge, &opponents, waiting, rows.count,
                                                &database->now, &duplicate_index, &request->error);
    if (decision == DECISION_APPEND) {
        char id[CHALLENGE_ID_LENGTH + 1];
        draw_code(id, sizeof id);
        store_challenge(database, id, &challenge, "");
        reply_challenge(database, request, 201, id);
    } else if (decision == DECISION_DONE) {
        reply_json(request, 201, read_challenge_json(database, rows.at[duplicate_index]));
    } else {
        add_retry_header(database, request, &opponents.caller);
    }
}

static void accept_challenge(Database *database, Request *request) {
    Row row = find_challenge(database, request, request->params[0]);
    if (!row.found)
        return;
    Challenge challenge = read_challenge(row);
    Opponents opponents = load_opponents(database, request->caller.id.text, challenge.sender.text);
    if (challenge_decide_accept(&challenge, &opponents, &database->now, &request->error) ==
        DECISION_APPEND) {
        RoomCode room = start_game(database, challenge.game_options, challenge.sender.text,
                                   challenge.target.text, challenge.side);
        store_challenge(database, row_text(row, "id"), &challenge, room.text);
    }
    reply_challenge(database, request, 200, request->params[0]);
}

static void delete_challenge(Database *database, Request *request) {
    Row row = find_challenge(database, request, request->params[0]);
    if (!row.found)
        return;
    Challenge challenge = read_challenge(row);
    Decision decision =
        challenge_decide_delete(&challenge, &request->caller.id, &database->now, &request->error);
    if (decision == DECISION_APPEND) {
        store_challenge(database, row_text(row, "id"), &challenge, "");
    } else if (decision == DECISION_EXPIRED) {
        EXEC(database, "DELETE FROM challenges WHERE id = $1", row_value(row, "id"));
        notify_players(database, &challenge);
    }
    reply_json(request, 200, json_object());
}

const Feature CHALLENGING = {
    .records = {TABLES(&CHALLENGES)},
    .routes = ROUTES({"POST /api/v1/challenges",
                      &ANY_PLAYER,
                      {WRITE(post_challenge)},
                      .rate_limit = &NEW_CHALLENGES},
                     {"GET /api/v1/challenges/*", &ANYONE, {READ(get_challenge)}},
                     {"POST /api/v1/challenges/*/accept", &ANY_PLAYER, {WRITE(accept_challenge)}},
                     {"DELETE /api/v1/challenges/*", &ANY_PLAYER, {WRITE(delete_challenge)}}),
};
