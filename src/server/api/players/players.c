#include "server/api/players/players.h"

#include "server/api/rooms/rooms.h"
#include "server/http/stream.h"

#include <sodium.h>

#include <string.h>

static const Table PLAYER_ROWS = {
    "players",
    .since = 2,
    .columns = "id text, nickname int, picture int, bot int, level int, banned int, created int",
    .key = "id",
    .derived = true,
    .owner = &PLAYER_KIND,
    .owner_column = "id"};

static bool apply_to_player(void *profile, const char *event) {
    return profile_apply(profile, event);
}

static Decision decide_player(const void *profile, const void *request, const CommandContext *now,
                              CommandResult *command_result) {
    return profile_decide(profile, request, now, command_result);
}

static void derive_from_player(Database *database, const Entity *entity, const char *event) {
    (void)event;
    const Profile *profile = entity->state;
    EXEC(database,
         "INSERT INTO players (id, nickname, picture, bot, level, banned, created)"
         " VALUES ($1, $2, $3, $4, $5, $6, $7)"
         " ON CONFLICT (id) DO UPDATE SET nickname = $2, picture = $3, banned = $6",
         TEXT(entity->id), NUMBER(profile->nickname), NUMBER(profile->image), NUMBER(profile->bot),
         NUMBER(profile->level), NUMBER(profile->banned), NUMBER(profile->created_at));
}

void act_for_player(Database *database, const char *room, const char *player, EventType action) {
    RoomRequest request = {.type = action, .token_hash = token_hash(""), .seq = NO_SEQ};
    (void)snprintf(request.player.text, sizeof request.player.text, "%s", player);
    entity_execute(database, &ROOM_KIND, room, &request, &(DomainError){0});
}

// Cancels the player's challenges, seek and rematch offers, and resigns their games.
static void cancel_all_activity(Database *database, const Entity *entity) {
    Rows others = SELECT(database,
                         "DELETE FROM challenges WHERE sender = $1 OR target = $1"
                         " RETURNING sender, target",
                         TEXT(entity->id));
    for (int i = 0; i < 2 * others.count; i++)
        player_touch(database, row_text(others.at[i / 2], i % 2 ? "target" : "sender"));
    EXEC(database, "DELETE FROM seeks WHERE player = $1", TEXT(entity->id));
    Rows offers =
        SELECT(database, "SELECT room FROM rematches WHERE player = $1", TEXT(entity->id));
    for (int i = 0; i < offers.count; i++)
        act_for_player(database, row_text(offers.at[i], "room"), entity->id, EVENT_DECLINE_REMATCH);
    Rows games = SELECT(database, "SELECT room FROM playing WHERE player = $1", TEXT(entity->id));
    for (int i = 0; i < games.count; i++)
        act_for_player(database, row_text(games.at[i], "room"), entity->id, EVENT_RESIGN);
}

static void react_to_player(Database *database, const Entity *entity, const char *event) {
    if (strstr(event, "\"ban\"") || strstr(event, "\"unban\""))
        journal_record(database, ((const Profile *)entity->state)->banned ? "ban" : "unban",
                       entity);
    if (((const Profile *)entity->state)->banned)
        cancel_all_activity(database, entity);
}

// Opponents keep their games, with an id that no longer resolves.
static void erase_player(Database *database, const Entity *entity) {
    cancel_all_activity(database, entity);
    EXEC(database, "DELETE FROM reports WHERE path = '/p/' || $1", TEXT(entity->id));
    EXEC(database, "DELETE FROM blocks WHERE other = $1", TEXT(entity->id));
}

static bool read_player_id(const char *text, char *id, size_t size) {
    return size > PLAYER_ID_LENGTH && letters_read(text, strlen(text), id, PLAYER_ID_LENGTH);
}

static void summarize_player(Database *database, const Entity *entity, Text *summary) {
    json_t *me = me_json(database, entity->id);
    if (me)
        text_append_json(summary, me);
}

// A sign-out ends all of the player's streams. Devices that are still signed in reconnect.
static int get_stream_epoch_of_player(const void *profile) {
    return ((const Profile *)profile)->sign_outs;
}

static bool reapply_ban(Database *database, const char *id, const char *action) {
    bool bans = strcmp(action, "ban") == 0;
    return NUMBER_OF(database, "SELECT banned FROM players WHERE id = $1", TEXT(id)) != bans &&
           entity_execute(database, &PLAYER_KIND, id,
                          &(ProfileRequest){bans ? PROFILE_BAN : PROFILE_UNBAN}, &(DomainError){0});
}

