#include "server/api/admin/settings.h"

#include "engine/search/levels.h"
#include "platform/i18n/catalog.h"
#include "platform/os/clock.h"
#include "server/api/admin/host.h"
#include "server/api/players/players.h"

#include <stdlib.h>

enum { REFRESH_INTERVAL_MS = 1000, MAX_BOT_COUNT = 6 };

static const Table SETTINGS = {"settings", .since = 3, .columns = "name text, value text",
                               .key = "name"};

static SiteSettings current;
static int64_t change_count; // of changes to `current` by requests
static const char *default_bots = "none";
static bool are_bots_fixed;

const char *setting_get(Database *database, const char *name) {
    return row_text(SELECT_ONE(database, "SELECT value FROM settings WHERE name = $1", TEXT(name)),
                    "value");
}

bool setting_set(Database *database, const char *name, const char *value) {
    if (!*value)
        return CHANGED(database, "DELETE FROM settings WHERE name = $1", TEXT(name));
    return CHANGED(database,
                   "INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name)"
                   " DO UPDATE SET value = $2 WHERE settings.value <> $2",
                   TEXT(name), TEXT(value));
}

#define SETTING_FIELD(name, member)                                                                \
    { name, offsetof(SiteSettings, member), sizeof current.member }

static SiteSettings load_settings(Database *database) {
    static const struct {
        const char *name;
        size_t offset;
        size_t size;
    } LAYOUT[] = {SETTING_FIELD("name", name), SETTING_FIELD("language", language),
                  SETTING_FIELD("rules", rules), SETTING_FIELD("bots", bots),
                  SETTING_FIELD("member-code", member_code)};
    SiteSettings settings = {0};
    Rows rows = SELECT(database, "SELECT name, value FROM settings");
    for (int i = 0; i < rows.count; i++)
        for (size_t field = 0; field < sizeof LAYOUT / sizeof *LAYOUT; field++)
            if (strcmp(row_text(rows.at[i], "name"), LAYOUT[field].name) == 0)
                (void)snprintf((char *)&settings + LAYOUT[field].offset, LAYOUT[field].size, "%s",
                               row_text(rows.at[i], "value"));
    return settings;
}

const SiteSettings *get_site_settings(void) {
    return &current;
}

void settings_set_default_bots(const char *levels, bool is_fixed) {
    default_bots = levels;
    are_bots_fixed = is_fixed;
}

const char *settings_get_bots(void) {
    return are_bots_fixed || !*current.bots ? default_bots : current.bots;
}

