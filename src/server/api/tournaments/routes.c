// The routes of tournaments. Slow work (drawing a round, writing every game) runs on a copy of the
// state on a worker thread, so that no move in any room waits for it.
#include "domain/tournament/export.h"
#include "domain/tournament/log.h"
#include "platform/i18n/catalog.h"
#include "server/api/moderation/moderation.h"
#include "server/api/players/circles.h"
#include "server/api/players/players.h"
#include "server/api/rooms/rooms.h"
#include "server/api/tournaments/tournaments.h"
#include "server/http/router.h"
#include "server/http/stream.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LOG_REPLY_EVENTS = 100,
    MAX_LOG_REPLY_BYTES = 64 << 10, // a page ends with the event that passes this
    MAX_FOLLOWERS = 2 * TOURNAMENT_MAX_PLAYERS,
    LISTED_MS = 7 * DAY_SECONDS * 1000
};

static const RateLimit CREATIONS = {60, 60000, "too-many-tournaments",
                                    "this address has made too many tournaments; wait a minute"};

static const Tournament *get_tournament(const CachedEntity *cached) {
    return cached->entity.state;
}

// Queries

static void select_tournament(Request *request) {
    request_select_entity(request, &TOURNAMENT_KIND, request->params[0], NULL);
}

// Only the host's events take players' tokens, so the others need no query.
static void identify_if_hosted(Request *request, CachedEntity *cached) {
    if (request->bearer && get_tournament(cached)->settings.starts_at)
        request_continue(request, (Step)READ(identify_caller));
}

// The site's player whose token came with the request, or NULL.
static const char *get_player(const Request *request) {
    return *request->caller.id.text && !request->caller.banned ? request->caller.id.text : NULL;
}

// The token is that of an entrant who has just joined, or NULL.
static void reply_state(Request *request, CachedEntity *cached, Sender sender, const char *token) {
    TournamentState *state = cached->entity.state;
    const Tournament *t = &state->tournament;
    if (state->view_seq != t->seq || state->view.failed) {
        text_clear(&state->view);
        view_tournament(&state->view, t, cached->entity.id);
        state->view.failed |= !tracker_update(&state->tracker, t);
        state->view_seq = t->seq;
    }
    json_t *own = json_pack("{sI so ss*}", "now",
                            entity_cache_get_context(&request->http.server->cache, cached).at,
                            "you", view_sender(t, sender), "token", token);
    Text text = {.failed = json_object_update_new(own, settings_to_json(&t->settings)) != 0 ||
                           state->view.failed};
    text_append_json(&text, own);
    // The shared fields go inside the sender's own object.
    if (!text.failed) {
        text.bytes[text.length - 1] = ',';
        text_append(&text, state->view.bytes);
        text_append_char(&text, '}');
    }
    reply_json_text(request, 200, &text);
}

static void show_state(Request *request, CachedEntity *cached) {
    reply_state(
        request, cached,
        tournament_identify_sender(get_tournament(cached), request->bearer, get_player(request)),
        NULL);
}

static void write_event(Text *text, const CachedEntity *cached, int seq) {
    text_append_json(text, view_tournament_event(get_tournament(cached), seq));
}

// Every stream is sent the same changes: those since the tracker's previous update.
static void write_changes(Text *text, const EntityCache *cache, const CachedEntity *cached,
                          int seat) {
    (void)cache;
    (void)seat;
    TournamentState *state = cached->entity.state;
    const Tournament *t = &state->tournament;
    if (state->changes_seq != t->seq || state->changes.failed) {
        tracker_update(&state->tracker, t);
        text_clear(&state->changes);
        tracker_write_changes(&state->tracker, t, state->tracker.previous_seq, &state->changes);
        state->changes_seq = t->seq;
    }
    text_append(text, text_string(&state->changes));
    text->failed |= state->changes.failed;
}

static void show_changes(Request *request, CachedEntity *cached) {
    TournamentState *state = cached->entity.state;
    long after = strtol(request_get_query(request, "after").text, NULL, 10);
    Text text = {0};
    tracker_update(&state->tracker, &state->tournament);
    tracker_write_changes(&state->tracker, &state->tournament,
                          after > 0 && after < INT32_MAX ? (int)after : 0, &text);
    reply_json_text(request, 200, &text);
}

