// An event and its rooms change together: a round's rooms open in the transaction that pairs it,
// and a result is entered in the one that ends its game. So no crash can lose a result or double
// one.
#include "server/api/tournaments/tournaments.h"

#include "domain/tournament/log.h"
#include "server/api/moderation/moderation.h"
#include "server/api/rooms/rooms.h"

#include <stdlib.h>
#include <string.h>

// `starts` is 0 for an organiser's event.
const Table LISTED_TOURNAMENTS = {
    "listed_tournaments",
    .since = 2,
    .columns = "id text, title text, rules text, status text, players int, starts int, changed int",
    .key = "id",
    .indexes = LIST("changed", "(starts) WHERE status = 'waiting' AND starts > 0"),
    .derived = true,
    .owner = &TOURNAMENT_KIND,
    .owner_column = "id"};

const Table ENTRIES = {"entries",
                       .since = 2,
                       .columns = "tournament text, player text",
                       .key = "tournament, player",
                       .derived = true,
                       .owner = &TOURNAMENT_KIND,
                       .owner_column = "tournament"};

TournamentId derive_tournament_id(const char *secret, const char *token, const json_t *body) {
    TournamentId id = {0};
    char *serialized = json_dumps(body, JSON_COMPACT | JSON_SORT_KEYS);
    Text text = {0};
    text_format(&text, "tournament %s %s", token, serialized ? serialized : "");
    for (int half = 0; half < 2; half++) {
        text_append_char(&text, '+');
        RoomCode code = code_from_bits(keyed_hash(secret, text_string(&text), text.length));
        memcpy(id.text + half * CODE_LENGTH, code.text, CODE_LENGTH);
    }
    // An empty id is rejected, where a cut text would give every such event the same one.
    if (!serialized || text.failed)
        id = (TournamentId){0};
    text_free(&text);
    free(serialized);
    return id;
}

static const json_t *get_last_event(const Tournament *t) {
    return json_array_get(t->log, t->seq - 1);
}

static void derive_tournament_rows(Database *database, const Entity *entity, const char *event) {
    (void)event;
    const Tournament *t = entity->state;
    const char *joiner = json_string_value(json_object_get(get_last_event(t), "account"));
    if (joiner)
        EXEC(database,
             "INSERT INTO entries (tournament, player)"
             " VALUES ($1, $2) ON CONFLICT DO NOTHING",
             TEXT(entity->id), TEXT(joiner));
    if (t->settings.listed || json_object_get(get_last_event(t), "settings"))
        EXEC(database, "DELETE FROM listed_tournaments WHERE id = $1", TEXT(entity->id));
    if (t->settings.listed)
        EXEC(database,
             "INSERT INTO listed_tournaments (id, title, rules, status, players, starts, changed)"
             " VALUES ($1, $2, $3, $4, $5, $6, $7)",
             TEXT(entity->id), TEXT(t->settings.title), TEXT(rule_set(t->settings.rules)->name),
             TEXT(t->due_count ? "playing" : tournament_get_status_name(t)),
             NUMBER(count_players(t)), NUMBER(t->settings.starts_at),
             NUMBER(json_integer_value(json_object_get(get_last_event(t), "at"))));
}

// The code may be that of a room that somebody else had made first.
static void delete_room(Database *database, const Entity *entity, const char *code) {
    Entity room;
    if (entity_load(database, &ROOM_KIND, code, &room) &&
        strcmp(((Room *)room.state)->settings.tournament, entity->id) == 0)
        entity_delete(database, &ROOM_KIND, code);
    entity_free(&room);
}

void execute_server_action(Database *database, const char *id, json_t *action) {
    TournamentCommand command = {action, .from_server = true};
    if (action)
        entity_execute(database, &TOURNAMENT_KIND, id, &command, &(DomainError){0});
    else
        database_fail(database, "out of memory");
    json_decref(action);
}