void add_public_settings(json_t *host) {
    const char *const pairs[][2] = {
        {"name", current.name}, {"language", current.language}, {"rules", current.rules}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (*pairs[i][1])
            json_object_set_new(host, pairs[i][0], json_string(pairs[i][1]));
}

// `makhos admin` reads "url" to make its link.
static void load_at_start(Server *server, Database *database) {
    const char *network_url = *server->network_url ? server->network_url : server->local_url;
    setting_set(database, "url",
                server->options->public_url ? server->options->public_url : network_url);
    current = load_settings(database);
    server->default_language = current.language;
}

static struct {
    Job job;
    SiteSettings loaded;
    bool is_pending;
    int64_t started_ms;
    int64_t change_count; // when it started
} refresh;

static bool run_refresh(Database *database, Job *job) {
    (void)job;
    refresh.loaded = load_settings(database);
    return true;
}

static void finish_refresh(Job *job, bool ok) {
    (void)job;
    refresh.is_pending = false;
    if (ok && refresh.change_count == change_count)
        current = refresh.loaded;
}

static void refresh_if_due(Server *server) {
    if (refresh.is_pending || clock_steady_ms() - refresh.started_ms < REFRESH_INTERVAL_MS)
        return;
    refresh.job = (Job){JOB_TYPE_READ, run_refresh, finish_refresh};
    refresh.is_pending = true;
    refresh.started_ms = clock_steady_ms();
    refresh.change_count = change_count;
    job_submit(server, &refresh.job);
}

static bool reject_setting(Request *request, const char *expectation) {
    return reply_error(request, 422, "bad-setting", "%s", expectation);
}

static void store_setting(Database *database, const char *name, const char *value) {
    if (setting_set(database, name, value))
        audit_log_append(database, "set", name, value, NULL);
}

static bool change_texts(Database *database, Request *request) {
    const char *typed_name = NULL;
    const char *language = NULL;
    const char *rules = NULL;
    char name[sizeof current.name];
    if (!body_text(request->json, "name", &typed_name, &request->error) ||
        !body_text(request->json, "language", &language, &request->error) ||
        !body_text(request->json, "rules", &rules, &request->error))
        return false;
    if (typed_name && line_read(typed_name, SITE_NAME_MAX_GRAPHEMES, name) != NAME_OK)
        return reject_setting(request, "name must be one line of at most 30 characters");
    if (language && *language && strcmp(catalog_get_language(language), language) != 0)
        return reject_setting(request, "language must be a language of the site, or empty");
    if (rules && *rules && !rules_from_name(rules, &(Rules){0}))
        return reject_setting(request, "rules must be american, thai or empty");
    if (typed_name)
        store_setting(database, "name", name);
    if (language)
        store_setting(database, "language", language);
    if (rules)
        store_setting(database, "rules", rules);
    return true;
}

static bool change_bots(Database *database, Request *request) {
    const json_t *levels = body_field(request->json, "bots");
    if (!levels)
        return true;
    bool is_valid = json_is_array(levels) && json_array_size(levels) <= MAX_BOT_COUNT;
    unsigned chosen = 0;
    for (size_t i = 0; is_valid && i < json_array_size(levels); i++) {
        json_int_t level = json_integer_value(json_array_get(levels, i));
        is_valid = level >= 1 && level <= LEVEL_COUNT;
        chosen |= is_valid ? 1U << level : 0;
    }
    if (!is_valid)
        return reject_setting(request, "bots must list at most 6 levels from 1 to 12");
    char list[sizeof current.bots] = "none";
    for (int level = 1, length = 0; level <= LEVEL_COUNT; level++)
        if (chosen >> level & 1)
            length += snprintf(list + length, sizeof list - (size_t)length, "%s%d",
                               length ? "," : "", level);
    store_setting(database, "bots", list);
    return true;
}

// Turning it on draws a new code, so turning it off and on again excludes every earlier member.
static bool change_membership(Database *database, Request *request) {
    bool was_on = setting_get(database, "member-code") != NULL;
    bool is_on = was_on;
    if (!body_flag(request->json, "membersOnly", &is_on, &request->error))
        return false;
    char code[MEMBER_CODE_LENGTH + 1];
    draw_code(code, sizeof code);
    if (is_on != was_on) {
        setting_set(database, "member-code", is_on ? code : "");
        audit_log_append(database, "set", "membersOnly", is_on ? "on" : "off", NULL);
    }
    return true;
}

static void change_settings(Database *database, Request *request) {
    json_t *body = request_get_json(request);
    if (body &&
        body_has_only(body, FIELDS("name", "language", "rules", "bots", "membersOnly"),
                      &request->error) &&
        change_texts(database, request) && change_bots(database, request) &&
        change_membership(database, request))
        *(SiteSettings *)request->data = load_settings(database);
}

static void reply_settings(Request *request) {
    json_t *levels = json_array();
    char *rest = NULL;
    for (const char *list = settings_get_bots(); *list >= '0' && *list <= '9';
         list = rest + (*rest == ','))
        json_array_append_new(levels, json_integer(strtol(list, &rest, 10)));
    reply_json(request, 200,
               json_pack("{s:s,s:s,s:s,s:o,s:b,s:b,s:o}", "name", current.name, "language",
                         current.language, "rules", current.rules, "bots", levels, "botsFixed",
                         are_bots_fixed, "membersOnly", *current.member_code != '\0', "memberCode",
                         text_or_null(current.member_code)));
}

static void apply_settings(Request *request) {
    current = *(const SiteSettings *)request->data;
    change_count++;
}

const Feature SITE_SETTINGS = {
    .records = {TABLES(&SETTINGS)},
    .routes = ROUTES({"GET /api/v1/admin/settings", &HOST, {LOOP(reply_settings)}},
                     {"POST /api/v1/admin/settings",
                      &HOST,
                      {WRITE(change_settings), LOOP(apply_settings), LOOP(reply_settings)},
                      DATA(SiteSettings, NULL)}),
    .start = load_at_start,
    .tick = refresh_if_due,
};
