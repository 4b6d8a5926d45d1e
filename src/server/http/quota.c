#include "server/http/quota.h"

// What a request stores is estimated as its body plus one token. An address may store 250 MB at
// once, and 100 MB a day after that.
enum { BYTES_PER_TOKEN = 250, BURST_TOKENS = 1000000, REFILL_MS = 216, CREATION_TOKENS = 4 };

static const RateLimit STORAGE = {BURST_TOKENS, REFILL_MS};

static bool is_post(const HttpRoute *route) {
    return strncmp(route->route, "POST ", 5) == 0;
}

// A POST to a collection creates something. One to an existing entity does if it is large.
static bool is_creation(const Request *request, const HttpRoute *route) {
    bool is_to_collection =
        !*request->params[0] && !strstr(route->route, "/me/") && !strstr(route->route, "/admin/");
    return !route->is_exempt_from_quota &&
           (is_to_collection || request->body.length > MAX_BODY_BYTES);
}

bool quota_check(Request *request, const HttpRoute *route) {
    Server *server = request->http.server;
    if (!is_post(route))
        return true;
    bool creates = is_creation(request, route);
    if (creates && server->is_site_full)
        return reply_error(request, 507, "site-full",
                           "this site has no disk space for anything new; games in progress go on");
    // Other requests may overdraw the quota by as much again, which no school's games reach.
    int debt_seconds = rate_limiter_get_wait(&server->limiter, request->http.client_id, &STORAGE);
    if (creates ? debt_seconds > 0 : debt_seconds > BURST_TOKENS / 1000 * REFILL_MS)
        return reply_error(request, 507, "quota-exceeded",
                           "this address has used its quota of 100 MB a day; try again later");
    return true;
}

void quota_charge(const Request *request, const HttpRoute *route) {
    if (is_post(route) && !request_has_failed(request))
        rate_limiter_charge(&request->http.server->limiter, request->http.client_id, &STORAGE,
                            (int64_t)(request->body.length / BYTES_PER_TOKEN) +
                                (is_creation(request, route) ? CREATION_TOKENS : 1));
}