static void open_and_close_rooms(Database *database, const Entity *entity) {
    const Tournament *t = entity->state;
    const json_t *closed = json_object_get(get_last_event(t), "close");
    for (size_t i = 0; i < json_array_size(closed); i++)
        delete_room(database, entity, json_string_value(json_array_get(closed, i)));
    const json_t *opened = json_object_get(get_last_event(t), "open");
    for (size_t i = 0; i < json_array_size(opened); i++) {
        int board = (int)json_integer_value(json_array_get(json_array_get(opened, i), 0));
        const Pairing *pairing = &t->pairings[get_latest_round(t)->first + board - 1];
        RoomRecord record = tournament_build_room(t, entity->id, pairing, &database->now);
        // If the code is taken, reopening the board gives it another.
        if (!open_room(database, pairing->room.text, &record) && !database->failed)
            execute_server_action(
                database, entity->id,
                json_pack("{ss si si}", "type", "reopen", "round", t->round_count, "board", board));
    }
}

static void redact_stored_events(Database *database, const Entity *entity) {
    const Tournament *t = entity->state;
    const json_t *seqs = json_object_get(get_last_event(t), "redact");
    for (size_t i = 0; i < json_array_size(seqs); i++) {
        int seq = (int)json_integer_value(json_array_get(seqs, i));
        char *text = redact_event(t, seq);
        if (text)
            EXEC(database, "UPDATE events SET data = $3 WHERE entity = $1 AND seq = $2",
                 TEXT(entity_key(entity).text), NUMBER(seq), TEXT(text));
        else
            database_fail(database, "out of memory");
        free(text);
        database->needs_scrub = true;
    }
}

// The list leads strangers to the roster, so the host approves that as well as the title.
static void update_listing(Database *database, const Entity *entity) {
    const Tournament *t = entity->state;
    if (t->settings.starts_at || t->structure_seq != t->seq)
        return;
    if (!t->settings.listed) {
        listing_withdraw(database, "tournament", entity->id);
        return;
    }
    Text content = {0};
    text_append(&content, t->settings.title);
    for (int i = 0; i < t->settings.division_count; i++)
        text_format(&content, "\n%s", t->settings.divisions[i]);
    for (const Entrant *entrant = t->entrants; entrant < t->entrants + t->entrant_count; entrant++)
        if (!entrant->removed)
            text_format(&content, "\n%s%s%s", entrant->name, *entrant->team ? ", " : "",
                        entrant->team);
    if (content.failed)
        database_fail(database, "out of memory");
    else
        listing_request(database, "tournament", entity->id, text_string(&content));
    text_free(&content);
}

void expel_player(Database *database, const char *id, const Tournament *t, const char *player) {
    int entrant = tournament_identify_sender(t, NULL, player).entrant;
    if (entrant != NOBODY && !t->entrants[entrant].expelled)
        execute_server_action(
            database, id,
            json_pack("{ss so}", "type", "expel", "player", entrant_to_json(entrant)));
}

// Follows a "due" event: expels banned and deleted players, and pairs the next round without those
// who are in another game.
static void pair_due_round(Database *database, const Entity *entity) {
    const Tournament *t = entity->state;
    bool busy[TOURNAMENT_MAX_PLAYERS] = {0};
    bool is_active[TOURNAMENT_MAX_PLAYERS] = {0};
    Rows rows = SELECT(
        database,
        "SELECT p.id, (SELECT count(*) FROM playing WHERE player = p.id AND slow = 0) AS game_count"
        " FROM entries e JOIN players p ON p.id = e.player WHERE e.tournament = $1 AND p.banned = "
        "0",
        TEXT(entity->id));
    for (int i = 0; i < rows.count; i++) {
        int entrant = tournament_identify_sender(t, NULL, row_text(rows.at[i], "id")).entrant;
        if (entrant == NOBODY)
            continue;
        is_active[entrant] = true;
        busy[entrant] = row_number(rows.at[i], "game_count") > 0;
    }
    // Catches those who were banned or deleted before schema 3.
    for (int i = 0; i < t->entrant_count && !database->failed; i++)
        if (!is_active[i])
            expel_player(database, entity->id, t, t->entrants[i].player);
    DomainError error = {0};
    if (!entity_execute(database, &TOURNAMENT_KIND, entity->id,
                        &(TournamentCommand){.notice = NOTICE_PAIR, .busy = busy}, &error) &&
        domain_error_is(&error, "no-memory"))
        database_fail(database, "out of memory");
}