static void show_events(Request *request, CachedEntity *cached) {
    static const StreamView events = {write_event, .max_spectators = MAX_FOLLOWERS};
    static const StreamView changes = {
        .write_state = write_changes, .state_event = "changes", .max_spectators = MAX_FOLLOWERS};
    reply_stream(request, cached, NO_SEAT,
                 request_get_query(request, "changes").given ? &changes : &events);
}

static void show_log(Request *request, CachedEntity *cached) {
    long before = strtol(request_get_query(request, "before").text, NULL, 10);
    int seq = before > 0 && before <= cached->entity.seq ? (int)before - 1 : cached->entity.seq;
    Text text = {0};
    text_append(&text, "{\"log\":[");
    for (int count = 0;
         seq > 0 && count < MAX_LOG_REPLY_EVENTS && text.length < MAX_LOG_REPLY_BYTES; count++) {
        text_append(&text, count ? "," : "");
        write_event(&text, cached, seq--);
    }
    text_append(&text, "]}");
    reply_json_text(request, 200, &text);
}

// Files

typedef struct {
    Tournament copy;
    PlayerName nicknames[TOURNAMENT_MAX_SCHEDULED];
} Export;

static void free_export(void *export) {
    tournament_free(&((Export *)export)->copy);
}

static const char *get_language(const Request *request) {
    return catalog_get_language(request_get_query(request, "lang").text);
}

static void read_nicknames(Database *database, Request *request) {
    Export *export = request->data;
    for (int i = 0; i < export->copy.entrant_count; i++) {
        if (export->copy.entrants[i].removed)
            continue;
        export->nicknames[i] =
            nickname_of(database, export->copy.entrants[i].player, get_language(request));
        export->copy.entrants[i].name = export->nicknames[i].text;
    }
}

// Only the host's events need the database, for their players' nicknames.
static void copy_for_export(Request *request, CachedEntity *cached) {
    const Tournament *t = get_tournament(cached);
    if (!tournament_copy(t, &((Export *)request->data)->copy))
        REJECT(&request->error, "no-memory");
    else if (t->settings.starts_at)
        request_continue(request, (Step)READ(read_nicknames));
}

static const char *get_heading(const void *language, const char *column) {
    return catalog_find(language, key_in("standings", column).text);
}

static void write_csv(Request *request) {
    Text text = {0};
    export_standings_csv(&text, &((Export *)request->data)->copy, get_heading,
                         get_language(request));
    reply_header(request, "Content-Disposition", "attachment; filename=\"standings.csv\"");
    reply_text(request, 200, "text/csv; charset=utf-8", &text);
}

static void write_pdn(Request *request) {
    Text text = {0};
    export_games_pdn(&text, &((Export *)request->data)->copy);
    reply_header(request, "Content-Disposition", "attachment; filename=\"games.pdn\"");
    reply_text(request, 200, "text/plain; charset=utf-8", &text);
}

// Commands

typedef struct {
    TournamentCommand command;
    Token token;     // of a new event
    Tournament copy; // to draw from
    Draw draw;
} PendingCommand;

static void free_pending_command(void *pending) {
    tournament_free(&((PendingCommand *)pending)->copy);
}

static void read_creation(Request *request) {
    PendingCommand *pending = request->data;
    uint8_t random[TOKEN_RANDOM_BYTES];
    randombytes_buf(random, sizeof random);
    json_t *body = request_get_json(request);
    if (!body || !tournament_check_size(body, &request->error) ||
        !body_token(body, token_from_bytes(random).text, &pending->token, &request->error))
        return;
    json_object_del(body, "token");
    pending->command =
        (TournamentCommand){body, pending->token.text, request->idempotency_key, .creates = true};
    randombytes_buf(pending->command.secret, sizeof pending->command.secret);
    TournamentId id = derive_tournament_id(request->http.server->cache.heartbeat.secret,
                                           pending->token.text, body);
    request_select_entity(request, &TOURNAMENT_KIND, id.text, &pending->command);
}

static void reply_created(Request *request, CachedEntity *cached) {
    reply_json(request, 201,
               json_pack("{ss ss}", "id", cached->entity.id, "token",
                         ((PendingCommand *)request->data)->token.text));
}

static void reply_acted(Request *request, CachedEntity *cached) {
    const TournamentCommand *command = request->entity.command;
    const Tournament *t = get_tournament(cached);
    Sender sender = tournament_identify_sender(t, command->bearer, command->player);
    // An invitation can do nothing but join, and is then exchanged for the entrant's own token.
    int joiner = sender.role == ROLE_GUEST
                     ? tournament_find_joiner(t, command, !request->entity.appended)
                     : NOBODY;
    bool joined = joiner != NOBODY;
    if (joined)
        sender = (Sender){ROLE_PLAYER, joiner};
    else if (has_type(command->body, "replace-link") && sender.role == ROLE_VISITOR)
        sender = tournament_identify_sender(t, get_text(command->body, "token"), NULL);
    Token token = tournament_derive_token(t, format_entrant_id(sender.entrant).text);
    reply_state(request, cached, sender, joined ? token.text : NULL);
}