const Kind PLAYER_KIND = {
    .name = "player",
    .prefix = "player:",
    .size = sizeof(Profile),
    .apply = apply_to_player,
    .decide = decide_player,
    .derive = derive_from_player,
    .react = react_to_player,
    .erase = erase_player,
    .retention_days = 730,
    .reapply = reapply_ban,
    .summarize = summarize_player,
    .stream_epoch = get_stream_epoch_of_player,
    .read_id = read_player_id,
};

void player_touch(Database *database, const char *id) {
    if (*id)
        entity_touch(database, &PLAYER_KIND, id);
}

void reply_changed_me(Database *database, Request *request) {
    player_touch(database, request->caller.id.text);
    reply_json(request, 200, me_json(database, request->caller.id.text));
}

void draw_code(char *text, size_t size) {
    for (size_t i = 0; i < size - 1; i++)
        text[i] = CODE_ALPHABET[randombytes_uniform(sizeof CODE_ALPHABET - 1)];
    text[size - 1] = '\0';
}

HashText hash_text(const char *token) {
    TokenHash hash = token_hash(token ? token : "");
    HashText hex;
    sodium_bin2hex(hex.text, sizeof hex.text, hash.bytes, sizeof hash);
    return hex;
}

Token host_bot_token(const char *secret, int level) {
    uint8_t bytes[TOKEN_RANDOM_BYTES];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t[]){'b', 'o', 't', (uint8_t)level}, 4,
                       (const uint8_t *)secret, strlen(secret));
    return token_from_bytes(bytes);
}

void read_caller(Row row, Caller *caller) {
    (void)snprintf(caller->id.text, sizeof caller->id.text, "%s", row_text(row, "id"));
    caller->bot = row_number(row, "bot");
    caller->banned = row_number(row, "banned");
}

Caller caller_of(Database *database, const char *token) {
    Caller caller = {.device = hash_text(token)};
    Rows rows = SELECT(database, CALLER_QUERY(""), TEXT(caller.device.text));
    if (rows.count)
        read_caller(rows.at[0], &caller);
    return caller;
}

bool reject_banned(Request *request) {
    return reply_error(request, 403, "banned", "the host has banned this player");
}

bool admit_caller(Request *request) {
    if (!*request->caller.id.text)
        return reply_error(request, 401, "bad-token", "no player has that token");
    return !request->caller.banned || reject_banned(request);
}

void identify_caller(Database *database, Request *request) {
    if (request->bearer)
        request->caller = caller_of(database, request->bearer);
}

static bool authenticate_optional_player(Database *database, Request *request) {
    identify_caller(database, request);
    return true;
}

static bool authenticate_player(Database *database, Request *request) {
    identify_caller(database, request);
    return admit_caller(request);
}

static bool authenticate_even_if_banned(Database *database, Request *request) {
    identify_caller(database, request);
    return request->caller.banned || admit_caller(request);
}

const RouteRole ANY_PLAYER = {authenticate_player};
const RouteRole PLAYER_EVEN_IF_BANNED = {authenticate_even_if_banned};
const RouteRole OPTIONAL_PLAYER = {authenticate_optional_player};

bool find_player(Database *database, Request *request, const char *text, PlayerId *id) {
    return (read_player_id(text, id->text, sizeof id->text) &&
            NUMBER_OF(database, "SELECT count(*) FROM players WHERE id = $1", TEXT(id->text))) ||
           reply_error(request, 404, "no-player", "there is no player with that id");
}

static void get_me(Database *database, Request *request) {
    reply_json(request, 200, me_json(database, request->caller.id.text));
}

static void write_me(Text *text, const EntityCache *cache, const CachedEntity *cached, int seat) {
    (void)cache;
    (void)seat;
    text_append(text, text_string(&cached->summary));
}

static void select_me(Request *request) {
    request_select_entity(request, &PLAYER_KIND, request->caller.id.text, NULL);
}

static void open_my_stream(Request *request, CachedEntity *cached) {
    static const StreamView view = {.write_state = write_me, .state_event = "me"};
    reply_stream(request, cached, 0, &view);
}

extern const ErrorMapping PLAYER_ERRORS[];

const Feature PLAYERS = {
    .records = {KINDS(&PLAYER_KIND), TABLES(&PLAYER_ROWS)},
    .errors = PLAYER_ERRORS,
    .routes =
        ROUTES({"GET /api/v1/me", &ANY_PLAYER, {READ(get_me)}},
               {"GET /api/v1/me/events", &ANY_PLAYER, {LOOP(select_me), ENTITY(open_my_stream)}}),
};
