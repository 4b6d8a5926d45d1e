// What the host does to players and their content. An action that changes nothing succeeds without
// an entry in the audit log, so each is safe to retry.
#include "server/api/admin/host.h"
#include "server/api/admin/queue.h"
#include "server/api/admin/search.h"
#include "server/api/moderation/moderation.h"
#include "server/api/players/players.h"
#include "server/api/tournaments/schedule.h"

enum { NO_SHOW_SECONDS = 60, PAUSE_SECONDS = 20 };

typedef struct {
    const char *type;
    const Kind *kind;
    char id[sizeof(Entity){0}.id];
    char name[96]; // "KIND ID"
} Target;

static bool read_target(Database *database, Request *request, Target *target) {
    const char *kind = "";
    const char *id = "";
    if (!body_has_only(request->json, FIELDS("type", "kind", "id", "content"), &request->error) ||
        !body_text(request->json, "kind", &kind, &request->error) ||
        !body_text(request->json, "id", &id, &request->error))
        return false;
    target->kind = find_kind(database, kind);
    if (!target->kind)
        return reply_error(request, 400, "bad-request", "kind must name a kind, such as player");
    if (!read_entity_id(target->kind, id, target->id, sizeof target->id))
        return reply_error(request, 400, "bad-request", "id is not the id of a %s", kind);
    (void)snprintf(target->name, sizeof target->name, "%s %s", kind, target->id);
    return true;
}

static void change_ban(Database *database, Request *request, const Target *target) {
    bool bans = strcmp(target->type, "ban") == 0;
    Row player = SELECT_ONE(database, "SELECT banned FROM players WHERE id = $1", TEXT(target->id));
    if (target->kind != &PLAYER_KIND || !player.found)
        reply_error(request, 404, "no-player", "there is no such player");
    else if (row_number(player, "banned") != bans &&
             entity_execute(database, &PLAYER_KIND, target->id,
                            &(ProfileRequest){bans ? PROFILE_BAN : PROFILE_UNBAN}, &request->error))
        audit_log_append(database, target->type, target->name, "", NULL);
}

// The log holds no title, since a title may be the reason for the removal.
static void remove_target(Database *database, Request *request, const Target *target) {
    (void)request;
    if (entity_remove(database, target->kind, target->id))
        audit_log_append(database, target->type, target->name, "", NULL);
}

// With "content", the decision applies only to the text that the host saw.
static void decide_listing(Database *database, Request *request, const Target *target) {
    ListingStatus status =
        strcmp(target->type, "approve") == 0 ? LISTING_APPROVED : LISTING_REJECTED;
    const char *content = NULL;
    if (!body_text(request->json, "content", &content, &request->error))
        return;
    Row listing =
        SELECT_ONE(database, "SELECT content, status FROM listings WHERE kind = $1 AND id = $2",
                   TEXT(target->kind->name), TEXT(target->id));
    if (!listing.found || (content && strcmp(content, row_text(listing, "content")) != 0))
        reply_error(request, 409, "stale-listing",
                    "it has changed, or no longer asks to be listed");
    else if (row_number(listing, "status") != status &&
             listing_set_status(database, target->kind->name, target->id, status))
        audit_log_append(database, target->type, target->name, "", NULL);
}

static void dismiss_reports(Database *database, Request *request) {
    const char *path = "";
    if (!body_has_only(request->json, FIELDS("type", "path"), &request->error) ||
        !body_text(request->json, "path", &path, &request->error))
        return;
    if (NUMBER_OF(database, "SELECT 1 FROM reports WHERE path = $1 LIMIT 1", TEXT(path))) {
        reports_resolve(database, path);
        audit_log_append(database, "dismiss", path, "", NULL);
    }
    reply_json(request, 200, json_object());
}

static void perform_action(Database *database, Request *request) {
    static const struct {
        const char *type;
        void (*run)(Database *database, Request *request, const Target *target);
    } ACTIONS[] = {{"ban", change_ban},
                   {"unban", change_ban},
                   {"remove", remove_target},
                   {"approve", decide_listing},
                   {"reject", decide_listing}};
    Target target = {.type = ""};
    if (!request_get_json(request) ||
        !body_text(request->json, "type", &target.type, &request->error))
        return;
    for (size_t i = 0; i < sizeof ACTIONS / sizeof *ACTIONS; i++)
        if (strcmp(ACTIONS[i].type, target.type) == 0) {
            if (read_target(database, request, &target))
                ACTIONS[i].run(database, request, &target);
            reply_json(request, 200, json_object());
            return;
        }
    if (strcmp(target.type, "dismiss") == 0)
        dismiss_reports(database, request);
    else
        reply_error(request, 400, "bad-request",
                    "type must be ban, unban, remove, approve, reject or dismiss");
}

static void get_schedule(Database *database, Request *request) {
    Rows rows = SELECT(database, "SELECT id FROM listed_tournaments WHERE status = 'waiting' AND "
                                 "starts > 0 ORDER BY starts LIMIT 100");
    json_t *events = json_array();
    for (int i = 0; i < rows.count; i++) {
        Entity event;
        if (entity_load(database, &TOURNAMENT_KIND, row_text(rows.at[i], "id"), &event)) {
            const TournamentSettings *settings = &((Tournament *)event.state)->settings;
            json_array_append_new(
                events, json_pack("{s:s,s:s,s:s,s:I,s:i}", "id", event.id, "title", settings->title,
                                  "rules", rule_set(settings->rules)->name, "startsAt",
                                  (json_int_t)settings->starts_at, "every", settings->every));
        }
        entity_free(&event);
    }
    reply_json(request, 200, json_pack("{s:o}", "events", events));
}

static void add_scheduled_event(Database *database, Request *request) {
    json_t *body = request_get_json(request);
    if (!body ||
        !body_has_only(body, FIELDS("title", "rules", "rounds", "clock", "startsAt", "every"),
                       &request->error) ||
        audit_log_has_key(database, request->idempotency_key))
        return;
    if (json_integer_value(json_object_get(body, "startsAt")) <= database->now.at) {
        reply_error(request, 422, "past-time", "startsAt must be in the future, in Unix ms");
        return;
    }
    TournamentId id;
    json_t *settings = json_copy(body);
    json_object_update_new(settings,
                           json_pack("{s:s,s:b,s:i,s:i}", "venue", "online", "listed", true, "wait",
                                     NO_SHOW_SECONDS, "pause", PAUSE_SECONDS));
    if (schedule_event(database, settings, &id, &request->error)) {
        char target[64];
        (void)snprintf(target, sizeof target, "tournament %s", id.text);
        audit_log_append(database, "schedule", target, "", request->idempotency_key);
    }
    json_decref(settings);
}

const Feature ADMIN_ACTIONS = {
    .routes = ROUTES(
        {"GET /api/v1/admin/search", &HOST, {READ(search_entities)}, .cost = 20},
        {"GET /api/v1/admin/queue", &HOST, {WRITE(get_queue)}, .cost = 5},
        {"POST /api/v1/admin/actions", &HOST, {WRITE(perform_action)}},
        {"GET /api/v1/admin/schedule", &HOST, {READ(get_schedule)}},
        {"POST /api/v1/admin/schedule", &HOST, {WRITE(add_scheduled_event), READ(get_schedule)}}),
};
