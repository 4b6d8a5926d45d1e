// A player who found nobody can ask to be notified when someone else seeks a game.
#include "server/api/players/circles.h"
#include "server/api/players/matches.h"
#include "server/api/players/periodic.h"
#include "server/api/players/push_queue.h"

enum {
    POLL_INTERVAL_MS = 1000,
    MAX_ALERTS_PER_PASS = 50,
    MIN_SEEK_AGE_MS = 2000, // most seeks on a busy site are paired sooner, and need no alert
};

// `terms` and `notified` describe the last notification: the seek's options, and when it was sent.
static const Table ALERTS = {
    "seek_alerts", .since = 3, OF_PLAYER,
    .columns = "player text, rules int, expires int, terms text, notified int", .key = "player"};

static const RateLimit ALERT_CHANGES = {300, 1000, "too-many-requests",
                                        "too many seek alerts from this address"};

static void post_alert(Database *database, Request *request) {
    Rules rules = RULES_AMERICAN;
    if (!request_get_json(request) ||
        !body_has_only(request->json, FIELDS("rules"), &request->error) ||
        !body_rules(request->json, &rules, &request->error))
        return;
    EXEC(database, "DELETE FROM seek_alerts WHERE expires <= $1", NUMBER(database->now.at));
    EXEC(database,
         "INSERT INTO seek_alerts (player, rules, expires, terms, notified)"
         " VALUES ($1, $2, $3, '', 0) ON CONFLICT (player) DO UPDATE SET rules = $2, expires = $3",
         TEXT(request->caller.id.text), NUMBER(rules),
         NUMBER(database->now.at + ALERT_LIFETIME_MS));
    reply_changed_me(database, request);
}

static void delete_alert(Database *database, Request *request) {
    EXEC(database, "DELETE FROM seek_alerts WHERE player = $1", TEXT(request->caller.id.text));
    reply_changed_me(database, request);
}

// Each alert that is due, with the options of the oldest seek that its owner could accept.
static Rows select_due_alerts(Database *database) {
    const CommandContext *now = &database->now;
    // clang-format off
    return SELECT(database,
                  "SELECT player, seek_terms FROM (SELECT a.player,"
                  " (SELECT seeks.terms FROM seeks WHERE seeks.rules = a.rules AND seeks.bot = 0"
                  "  AND seeks.player <> a.player AND seeks.since < $1 AND " SEEK_IS_ACTIVE("$2")
                  "  AND NOT " ARE_SEPARATED("a.player", "seeks.player")
                  "  ORDER BY seeks.since LIMIT 1) AS seek_terms"
                  " FROM seek_alerts a WHERE a.expires > $3 AND a.notified < $4"
                  " AND NOT " IS_IN_LIVE_GAME("a.player") ") due"
                  " WHERE seek_terms IS NOT NULL LIMIT $5",
                  NUMBER(now->at - MIN_SEEK_AGE_MS), NUMBER(now->clock), NUMBER(now->at),
                  NUMBER(now->at - ALERT_MIN_INTERVAL_MS), NUMBER(MAX_ALERTS_PER_PASS));
    // clang-format on
}

static bool has_due_alerts(Database *database) {
    return select_due_alerts(database).count > 0;
}

static void send_due_alerts(Database *database) {
    Rows alerts = select_due_alerts(database);
    for (int i = 0; i < alerts.count; i++) {
        const char *player = row_text(alerts.at[i], "player");
        EXEC(database, "UPDATE seek_alerts SET terms = $2, notified = $3 WHERE player = $1",
             TEXT(player), row_value(alerts.at[i], "seek_terms"), NUMBER(database->now.at));
        push_enqueue_seek_alert(database, player);
        player_touch(database, player);
    }
}

static void tick(Server *server) {
    static PeriodicTask task = {
        .interval_ms = POLL_INTERVAL_MS, .has_work = has_due_alerts, .write = send_due_alerts};
    periodic_task_tick(server, &task);
}

const Feature SEEK_ALERTS = {
    .records = {TABLES(&ALERTS)},
    .routes = ROUTES(
        {"POST /api/v1/me/alert", &ANY_PLAYER, {WRITE(post_alert)}, .rate_limit = &ALERT_CHANGES},
        {"DELETE /api/v1/me/alert", &ANY_PLAYER, {WRITE(delete_alert)}}),
    .tick = tick,
};
