// Creating a player, its devices and sign-in codes, its blocks, and exporting or deleting it.
#include "server/api/players/accounts.h"

#include "engine/search/levels.h"
#include "server/api/players/history.h"
#include "server/api/players/progress.h"

#include <sodium.h>
#include <string.h>

enum {
    MAX_DEVICES = 20, // one more signs out the oldest
    MAX_BLOCKS = 200,
    LINK_MS = 10 * 60 * 1000,
    LINK_LETTERS = 12,     // 56 bits, for ten minutes
    RECOVERY_LETTERS = 20, // 94 bits
    LETTERS_A_GROUP = 4,
};

// The note is a device's label, the hash of the device that used a link, or "made:" and the hash of
// the device that made a recovery code.
static const Table CREDENTIALS = {"credentials",
                                  .since = 2,
                                  OF_PLAYER,
                                  .columns =
                                      "hash text, player text, kind int, note text, created int",
                                  .key = "hash",
                                  .tombstone_column = "hash",
                                  .indexes = LIST("player, kind")};

static const Table BLOCKS = {"blocks",
                             .since = 2,
                             OF_PLAYER,
                             .columns = "player text, other text",
                             .key = "player, other",
                             .indexes = LIST("other")};

static const RateLimit NEW_PLAYERS = {200, 10000, "too-many-players",
                                      "too many new players from this address"};
static const RateLimit CHANGES = {600, 200, "too-many-requests",
                                  "too many changes to players from this address"};
static const RateLimit SIGN_INS = {600, 200, "too-many-requests",
                                   "too many sign-ins from this address"};
static const RateLimit EXPORTS = {200, 2000, "too-many-requests",
                                  "too many exports from this address"};

static bool execute_command(Database *database, Request *request, const char *player,
                            ProfileRequest command) {
    randombytes_buf(&command.random, sizeof command.random);
    return entity_execute(database, &PLAYER_KIND, player, &command, &request->error);
}

typedef struct {
    Token token;
    PlayerName label;
    Caller owner; // so far
} Device;

static bool read_device(Database *database, Request *request, const char *const *fields,
                        Device *device) {
    uint8_t random[TOKEN_RANDOM_BYTES];
    randombytes_buf(random, sizeof random);
    json_t *body = request_get_json(request);
    if (!body || !body_has_only(body, fields, &request->error) ||
        !body_token(body, token_from_bytes(random).text, &device->token, &request->error) ||
        !body_name(body, "device", &device->label, &request->error))
        return false;
    device->owner = caller_of(database, device->token.text);
    return true;
}

void add_credential(Database *database, HashText hash, const char *player, CredentialKind kind,
                    const char *note) {
    EXEC(database,
         "INSERT INTO credentials (hash, player, kind, note, created)"
         " VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
         TEXT(hash.text), TEXT(player), NUMBER(kind), TEXT(note), NUMBER(database->now.at));
}

static void reply_signed_in(Database *database, Request *request, int status,
                            const Device *device) {
    json_t *player = player_json(database, device->owner.id.text);
    json_object_set_new(player, "token", json_string(device->token.text));
    reply_json(request, status, player);
}

static void create_player(Database *database, Request *request) {
    Device device;
    ProfileRequest command = {PROFILE_CREATE};
    if (!read_device(database, request, FIELDS("token", "device", "bot", "level"), &device) ||
        !body_flag(request->json, "bot", &command.bot, &request->error) ||
        !body_number(request->json, "level", 1, LEVEL_COUNT, &command.level, &request->error))
        return;
    Caller *owner = &device.owner;
    if (!*owner->id.text) {
        if (!tombstone_check(database, owner->device.text, &request->error))
            return;
        draw_code(owner->id.text, sizeof owner->id.text);
        execute_command(database, request, owner->id.text, command);
        add_credential(database, owner->device, owner->id.text, CREDENTIAL_DEVICE,
                       device.label.text);
    }
    reply_signed_in(database, request, 201, &device);
}

