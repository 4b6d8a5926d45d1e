// Membership is a cookie, because images and event streams must carry it too. Its value is the same
// for every member, so it identifies nobody.
#include "server/api/admin/members.h"

#include "domain/room/code.h"
#include "engine/search/levels.h"
#include "server/api/admin/settings.h"
#include "server/api/players/players.h"

#include <sodium.h>

#define COOKIE_PREFIX "makhos-member="

enum { COOKIE_LIFETIME_SECONDS = 400 * 86400 }; // the longest that browsers accept

static HashText get_cookie_value(const Server *server) {
    char input[128];
    (void)snprintf(input, sizeof input, "member %s %s", server->cache.heartbeat.secret,
                   get_site_settings()->member_code);
    return hash_text(input);
}

static bool are_secrets_equal(const char *given, size_t length, const char *expected) {
    return length == strlen(expected) && sodium_memcmp(given, expected, length) == 0;
}

static bool is_hosted_bot(const HttpRequest *http) {
    const char *bearer = http_get_bearer(http);
    for (int level = 1; bearer && level <= LEVEL_COUNT; level++)
        if (are_secrets_equal(bearer, strlen(bearer),
                              host_bot_token(http->server->cache.heartbeat.secret, level).text))
            return true;
    return false;
}

bool is_member(const HttpRequest *http) {
    if (!*get_site_settings()->member_code)
        return true;
    const char *cookies = http_get_header(http, "Cookie");
    const char *value = cookies ? strstr(cookies, COOKIE_PREFIX) : NULL;
    value = value ? value + strlen(COOKIE_PREFIX) : "";
    return are_secrets_equal(value, strcspn(value, "; "), get_cookie_value(http->server).text) ||
           is_hosted_bot(http);
}

static bool admit_member(const HttpRequest *http, const char *path) {
    if (strncmp(path, "/api/", strlen("/api/")) != 0 || is_member(http) ||
        strncmp(path, "/api/v1/admin/", strlen("/api/v1/admin/")) == 0 ||
        strcmp(path, "/api/v1/members") == 0)
        return true;
    http_send_error(http, 403, "members-only", "this site is for members: enter its code at /join");
    return false;
}

static void grant_membership(Request *request) {
    char cookie[192];
    (void)snprintf(cookie, sizeof cookie,
                   COOKIE_PREFIX "%s; Max-Age=%d; Path=/; HttpOnly; SameSite=Lax%s",
                   get_cookie_value(request->http.server).text, COOKIE_LIFETIME_SECONDS,
                   strncmp(request->origin, "https:", strlen("https:")) == 0 ? "; Secure" : "");
    reply_header(request, "Set-Cookie", cookie);
    reply_json(request, 200, json_object());
}

typedef struct {
    char letters[MEMBER_CODE_LENGTH + 1];
} TypedCode;

static void check_pupil_code(Database *database, Request *request) {
    const TypedCode *code = request->data;
    if (!*code->letters ||
        !NUMBER_OF(database, "SELECT 1 FROM pupils WHERE code = $1", TEXT(code->letters)))
        reply_error(request, 401, "bad-code", "that is neither this site's code nor a pupil's");
}

static void check_member_code(Request *request) {
    json_t *body = request_get_json(request);
    const char *typed = "";
    if (!request_check_limit(request, &GUESSES) || !body ||
        !body_text(body, "code", &typed, &request->error))
        return;
    const char *expected = get_site_settings()->member_code;
    TypedCode *code = request->data;
    if (!letters_read(typed, strlen(typed), code->letters, MEMBER_CODE_LENGTH))
        *code = (TypedCode){0};
    if (!*expected)
        reply_json(request, 200, json_object());
    else if (!are_secrets_equal(code->letters, strlen(code->letters), expected))
        request_continue(request, (Step)READ(check_pupil_code));
}

const Feature MEMBERS = {
    .routes = ROUTES({"POST /api/v1/members",
                      &ANYONE,
                      {LOOP(check_member_code), LOOP(grant_membership)},
                      DATA(TypedCode, NULL),
                      .is_exempt_from_quota = true}),
    .admit = admit_member,
};
