#include "server/api/players/push_queue.h"

#include "domain/matchmaking/eligibility.h"
#include "platform/i18n/catalog.h"
#include "server/api/players/periodic.h"
#include "server/api/players/players.h"
#include "server/api/players/web_push.h"
#include "server/api/rooms/rooms.h"

#include <string.h>

enum {
    POLL_INTERVAL_MS = 500,
    BATCH_SIZE = 32,
    RETRY_MS = 60000,
    MAX_RETRY_SECONDS = DAY_SECONDS,
    MAX_ATTEMPTS = 5,
};

// Stored in the column `ended`.
typedef enum {
    NOTICE_TURN,
    NOTICE_GAME_OVER,
    NOTICE_SEEK,
    NOTICE_REMATCH,
    NOTICE_ABSENT
} NoticeType;

// Replaces the room's code in a NOTICE_SEEK.
#define SEEK_TOPIC "online"

static const Table PUSHES = {
    "pushes",
    .since = 2,
    OF_PLAYER,
    .columns =
        "device text, player text, address text, point text, auth text, site text, language text",
    .key = "device",
    .indexes = LIST("player")};

static const Table NOTICES = {
    "notices",
    .since = 2,
    OF_PLAYER,
    .columns = "room text, device text, player text, opponent text, ended int, due int, tries int",
    .key = "room, device",
    .indexes = LIST("due")};

static const RateLimit SUBSCRIPTIONS = {200, 2000, "too-many-requests",
                                        "too many subscriptions from this address"};

static const char *extra_origin;

void push_allow_service(const char *origin) {
    extra_origin = origin;
}

static void get_key(Database *database, Request *request) {
    reply_json(request, 200, json_pack("{s:s}", "key", push_public_key(database->secret).text));
}

#define COPY(array, text) (snprintf(array, sizeof(array), "%s", text) < (int)sizeof(array))

// `json` is a PushSubscription as the browser serializes it, so unknown fields are ignored.
static bool read_subscription(Request *request, json_t *json, Subscription *subscription) {
    const char *url = NULL;
    const char *point = NULL;
    const char *auth = NULL;
    if (json_unpack(json, "{s:s,s:{s:s,s:s}}", "endpoint", &url, "keys", "p256dh", &point, "auth",
                    &auth) != 0 ||
        !COPY(subscription->key.text, point) || !COPY(subscription->auth, auth) ||
        !push_has_valid_keys(subscription))
        return reply_error(request, 400, "bad-request",
                           "a subscription needs an \"endpoint\", and \"keys\" with a "
                           "browser's \"p256dh\" and \"auth\"");
    return (is_push_url(url, extra_origin) && COPY(subscription->url, url)) ||
           reply_error(request, 422, "bad-push-address",
                       "\"endpoint\" is not a URL of a known push service");
}

typedef struct {
    Subscription current;
    Subscription previous; // of a renewal
} SubscriptionRequest;

static void parse_subscription(Request *request) {
    if (request_get_json(request))
        read_subscription(request, request->json, &((SubscriptionRequest *)request->data)->current);
}

static void subscribe(Database *database, Request *request) {
    const Subscription *current = &((SubscriptionRequest *)request->data)->current;
    const char *language = NULL;
    if (!body_text(request->json, "language", &language, &request->error))
        return;
    EXEC(database,
         "INSERT INTO pushes (device, player, address, point, auth, site, language)"
         " VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (device)"
         " DO UPDATE SET address = $3, point = $4, auth = $5, site = $6, language = $7",
         TEXT(request->caller.device.text), TEXT(request->caller.id.text), TEXT(current->url),
         TEXT(current->key.text), TEXT(current->auth), TEXT(request->origin),
         TEXT(catalog_get_language(language)));
    reply_changed_me(database, request);
}

static void parse_renewal(Request *request) {
    SubscriptionRequest *renewal = request->data;
    json_t *body = request_get_json(request);
    if (body && read_subscription(request, json_object_get(body, "previous"), &renewal->previous))
        read_subscription(request, json_object_get(body, "current"), &renewal->current);
}