// Oldest first. A device's id is the start of its hash. Schema 2 did not record who made a recovery
// code, so such a code counts as made by every device that existed by then.
static Rows list_devices(Database *database, const Caller *caller) {
    return SELECT(database,
                  "SELECT substr(d.hash, 1, 12) AS id, d.note AS note, d.created AS created,"
                  " (SELECT count(*) FROM credentials c WHERE c.player = $1 AND c.kind = $3"
                  "  AND (c.note = 'made:' || d.hash"
                  "   OR (c.note NOT LIKE 'made:%' AND d.created <= c.created))) AS made_recovery"
                  " FROM credentials d WHERE d.player = $1 AND d.kind = $2"
                  " ORDER BY d.created, d.hash",
                  TEXT(caller->id.text), NUMBER(CREDENTIAL_DEVICE), NUMBER(CREDENTIAL_RECOVERY));
}

static void delete_codes(Database *database, const char *player, CredentialKind kind) {
    EXEC(database, "DELETE FROM credentials WHERE player = $1 AND kind = $2", TEXT(player),
         NUMBER(kind));
}

// The codes that the device made end with it. The last device leaves its recovery code, which is
// then the only way to sign in.
static void remove_device(Database *database, Request *request, const Caller *caller,
                          const char *id) {
    const char *player = caller->id.text;
    Rows devices = list_devices(database, caller);
    for (int i = 0; i < devices.count; i++) {
        if (strcmp(row_text(devices.at[i], "id"), id) != 0)
            continue;
        EXEC(database,
             "DELETE FROM credentials WHERE player = $1 AND kind = $2 AND substr(hash, 1, 12) = $3",
             TEXT(player), NUMBER(CREDENTIAL_DEVICE), TEXT(id));
        EXEC(database, "DELETE FROM pushes WHERE player = $1 AND substr(device, 1, 12) = $2",
             TEXT(player), TEXT(id));
        delete_codes(database, player, CREDENTIAL_LINK);
        if (devices.count > 1 && row_number(devices.at[i], "made_recovery"))
            delete_codes(database, player, CREDENTIAL_RECOVERY);
        execute_command(database, request, player, (ProfileRequest){PROFILE_SIGN_OUT});
    }
}

void sign_out_all_devices(Database *database, Request *request, const char *player) {
    EXEC(database, "DELETE FROM credentials WHERE player = $1", TEXT(player));
    EXEC(database, "DELETE FROM pushes WHERE player = $1", TEXT(player));
    execute_command(database, request, player, (ProfileRequest){PROFILE_SIGN_OUT});
}

static json_t *devices_json(Database *database, const Caller *caller) {
    json_t *devices = json_array();
    Rows rows = list_devices(database, caller);
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_array_append_new(devices,
                              json_pack("{s:s,s:o,s:I,s:b,s:b}", "id", row_text(row, "id"),
                                        "device", text_or_null(row_text(row, "note")), "createdAt",
                                        (json_int_t)row_number(row, "created"), "current",
                                        strstr(caller->device.text, row_text(row, "id")) != NULL,
                                        "madeRecovery", row_number(row, "made_recovery") != 0));
    }
    return devices;
}

static void get_devices(Database *database, Request *request) {
    reply_json(request, 200,
               json_pack("{s:o}", "devices", devices_json(database, &request->caller)));
}

static void sign_out(Database *database, Request *request) {
    remove_device(database, request, &request->caller, request->params[0]);
    reply_json(request, 200,
               json_pack("{s:o}", "devices", devices_json(database, &request->caller)));
}

// Fills `letters` with a random code of `length` letters, and returns it in groups.
static json_t *draw_grouped_code(char *letters, size_t length) {
    char grouped[2 * RECOVERY_LETTERS] = "";
    draw_code(letters, length + 1);
    for (size_t at = 0, end = 0; at < length; at += LETTERS_A_GROUP)
        end += (size_t)snprintf(grouped + end, sizeof grouped - end, "%s%.*s", at ? "-" : "",
                                LETTERS_A_GROUP, letters + at);
    return json_string(grouped);
}