static void react_to_tournament(Database *database, const Entity *entity, const char *event) {
    (void)event;
    redact_stored_events(database, entity);
    update_listing(database, entity);
    open_and_close_rooms(database, entity);
    if (has_type(get_last_event(entity->state), "due"))
        pair_due_round(database, entity);
}

static bool has_open_room(const Tournament *t) {
    for (int i = 0; i < t->pairing_count; i++)
        if (*t->pairings[i].room.text)
            return true;
    return false;
}

// The rooms hold the roster's names. Those of the host's events hold none, and are their players'
// games.
static void delete_rooms(Database *database, const Entity *entity) {
    const Tournament *t = entity->state;
    // Finishing first keeps the event from reopening each room that is deleted.
    if (!t->settings.starts_at && !entity->damaged && has_open_room(t))
        execute_server_action(database, entity->id, json_pack("{ss}", "type", "finish"));
    for (int seq = 0; seq < t->seq && !t->settings.starts_at; seq++) {
        const json_t *opened = json_object_get(json_array_get(t->log, seq), "open");
        for (size_t i = 0; i < json_array_size(opened); i++)
            delete_room(database, entity,
                        json_string_value(json_array_get(json_array_get(opened, i), 1)));
    }
}

static void erase_tournament(Database *database, const Entity *entity) {
    delete_rooms(database, entity);
    listing_withdraw(database, "tournament", entity->id);
}

// A tournament that is deleted or damaged must not keep the room from changing.
static void notify_tournament(Database *database, const Entity *room, TournamentNotice notice) {
    const Room *state = room->state;
    TournamentCommand command = {.notice = notice,
                                 .room = notice == NOTICE_ROOM_ENDED ? state : NULL,
                                 .room_code = room_code_of(room)};
    DomainError error = {0};
    if (*state->settings.tournament &&
        !entity_execute(database, &TOURNAMENT_KIND, state->settings.tournament, &command, &error) &&
        domain_error_is(&error, "no-memory"))
        database_fail(database, "out of memory");
}

static void react_to_room(Database *database, const Entity *room, const char *event) {
    (void)event;
    if (((const Room *)room->state)->ending)
        notify_tournament(database, room, NOTICE_ROOM_ENDED);
}

static void erase_room(Database *database, const Entity *room) {
    if (!((const Room *)room->state)->ending)
        notify_tournament(database, room, NOTICE_ROOM_DELETED);
}

const Kind TOURNAMENT_ROOMS = {.react = react_to_room, .erase = erase_room};

static bool apply_to_tournament(void *state, const char *event) {
    return tournament_apply(state, event);
}

static Decision decide_tournament(const void *state, const void *request, const CommandContext *now,
                                  CommandResult *command_result) {
    return tournament_decide(state, request, now, command_result);
}

static void clear_tournament(void *state) {
    tournament_free(state);
    text_free(&((TournamentState *)state)->view);
    text_free(&((TournamentState *)state)->changes);
    tracker_free(&((TournamentState *)state)->tracker);
}

static int64_t get_tournament_deadline(const void *state) {
    return tournament_get_deadline(state);
}

static bool is_yet_to_start(Database *database, const Entity *entity) {
    return ((const Tournament *)entity->state)->settings.starts_at > database->now.at;
}

const Kind TOURNAMENT_KIND = {
    .name = "tournament",
    .prefix = "t:",
    .size = sizeof(TournamentState),
    .apply = apply_to_tournament,
    .decide = decide_tournament,
    .clear = clear_tournament,
    .deadline = get_tournament_deadline,
    .derive = derive_tournament_rows,
    .react = react_to_tournament,
    .erase = erase_tournament,
    .is_cached = true,
    .retention_days = 400,
    .is_retained = is_yet_to_start,
};