// The previous subscription's secret authenticates the request. The reply does not say whether it
// was known, which also makes a retry safe.
static void renew_subscription(Database *database, Request *request) {
    const SubscriptionRequest *renewal = request->data;
    EXEC(database,
         "UPDATE pushes SET address = $3, point = $4, auth = $5 WHERE address = $1 AND auth = $2",
         TEXT(renewal->previous.url), TEXT(renewal->previous.auth), TEXT(renewal->current.url),
         TEXT(renewal->current.key.text), TEXT(renewal->current.auth));
    reply_json(request, 200, json_object());
}

static void unsubscribe(Database *database, Request *request) {
    EXEC(database, "DELETE FROM pushes WHERE device = $1", TEXT(request->caller.device.text));
    reply_changed_me(database, request);
}

static void enqueue_notice(Database *database, const char *player, const char *topic,
                           NoticeType type) {
    EXEC(database,
         "INSERT INTO notices (room, device, player, opponent, ended, due, tries)"
         " SELECT $1, device, player, '', $3, 0, 0 FROM pushes WHERE player = $2"
         " ON CONFLICT DO NOTHING",
         TEXT(topic), TEXT(player), NUMBER(type));
}

void push_enqueue_seek_alert(Database *database, const char *player) {
    enqueue_notice(database, player, SEEK_TOPIC, NOTICE_SEEK);
}

void push_enqueue_absence_warning(Database *database, const char *player, const char *room) {
    enqueue_notice(database, player, room, NOTICE_ABSENT);
}

// For correspondence games. Skips the player who caused the event, and any who has the room open.
static void enqueue_room_notices(Database *database, const Entity *entity, const char *text) {
    (void)text;
    const Room *room = entity->state;
    const RoomEvent *event = &room->events[room->seq - 1];
    NoticeType type = event->ending ? NOTICE_GAME_OVER : NOTICE_TURN;
    if (event->type == EVENT_OFFER_REMATCH)
        type = NOTICE_REMATCH;
    if (type == NOTICE_TURN ? !room_starts_correspondence_turn(room)
                            : !clock_days(room->settings.clock))
        return;
    // A rematch offer leaves its sender's own notice of the game's end in the queue.
    EXEC(database, "DELETE FROM notices WHERE room = $1 AND player <> $2", TEXT(entity->id),
         TEXT(type == NOTICE_REMATCH ? room->seats[event->seat].occupant.player.text : ""));
    for (int seat = 0; seat < 2; seat++)
        if ((seat != event->seat || event->type == EVENT_TIMEOUT) &&
            (type != NOTICE_TURN || seat == room_seat_to_move(room)))
            EXEC(database,
                 "INSERT INTO notices (room, device, player, opponent, ended, due, tries)"
                 " SELECT $1, device, player, $3, $4, 0, 0 FROM pushes WHERE player = $2"
                 " AND NOT " IS_SEAT_CONNECTED("$1", "$5"),
                 TEXT(entity->id), TEXT(room->seats[seat].occupant.player.text),
                 TEXT(room->seats[seat ^ 1].occupant.player.text), NUMBER(type), NUMBER(seat));
}

// The messages that this server has claimed.
static struct {
    char secret[33];
    int64_t due; // set on the claimed rows, which tells them from newer rows with the same key
    int count;
    Push pushes[BATCH_SIZE];
    HashText devices[BATCH_SIZE];
} batch;

static bool has_due_notices(Database *database) {
    return NUMBER_OF(database, "SELECT 1 FROM notices WHERE due <= $1 LIMIT 1",
                     NUMBER(database->now.clock));
}

static void write_message(Database *database, Row row, Push *push) {
    static const char *const body_keys[] = {"notices.turn", "notices.over", "notices.seek",
                                            "notices.rematch", "notices.absent"};
    NoticeType type = (NoticeType)row_number(row, "ended");
    const char *language = row_text(row, "language");
    PlayerName name = nickname_of(database, row_text(row, "opponent"), language);
    json_t *message =
        json_pack("{s:s,s:s,s:s+,s:s}", "title",
                  *name.text ? name.text : catalog_find(language, "notices.site"), "body",
                  catalog_find(language, body_keys[type]), "url", type == NOTICE_SEEK ? "/" : "/r/",
                  row_text(row, "room"), "tag", row_text(row, "room"));
    json_dumpb(message, push->message, sizeof push->message - 1, JSON_COMPACT);
    json_decref(message);
    bool is_urgent = type == NOTICE_SEEK || type == NOTICE_ABSENT;
    push->ttl_seconds = is_urgent ? ALERT_VISIBLE_MS / 1000 : CLOCK_MAX_DAYS * DAY_SECONDS;
}