json_t *issue_first_recovery_code(Database *database, const char *player) {
    if (NUMBER_OF(database, "SELECT count(*) FROM credentials WHERE player = $1 AND kind = $2",
                  TEXT(player), NUMBER(CREDENTIAL_RECOVERY)))
        return json_null();
    char letters[RECOVERY_LETTERS + 1];
    json_t *code = draw_grouped_code(letters, RECOVERY_LETTERS);
    add_credential(database, hash_text(letters), player, CREDENTIAL_RECOVERY, "made:");
    return code;
}

// Replaces the player's previous code of that kind.
static json_t *issue_code(Database *database, Request *request, CredentialKind kind,
                          size_t length) {
    char letters[RECOVERY_LETTERS + 1];
    json_t *code = draw_grouped_code(letters, length);
    char note[sizeof "made:" + sizeof(HashText)] = "";
    if (kind == CREDENTIAL_RECOVERY)
        (void)snprintf(note, sizeof note, "made:%s", request->caller.device.text);
    delete_codes(database, request->caller.id.text, kind);
    add_credential(database, hash_text(letters), request->caller.id.text, kind, note);
    player_touch(database, request->caller.id.text);
    return json_pack("{s:o}", "code", code);
}

static void make_link(Database *database, Request *request) {
    json_t *link = issue_code(database, request, CREDENTIAL_LINK, LINK_LETTERS);
    json_object_set_new(link, "expiresIn", json_integer(LINK_MS));
    reply_json(request, 200, link);
}

static void make_recovery_code(Database *database, Request *request) {
    reply_json(request, 200, issue_code(database, request, CREDENTIAL_RECOVERY, RECOVERY_LETTERS));
}

// A link that has been used works again only for the device that used it, whose reply may be lost.
static const char *redeem(Database *database, const char *code, const Device *device) {
    char letters[RECOVERY_LETTERS + 1];
    // A pupil's card works until the teacher replaces it.
    if (letters_read(code, strlen(code), letters, CODE_LENGTH))
        return row_text(
            SELECT_ONE(database, "UPDATE pupils SET signed_in = 1 WHERE code = $1 RETURNING player",
                       TEXT(letters)),
            "player");
    if (!letters_read(code, strlen(code), letters, LINK_LETTERS) &&
        !letters_read(code, strlen(code), letters, RECOVERY_LETTERS))
        return NULL;
    HashText hash = hash_text(letters);
    Rows rows =
        SELECT(database,
               "UPDATE credentials SET note = CASE WHEN kind = $4 THEN $2 ELSE note END"
               " WHERE hash = $1 AND (kind = $3"
               " OR (kind = $4 AND created > $5 AND note IN ('', $2))) RETURNING player",
               TEXT(hash.text), TEXT(device->owner.device.text), NUMBER(CREDENTIAL_RECOVERY),
               NUMBER(CREDENTIAL_LINK), NUMBER(database->now.at - LINK_MS));
    return rows.count ? row_text(rows.at[0], "player") : NULL;
}

static void sign_in(Database *database, Request *request) {
    Device device;
    const char *code = "";
    if (!read_device(database, request, FIELDS("code", "token", "device"), &device) ||
        !body_text(request->json, "code", &code, &request->error))
        return;
    Caller *owner = &device.owner;
    const char *player = redeem(database, code, &device);
    if (!player) {
        reply_error(request, 404, "bad-code", "that code is wrong, used or too old");
        return;
    }
    if (*owner->id.text && strcmp(owner->id.text, player) != 0) {
        reply_error(request, 409, "token-taken", "that token is another player's");
        return;
    }
    memcpy(owner->id.text, player, PLAYER_ID_LENGTH);
    add_credential(database, owner->device, player, CREDENTIAL_DEVICE, device.label.text);
    Rows devices = list_devices(database, owner);
    if (devices.count > MAX_DEVICES)
        remove_device(database, request, owner, row_text(devices.at[0], "id"));
    reply_signed_in(database, request, 200, &device);
}

static void draw_nickname(Database *database, Request *request) {
    if (execute_command(database, request, request->caller.id.text,
                        (ProfileRequest){PROFILE_RENAME}))
        reply_changed_me(database, request);
}