static void prepare_action(Request *request, CachedEntity *cached);

static void redraw_if_outdated(Request *request) {
    bool has_time = metrics_now_us() - request->http.started_us < REQUEST_TIMEOUT_MS * 1000 / 2;
    if (!has_time || !domain_error_is(&request->error, DRAW_OUTDATED))
        return;
    request->error = (DomainError){0};
    select_tournament(request);
    request_continue(request, (Step)ENTITY(prepare_action));
}

// Touches only the request, so a step on any thread may call it.
static void submit_action(Request *request) {
    TournamentCommand *command = &((PendingCommand *)request->data)->command;
    command->player = get_player(request);
    request_select_entity(request, &TOURNAMENT_KIND, request->params[0], command);
    request->entity.on_error = redraw_if_outdated;
    request_continue(request, (Step)ENTITY(reply_acted));
}

static void identify_and_submit(Database *database, Request *request) {
    identify_caller(database, request);
    if (has_type(request->json, "join") && get_player(request) &&
        player_is_restricted(database, get_player(request)))
        reply_error(request, 403, "not-allowed",
                    "this player's class does not allow games with strangers");
    else
        submit_action(request);
}

// If there is no round to draw, deciding finds that out again at once, and says why.
static void draw_and_submit(Request *request) {
    PendingCommand *pending = request->data;
    if (draw_round(&pending->copy, &pending->draw, &(DomainError){0}))
        pending->command.draw = &pending->draw;
    submit_action(request);
}

static void prepare_action(Request *request, CachedEntity *cached) {
    PendingCommand *pending = request->data;
    const Tournament *t = get_tournament(cached);
    if (!request_get_json(request))
        return;
    pending->command = (TournamentCommand){request->json, request->bearer, request->idempotency_key,
                                           .draw_seq = t->seq};
    tournament_free(&pending->copy);
    pending->copy = (Tournament){0};
    if (request->bearer && t->settings.starts_at)
        request_continue(request, (Step)READ(identify_and_submit));
    else if (!tournament_would_draw(t, &pending->command))
        submit_action(request);
    else if (tournament_copy(t, &pending->copy))
        request_continue(request, (Step)WORKER(draw_and_submit));
    else
        REJECT(&request->error, "no-memory");
}

static void require_organiser(Request *request, CachedEntity *cached) {
    Role role = tournament_identify_sender(cached->entity.state, request->bearer, NULL).role;
    if (role == ROLE_VISITOR)
        reply_error(request, 401, "bad-token", "this needs the organiser's token");
    else if (role != ROLE_ORGANISER)
        reply_error(request, 403, "not-allowed", "a %s's token cannot do that",
                    get_role_name(role));
}

// Deleting, and actions that open rooms or change a listing, need the whole log on the database
// thread. It may be too long to replay in one job.
static void preload_tournament(Database *database, Request *request) {
    if (entity_preload_page(database, &TOURNAMENT_KIND, request->params[0]))
        request_continue(request, (Step)READ(preload_tournament));
}

static void preload_if_long(Request *request, CachedEntity *cached) {
    if (cached->entity.log_bytes > 4UL * LOG_PAGE_BYTES)
        request_continue(request, (Step)READ(preload_tournament));
}

static void delete_tournament(Database *database, Request *request) {
    if (entity_delete(database, &TOURNAMENT_KIND, request->params[0]))
        reply_json(request, 200, json_object());
    else
        reject_missing_entity(&TOURNAMENT_KIND, &request->error);
}