// A claimed notice becomes due again after RETRY_MS, in case this server or the service fails.
static void claim_notices(Database *database) {
    SqlValue clock = NUMBER(database->now.clock);
    EXEC(database,
         "DELETE FROM notices WHERE due <= $1 AND (tries >= $2"
         " OR NOT EXISTS (SELECT 1 FROM pushes WHERE pushes.device = notices.device))",
         clock, NUMBER(MAX_ATTEMPTS));
    Rows rows =
        SELECT(database,
               "SELECT room, n.device, opponent, ended, address, point, auth, site, language"
               " FROM notices n JOIN pushes ON pushes.device = n.device"
               " WHERE due <= $1 ORDER BY due LIMIT $2",
               clock, NUMBER(BATCH_SIZE));
    memcpy(batch.secret, database->secret, sizeof batch.secret);
    batch.due = clock.number + RETRY_MS;
    batch.count = 0;
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        Push *push = &batch.pushes[batch.count];
        *push = (Push){0};
        write_message(database, row, push);
        // The host may have removed a service from the allowlist since the subscription.
        batch.count += is_push_url(row_text(row, "address"), extra_origin) &&
                       COPY(push->to.url, row_text(row, "address")) &&
                       COPY(push->to.key.text, row_text(row, "point")) &&
                       COPY(push->to.auth, row_text(row, "auth")) &&
                       COPY(push->to.site, row_text(row, "site")) &&
                       COPY(push->topic, row_text(row, "room")) &&
                       COPY(batch.devices[batch.count].text, row_text(row, "device"));
        EXEC(database,
             "UPDATE notices SET due = $3, tries = tries + 1 WHERE room = $1 AND device = $2",
             row_value(row, "room"), row_value(row, "device"), NUMBER(batch.due));
    }
}

static void send_batch(void) {
    if (batch.count)
        push_send(batch.secret, batch.pushes, batch.count);
}

static void store_outcomes(Database *database) {
    for (int i = 0; i < batch.count; i++) {
        const Push *push = &batch.pushes[i];
        SqlValue device = TEXT(batch.devices[i].text);
        if (push->status == 404 || push->status == 410)
            EXEC(database, "DELETE FROM pushes WHERE device = $1 AND address = $2", device,
                 TEXT(push->to.url));
        int64_t retry_seconds = push->retry_after_seconds < MAX_RETRY_SECONDS
                                    ? push->retry_after_seconds
                                    : MAX_RETRY_SECONDS;
        if (push->status && push->status != 429 && push->status < 500)
            EXEC(database, "DELETE FROM notices WHERE room = $1 AND device = $2 AND due = $3",
                 TEXT(push->topic), device, NUMBER(batch.due));
        else if (retry_seconds > 0)
            EXEC(database,
                 "UPDATE notices SET due = $4 WHERE room = $1 AND device = $2 AND due = $3",
                 TEXT(push->topic), device, NUMBER(batch.due),
                 NUMBER(database->now.clock + 1000 * retry_seconds));
    }
}

static void tick(Server *server) {
    static PeriodicTask task = {.interval_ms = POLL_INTERVAL_MS,
                                .has_work = has_due_notices,
                                .write = claim_notices,
                                .compute = send_batch,
                                .store_result = store_outcomes};
    periodic_task_tick(server, &task);
}

const Feature PUSH = {
    .records = {TABLES(&PUSHES, &NOTICES), .follows = &ROOM_KIND,
                .follower = &(const Kind){.react = enqueue_room_notices}},
    .routes = ROUTES({"GET /api/v1/push", &ANYONE, {READ(get_key)}},
                     {"POST /api/v1/push/renew",
                      &ANYONE,
                      {WORKER(parse_renewal), WRITE(renew_subscription)},
                      .cost = 5,
                      .max_body = 8192,
                      .rate_limit = &SUBSCRIPTIONS,
                      DATA(SubscriptionRequest, NULL)},
                     {"POST /api/v1/me/push",
                      &ANY_PLAYER,
                      {WORKER(parse_subscription), WRITE(subscribe)},
                      .rate_limit = &SUBSCRIPTIONS,
                      DATA(SubscriptionRequest, NULL)},
                     {"DELETE /api/v1/me/push", &ANY_PLAYER, {WRITE(unsubscribe)}}),
    .tick = tick,
};
