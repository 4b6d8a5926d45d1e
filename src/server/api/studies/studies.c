// Published studies. The text is bulky and replaced whole, so it is a plain row and no old version
// of it is kept. The log says only that the study exists, which is what `forget` looks for.
#include "domain/room/body.h"
#include "game/notation/notation.h"
#include "game/pdn/reader.h"
#include "platform/i18n/catalog.h"
#include "server/http/router.h"

#include <sodium.h>
#include <string.h>

enum {
    MAX_TITLE = 80,
    MAX_PDN_KILOBYTES = 256,
    MAX_GAMES = 256,
    MAX_STUDIES = 20000, // on the whole site, so at most 5 GB
    ID_BYTES = 8,
    COVER_PLIES = 8,
};

static const RateLimit PUBLISHING = {100, 300000, "too-many-studies",
                                     "this address has published too many studies; wait a while"};
static const RateLimit UPDATING = {200, 2000, "too-many-studies",
                                   "this address has changed too many studies; wait a moment"};

static bool apply_to_study(void *state, const char *event) {
    (void)state;
    return *event == '{';
}

static Decision decide_study(const void *state, const void *command, const CommandContext *now,
                             CommandResult *command_result) {
    (void)state;
    (void)now;
    if (!command)
        return DECISION_DONE;
    text_append(&command_result->event, "{\"type\":\"publish\"}");
    return DECISION_APPEND;
}

static const Kind STUDY_KIND = {
    .name = "study", .prefix = "s:", .size = 1, .apply = apply_to_study, .decide = decide_study};

// The token is its hash. The rules and the FEN are of the position that a link to it shows.
static const Table STUDY_TEXTS = {
    "studies",
    .since = 2,
    .columns = "id text, token text, title text, pdn text, games int, rules text, fen text,"
               " updated int",
    .key = "id",
    .indexes = LIST("token"),
    .owner = &STUDY_KIND,
    .owner_column = "id",
    .tombstone_column = "token"};

typedef struct {
    char text[2 * sizeof(TokenHash) + 1];
} OwnerText;

static OwnerText hash_owner_token(const char *token) {
    OwnerText owner;
    TokenHash hash = token_hash(token);
    sodium_bin2hex(owner.text, sizeof owner.text, hash.bytes, sizeof hash.bytes);
    return owner;
}

static const char *get_field(const Request *request, const char *key) {
    return json_string_value(json_object_get(request->json, key));
}

static bool set_field(Request *request, const char *key, json_t *value) {
    return json_object_set_new(request->json, key, value) == 0 ||
           reply_error(request, 503, "unavailable", "the server is out of memory");
}

static bool check_title(Request *request, const char *typed) {
    char title[8 * MAX_TITLE + 1];
    NameError error = line_read(typed, MAX_TITLE, title);
    if (error == NAME_TOO_LONG)
        return reply_error(request, 422, "bad-title", "a title takes at most %d characters",
                           MAX_TITLE);
    if (error)
        return reply_error(request, 422, "bad-title",
                           "a title may hold no line break, control or change of direction");
    return set_field(request, "title", json_string(title));
}

// A set position is shown as it is, since its first move may be a solution.
static bool set_cover(Request *request, const PdnRecord *record) {
    Rules rules = (Rules)record->start.rules;
    Position cover = record->start;
    Position usual = position_start(rules);
    Game game = {0};
    if (position_equal(&cover, &usual) && record_main_line(record, &game))
        cover = game.positions[game.plies < COVER_PLIES ? game.plies : COVER_PLIES];
    game_free(&game);
    return set_field(request, "rules", json_string(rule_set(rules)->name)) &&
           set_field(request, "fen", json_string(fen_write(&cover).text));
}

static bool check_games(Request *request, PdnReader *reader) {
    int count = 0;
    for (const PdnGame *game = NULL; (game = pdn_read(reader));) {
        if (++count > MAX_GAMES)
            return reply_error(request, 413, "study-too-large", "a study holds at most %d games",
                               MAX_GAMES);
        if (game->failed)
            return reply_error(request, 422, "bad-pdn", "game %d, line %d: %s", game->number,
                               game->error.line, english(&game->error.message).text);
        if (count == 1 && !set_cover(request, &game->record))
            return false;
    }
    if (pdn_reader_error(reader))
        return REJECT_BECAUSE(&request->error, "bad-pdn", pdn_reader_error(reader));
    return set_field(request, "games", json_integer(count));
}

// Adds what it finds to the body, for the write that follows.
static bool check_study(Request *request) {
    const char *title = "";
    const char *pdn = "";
    if (!body_text(request->json, "title", &title, &request->error) ||
        !body_text(request->json, "pdn", &pdn, &request->error) || !check_title(request, title))
        return false;
    Bytes unread = {pdn, strlen(pdn)};
    if (unread.size > MAX_PDN_KILOBYTES * 1024UL)
        return reply_error(request, 413, "study-too-large", "a study's PDN takes at most %d KB",
                           MAX_PDN_KILOBYTES);
    PdnReader *reader = pdn_reader_create(pdn_memory_source(&unread), RULES_AMERICAN);
    bool good = reader ? check_games(request, reader) : set_field(request, "games", NULL);
    pdn_reader_destroy(reader);
    return good;
}