// The host's coming events, soonest first, and then the latest of the rest.
static void list_tournaments(Database *database, Request *request) {
    Rows rows = SELECT(database,
                       "SELECT id, title, rules, status, players, starts FROM listed_tournaments"
                       " WHERE (changed > $1 OR (status = 'waiting' AND starts > 0))"
                       " AND (starts > 0 OR " IS_APPROVED(
                           "'tournament'",
                           "listed_tournaments.id") ")"
                                                    " ORDER BY status = 'finished', starts = 0, "
                                                    "CASE status WHEN 'finished' "
                                                    "THEN 0 ELSE starts END, changed DESC LIMIT 20",
                       NUMBER(database->now.at - LISTED_MS));
    json_t *list = json_array();
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_array_append_new(
            list,
            json_pack("{ss ss ss ss sI so}", "id", row_text(row, "id"), "title",
                      row_text(row, "title"), "rules", row_text(row, "rules"), "status",
                      row_text(row, "status"), "players", row_number(row, "players"), "startsAt",
                      row_number(row, "starts") ? json_integer(row_number(row, "starts"))
                                                : json_null()));
    }
    reply_json(request, 200, json_pack("{so}", "tournaments", list));
}

static void get_cards(Database *database, Request *request) {
    Rows listed =
        SELECT(database, "SELECT rules FROM listed_tournaments WHERE id = $1 AND starts > 0",
               TEXT(request->params[0]));
    Rules rules = RULES_AMERICAN;
    if (!listed.count || !rules_from_name(row_text(listed.at[0], "rules"), &rules)) {
        reply_error(request, 404, "no-tournament", "the host has no event with that id");
        return;
    }
    Rows rows = SELECT(database,
                       "SELECT " CARD_COLUMNS " FROM entries e" WITH_CARD(
                           "e.player", "$2") " WHERE e.tournament = $1 AND p.id IS NOT NULL",
                       TEXT(request->params[0]), NUMBER(rules));
    json_t *cards = json_array();
    for (int i = 0; i < rows.count; i++)
        json_array_append_new(cards, card_in(database, rows.at[i]));
    reply_json(request, 200, json_pack("{so}", "players", cards));
}

extern const ErrorMapping TOURNAMENT_ERRORS[];

// An id has 75 bits, so nobody is locked out because a neighbour mistyped one.
const Feature TOURNAMENTS = {
    .errors = TOURNAMENT_ERRORS,
    .records = {KINDS(&TOURNAMENT_KIND), TABLES(&LISTED_TOURNAMENTS, &ENTRIES),
                .follows = &ROOM_KIND, .follower = &TOURNAMENT_ROOMS},
    .routes = ROUTES(
        {"POST /api/v1/tournaments/*/actions",
         &TOKEN_HOLDER,
         {LOOP(select_tournament), ENTITY(preload_if_long), ENTITY(prepare_action)},
         .cost = 1,
         .max_body = MAX_LARGE_BODY_BYTES,
         .unguessable = true,
         DATA(PendingCommand, free_pending_command)},
        {"GET /api/v1/tournaments/*/events",
         &ANYONE,
         {LOOP(select_tournament), ENTITY(show_events)},
         .unguessable = true},
        {"GET /api/v1/tournaments/*/changes",
         &ANYONE,
         {LOOP(select_tournament), ENTITY(show_changes)},
         .unguessable = true},
        {"GET /api/v1/tournaments/*/log",
         &ANYONE,
         {LOOP(select_tournament), ENTITY(show_log)},
         .cost = 2,
         .unguessable = true},
        {"GET /api/v1/tournaments/*/csv",
         &ANYONE,
         {LOOP(select_tournament), ENTITY(copy_for_export), WORKER(write_csv)},
         .cost = 10,
         .unguessable = true,
         DATA(Export, free_export)},
        {"GET /api/v1/tournaments/*/pdn",
         &ANYONE,
         {LOOP(select_tournament), ENTITY(copy_for_export), WORKER(write_pdn)},
         .cost = 50,
         .unguessable = true,
         DATA(Export, free_export)},
        {"GET /api/v1/tournaments/*/players", &ANYONE, {READ(get_cards)}, .unguessable = true},
        {"GET /api/v1/tournaments/*",
         &ANYONE,
         {LOOP(select_tournament), ENTITY(identify_if_hosted), ENTITY(show_state)},
         .unguessable = true},
        {"DELETE /api/v1/tournaments/*",
         &TOKEN_HOLDER,
         {LOOP(select_tournament), ENTITY(require_organiser), READ(preload_tournament),
          WRITE(delete_tournament)},
         .cost = 5,
         .unguessable = true},
        {"GET /api/v1/tournaments", &ANYONE, {READ(list_tournaments)}},
        {"POST /api/v1/tournaments",
         &ANYONE,
         {LOOP(read_creation), ENTITY(reply_created)},
         .rate_limit = &CREATIONS,
         .max_body = MAX_LARGE_BODY_BYTES,
         DATA(PendingCommand, free_pending_command)}),
};