static void block(Database *database, Request *request) {
    PlayerId other;
    if (!find_player(database, request, request->params[0], &other))
        return;
    EXEC(database,
         "INSERT INTO blocks (player, other)"
         " VALUES ($1, $2) ON CONFLICT DO NOTHING",
         TEXT(request->caller.id.text), TEXT(other.text));
    EXEC(database,
         "DELETE FROM challenges WHERE status = 0 AND sender IN ($1, $2) AND target IN ($1, $2)",
         TEXT(request->caller.id.text), TEXT(other.text));
    player_touch(database, other.text);
    if (strcmp(request->caller.id.text, other.text) == 0)
        reply_error(request, 400, "bad-request", "you cannot block yourself");
    else if (NUMBER_OF(database, "SELECT count(*) FROM blocks WHERE player = $1",
                       TEXT(request->caller.id.text)) > MAX_BLOCKS)
        reply_error(request, 409, "too-many", "a player may block %d others", MAX_BLOCKS);
    reply_changed_me(database, request);
}

static void unblock(Database *database, Request *request) {
    PlayerId other;
    if (!find_player(database, request, request->params[0], &other))
        return;
    EXEC(database, "DELETE FROM blocks WHERE player = $1 AND other = $2",
         TEXT(request->caller.id.text), TEXT(other.text));
    reply_changed_me(database, request);
}

// The progress document is copied as stored: parsing it would hold up the database thread.
static void export_me(Database *database, Request *request) {
    json_t *all = json_pack("{s:s,s:i,s:o,s:o}", "format", "makhos-player", "version", 1, "player",
                            me_json(database, request->caller.id.text), "devices",
                            devices_json(database, &request->caller));
    json_object_update_new(all, games_with_moves(database, request, &request->caller.id));
    Text members = {0};
    text_append_json(&members, all);
    Text text = {.failed = members.failed};
    text_append(&text, "{\"progress\":");
    progress_append_json(database, request->caller.id.text, &text);
    if (members.length)
        text_format(&text, ",%s", text_string(&members) + strlen("{"));
    text_free(&members);
    reply_header(request, "Content-Disposition", "attachment; filename=\"makhos-player.json\"");
    reply_json_text(request, 200, &text);
}

static void delete_me(Database *database, Request *request) {
    if (entity_delete(database, &PLAYER_KIND, request->caller.id.text))
        reply_json(request, 200, json_object());
}

const Feature ACCOUNTS = {
    .records = {TABLES(&CREDENTIALS, &BLOCKS)},
    .routes = ROUTES(
        {"POST /api/v1/players", &ANYONE, {WRITE(create_player)}, .rate_limit = &NEW_PLAYERS},
        {"POST /api/v1/sign-in",
         &ANYONE,
         {WRITE(sign_in)},
         .is_exempt_from_quota = true,
         .rate_limit = &SIGN_INS},
        {"DELETE /api/v1/me", &PLAYER_EVEN_IF_BANNED, {WRITE(delete_me)}},
        {"POST /api/v1/me/nickname", &ANY_PLAYER, {WRITE(draw_nickname)}, .rate_limit = &CHANGES},
        {"GET /api/v1/me/export",
         &PLAYER_EVEN_IF_BANNED,
         {READ(export_me)},
         .cost = 50,
         .rate_limit = &EXPORTS},
        {"GET /api/v1/me/devices", &ANY_PLAYER, {READ(get_devices)}},
        {"DELETE /api/v1/me/devices/*", &PLAYER_EVEN_IF_BANNED, {WRITE(sign_out)}},
        {"POST /api/v1/me/link", &ANY_PLAYER, {WRITE(make_link)}, .rate_limit = &CHANGES},
        {"POST /api/v1/me/recovery",
         &ANY_PLAYER,
         {WRITE(make_recovery_code)},
         .rate_limit = &CHANGES},
        {"POST /api/v1/me/blocks/*", &ANY_PLAYER, {WRITE(block)}, .rate_limit = &CHANGES},
        {"DELETE /api/v1/me/blocks/*", &ANY_PLAYER, {WRITE(unblock)}}),
};