static void check_new(Request *request) {
    uint8_t random[TOKEN_RANDOM_BYTES];
    randombytes_buf(random, sizeof random);
    Token token;
    if (request_get_json(request) &&
        body_has_only(request->json, FIELDS("title", "pdn", "token"), &request->error) &&
        body_token(request->json, token_from_bytes(random).text, &token, &request->error) &&
        check_study(request))
        set_field(request, "token", json_string(token.text));
}

static void check_change(Request *request) {
    if (request_get_json(request) &&
        body_has_only(request->json, FIELDS("title", "pdn"), &request->error))
        check_study(request);
}

static void store_text(Database *database, const Request *request, const char *id,
                       const char *token) {
    EXEC(database,
         "INSERT INTO studies (id, token, title, pdn, games, rules, fen, updated)"
         " VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (id) DO UPDATE"
         " SET title = $3, pdn = $4, games = $5, rules = $6, fen = $7, updated = $8",
         TEXT(id), TEXT(hash_owner_token(token).text), TEXT(get_field(request, "title")),
         TEXT(get_field(request, "pdn")),
         NUMBER(json_integer_value(json_object_get(request->json, "games"))),
         TEXT(get_field(request, "rules")), TEXT(get_field(request, "fen")),
         NUMBER(database->now.at));
}

// The id is random, so that the owner of a study that the host removed cannot revive its
// link.
static void publish_study(Database *database, Request *request) {
    const char *token = get_field(request, "token");
    if (!tombstone_check(database, hash_owner_token(token).text, &request->error))
        return;
    Rows known = SELECT(database, "SELECT id FROM studies WHERE token = $1",
                        TEXT(hash_owner_token(token).text));
    if (!known.count && NUMBER_OF(database, "SELECT count(*) FROM studies") >= MAX_STUDIES) {
        reply_error(request, 409, "studies-full", "this site holds its limit of %d studies",
                    MAX_STUDIES);
        return;
    }
    uint8_t random[ID_BYTES];
    char drawn[2 * ID_BYTES + 1];
    randombytes_buf(random, sizeof random);
    const char *id = known.count ? row_text(known.at[0], "id")
                                 : sodium_bin2hex(drawn, sizeof drawn, random, sizeof random);
    if (!known.count)
        entity_execute(database, &STUDY_KIND, id, "publish", &request->error);
    store_text(database, request, id, token);
    reply_json(request, 201, json_pack("{s:s,s:s}", "id", id, "token", token));
}

static bool reject_missing(Request *request) {
    return reply_error(request, 404, "no-study", "there is no study with that id");
}

static bool authorize_owner(Database *database, Request *request) {
    Rows owner =
        SELECT(database, "SELECT token FROM studies WHERE id = $1", TEXT(request->params[0]));
    if (!owner.count)
        return reject_missing(request);
    return (request->bearer &&
            strcmp(row_text(owner.at[0], "token"), hash_owner_token(request->bearer).text) == 0) ||
           reply_error(request, 401, "bad-token",
                       "only the token that published a study changes it");
}

static void update_study(Database *database, Request *request) {
    if (!authorize_owner(database, request))
        return;
    store_text(database, request, request->params[0], request->bearer);
    reply_json(request, 200, json_pack("{s:s}", "id", request->params[0]));
}

static void delete_study(Database *database, Request *request) {
    if (authorize_owner(database, request) &&
        entity_delete(database, &STUDY_KIND, request->params[0]))
        reply_json(request, 200, json_object());
}

static void get_study(Database *database, Request *request) {
    Rows found = SELECT(database, "SELECT title, pdn, updated FROM studies WHERE id = $1",
                        TEXT(request->params[0]));
    if (!found.count) {
        reject_missing(request);
        return;
    }
    Row row = found.at[0];
    reply_json(request, 200,
               json_pack("{s:s,s:s,s:s,s:I}", "id", request->params[0], "title",
                         row_text(row, "title"), "pdn", row_text(row, "pdn"), "updatedAt",
                         (json_int_t)row_number(row, "updated")));
}

static const ErrorMapping STUDY_ERRORS[] = {{"bad-pdn", 422, "the PDN cannot be read"}, {0}};

const Feature STUDIES = {
    .records = {KINDS(&STUDY_KIND), TABLES(&STUDY_TEXTS)},
    .errors = STUDY_ERRORS,
    .routes = ROUTES({"POST /api/v1/studies",
                      &ANYONE,
                      {WORKER(check_new), WRITE(publish_study)},
                      .rate_limit = &PUBLISHING,
                      .max_body = MAX_LARGE_BODY_BYTES},
                     {"POST /api/v1/studies/*",
                      &TOKEN_HOLDER,
                      {WORKER(check_change), WRITE(update_study)},
                      .rate_limit = &UPDATING,
                      .max_body = MAX_LARGE_BODY_BYTES},
                     {"DELETE /api/v1/studies/*", &TOKEN_HOLDER, {WRITE(delete_study)}},
                     {"GET /api/v1/studies/*", &ANYONE, {READ(get_study)}}),
};
