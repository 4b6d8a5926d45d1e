// The routes that store nothing.
#include "platform/assets/assets.h"
#include "platform/assets/embedded.h"
#include "platform/i18n/catalog.h"
#include "platform/os/clock.h"
#include "server/api/admin/launcher.h"
#include "server/api/admin/members.h"
#include "server/api/admin/settings.h"
#include "teaching/puzzle/bank.h"

#include <stdlib.h>

static void get_puzzles(Request *request) {
    QueryValue name = request_get_query(request, "rules");
    Rules rules = RULES_AMERICAN;
    Date date = 0;
    Message date_error;
    BankError bank_error;
    PuzzleDay day;
    if (name.given && !rules_from_name(name.text, &rules)) {
        reply_error(request, 400, "bad-request", "rules must be american or thai");
    } else if (!date_read(request->params[0], &date, &date_error)) {
        reply_error(request, 400, "bad-date", "%s", english(&date_error).text);
    } else if (!puzzle_day_find(embedded_file, rules, date, &day, &bank_error)) {
        reply_error(request, 500, "damaged", "%s", bank_error.message);
    } else {
        Text text = {0};
        puzzle_day_write_json(&(JsonWriter){.text = &text}, &day);
        reply_header(request, "Cache-Control", "public, max-age=3600");
        reply_json_text(request, 200, &text);
    }
}

static void get_host(Request *request) {
    static const char *const reaches[] = {"local", "network", "public"};
    Origin origin = origin_for(&request->http);
    const Server *server = request->http.server;
    json_t *host = json_pack("{s:b,s:s,s:s}", "rooms", true, "origin", origin.url, "reach",
                             reaches[origin.reach]);
    add_public_settings(host);
    if (!is_member(&request->http))
        json_object_set_new(host, "needsMembership", json_true());
    if (*server->stable_url) {
        add_stable_origin(server, host);
        reply_header(request, "Access-Control-Allow-Origin", "*");
    }
    reply_json(request, 200, host);
}

// The cause is given without the database's name, since anyone may ask.
static void get_health(Request *request) {
    const EntityCache *cache = &request->http.server->cache;
    const StoreError *store_error = &cache->error;

    if (request->http.server->stop_by_ms)
        reply_error(request, 503, "unavailable", "the server is stopping");
    else if (cache->paused)
        reply_error(request, 503, "unavailable", "the database is not taking writes: %s",
                    store_error->message + store_error->cause);
    else if (!entity_cache_is_healthy(cache))
        reply_error(request, 503, "unavailable", "the database has not answered for %d seconds",
                    (int)((clock_steady_ms() - cache->heartbeat.steady_ms) / 1000));

    else
        reply_json(request, 200, json_pack("{s:s}", "status", "ok"));
}

static bool has_metrics_token(const Request *request) {
    const char *expected = getenv("MAKHOS_METRICS_TOKEN");
    if (!expected || !*expected || !request->bearer)
        return false;
    TokenHash hashes[] = {token_hash(expected), token_hash(request->bearer)};
    return memcmp(&hashes[0], &hashes[1], sizeof(TokenHash)) == 0;
}

static void get_metrics(Request *request) {
    if (!http_is_local(&request->http) && !has_metrics_token(request)) {
        reply_error(request, 401, "bad-token",
                    "metrics are for this machine, or for the bearer of MAKHOS_METRICS_TOKEN");
        return;
    }
    const Server *server = request->http.server;
    Text text = {0};
    metrics_write(&server->metrics, &server->cache, &server->connections, &text);
    reply_text(request, 200, "text/plain; version=0.0.4; charset=utf-8", &text);
}

static void get_openapi(Request *request) {
    extern const EmbeddedFile API_FILES[];
    reply_header(request, "Cache-Control", "no-cache");
    reply_borrowed(request, "application/json", embedded_bytes(API_FILES), NULL, NULL);
}

const Feature SITE = {
    .routes = ROUTES({"GET /api/v1/puzzles/*", &ANYONE, {WORKER(get_puzzles)}, .unguessable = true},
                     {"GET /host.json", &ANYONE, {LOOP(get_host)}},
                     {"GET /healthz", &ANYONE, {LOOP(get_health)}},
                     {"GET /metrics", &ANYONE, {LOOP(get_metrics)}},
                     {"GET /openapi.json", &ANYONE, {LOOP(get_openapi)}}),
};
