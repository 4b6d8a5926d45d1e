#include "domain/tournament/decide.h"

#include "domain/tournament/bracket.h"
#include "domain/tournament/derived_fields.h"
#include "domain/tournament/log.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Three times what 1,000 players need for 11 rounds. Online games do not count toward it.
    MAX_LOG_BYTES = 4 << 20,
    MAX_KEY_LENGTH = 255,
    MAX_BODY_VALUES = 4 * TOURNAMENT_MAX_PLAYERS + 200,
    // While too many entrants are in other games, one of the host's events tries again this often.
    RETRY_SECONDS = 20,
    MAX_RETRIES = 30,
};

// Subtracts the values in `value` from `budget`, and stops once that is negative.
static void count_values(const json_t *value, int depth, int *budget) {
    *budget = depth > 3 ? -1 : *budget - 1;
    for (size_t i = 0; *budget >= 0 && i < json_array_size(value); i++)
        count_values(json_array_get(value, i), depth + 1, budget);
    for (void *field = json_object_iter((json_t *)value); *budget >= 0 && field;
         field = json_object_iter_next((json_t *)value, field))
        count_values(json_object_iter_value(field), depth + 1, budget);
}

bool tournament_check_size(const json_t *body, DomainError *error) {
    if (json_array_size(json_object_get(body, "players")) > TOURNAMENT_MAX_PLAYERS)
        return REJECT(error, "too-many-entrants", WITH_NUMBER("max", TOURNAMENT_MAX_PLAYERS));
    int budget = MAX_BODY_VALUES;
    count_values(body, 0, &budget);
    return budget >= 0 || REJECT(error, "bad-request.too-many-values");
}

// Retries

// Keyed by the token, so that two senders' idempotency keys never collide.
static json_t *hash_for_sender(const TournamentCommand *command, const char *text) {
    uint8_t hash[crypto_shorthash_BYTES];
    TokenHash key = token_hash(command->bearer ? command->bearer : "");
    crypto_shorthash(hash, (const uint8_t *)text, strlen(text), key.bytes);
    return bytes_to_hex(hash, sizeof hash);
}

static json_t *compute_fingerprint(const TournamentCommand *command) {
    json_t *body = json_copy(command->body);
    json_object_del(body, "seq");
    char *text = json_dumps(body, JSON_COMPACT | JSON_SORT_KEYS);
    json_t *hash = text ? hash_for_sender(command, text) : NULL;
    json_decref(body);
    free(text);
    return hash;
}

static const json_t *find_event_with_key(const Tournament *t, const TournamentCommand *command) {
    json_t *key = command->key ? hash_for_sender(command, command->key) : NULL;
    const json_t *found = NULL;
    for (int i = t->seq; key && !found && i-- > 0;)
        if (json_equal(json_object_get(json_array_get(t->log, i), "key"), key))
            found = json_array_get(t->log, i);
    json_decref(key);
    return found;
}

// The earlier command with this idempotency key must have been the same.
static Decision decide_repeat(const json_t *earlier, const TournamentCommand *command,
                              DomainError *error) {
    json_t *fingerprint = compute_fingerprint(command);
    bool is_same = json_equal(fingerprint, json_object_get(earlier, "asked"));
    json_decref(fingerprint);
    return is_same || REJECT(error, "key-reused") ? DECISION_DONE : DECISION_REJECTED;
}

int tournament_find_joiner(const Tournament *t, const TournamentCommand *command, bool is_repeat) {
    if (command->player)
        return tournament_identify_sender(t, NULL, command->player).entrant;
    const json_t *event =
        is_repeat ? find_event_with_key(t, command) : json_array_get(t->log, t->seq - 1);
    int entrant = find_entrant(t, get_text(event, "player"));
    // The joiner may have been removed since, and the index given to someone else.
    bool is_current =
        entrant != NOBODY && json_array_get(t->log, t->entrants[entrant].entered_seq - 1) == event;
    return is_current ? entrant : NOBODY;
}

// Checks

bool tournament_would_draw(const Tournament *t, const TournamentCommand *command) {
    return has_type(command->body, "pair") &&
           tournament_identify_sender(t, command->bearer, NULL).role == ROLE_ORGANISER &&
           check_can_pair(t, command->body, &(DomainError){0});
}

static bool check_permission(const Tournament *t, Sender sender, json_t *body, DomainError *error) {
    const Action *action = find_action(get_text(body, "type"));
    if (sender.role == ROLE_VISITOR)
        return REJECT(error, "bad-token.tournament");
    if (!action || !action->fields)
        return REJECT(error, "bad-request.tournament-action");
    json_t *given = json_copy(body);
    json_object_del(given, "type");
    json_object_del(given, "seq");
    bool has_known_fields = body_has_only(given, action->fields, error);
    json_decref(given);
    if (!has_known_fields || !body_number(body, "seq", 0, INT32_MAX, &(int){0}, error))
        return false;
    if (!(action->roles & 1U << sender.role) ||
        (sender.role == ROLE_PLAYER && find_entrant(t, get_text(body, "player")) != sender.entrant))
        return REJECT(error, "not-allowed.role", WITH_TEXT("role", get_role_name(sender.role)));
    bool enters = has_type(body, "add") || has_type(body, "join") || has_type(body, "rejoin");
    return !enters || tournament_get_status(t) != TOURNAMENT_FINISHED || REJECT(error, "finished");
}

// Once the knockout is paired, a correction may not change who qualified for it. Until one of its
// games has a result, undoing it loses nothing, so the seeding may not change either.
static bool check_qualifiers(const Tournament *before, const Tournament *after, const json_t *event,
                             DomainError *error) {
    int first_round = before->round_count;
    while (first_round && before->rounds[first_round - 1].knockout)
        first_round--;
    bool is_correction = has_type(event, "settings") || has_type(event, "play-off") ||
                         (body_field(event, "board") && get_number(event, "round") <= first_round);
    if (!has_qualification(&before->settings) || first_round == before->round_count ||
        !is_correction)
        return true;
    int seeds[2][TOURNAMENT_MAX_PLAYERS];
    int count = list_qualifiers(before, seeds[0]);
    if (count < 0 || list_qualifiers(after, seeds[1]) != count)
        return reject_no_memory(error);
    bool has_results = false;
    for (int i = before->rounds[first_round].first; i < before->pairing_count; i++)
        has_results |= before->pairings[i].count && !before->pairings[i].walkover;
    bool qualified[TOURNAMENT_MAX_PLAYERS] = {0};
    for (int i = 0; i < count; i++)
        qualified[seeds[0][i]] = true;
    for (int i = 0; i < count; i++)
        if (!qualified[seeds[1][i]] || (!has_results && seeds[0][i] != seeds[1][i]))
            return REJECT(error, "later-round.qualifiers", WITH_NUMBER("round", first_round + 1));
    return true;
}

// Events

static json_t *build_creation(const TournamentCommand *command) {
    json_t *settings = json_deep_copy(command->body);
    TokenHash organiser = token_hash(command->bearer);
    json_t *event =
        json_pack("{ss so so so}", "type", "create", "organiser",
                  bytes_to_hex(organiser.bytes, sizeof organiser), "secret",
                  bytes_to_hex(command->secret, sizeof command->secret), "settings", settings);
    const char *const *top_level =
        command->from_server ? FIELDS("startsAt", "every", "pause") : FIELDS("players");
    for (; event && *top_level; top_level++) {
        json_object_set(event, *top_level, json_object_get(settings, *top_level));
        json_object_del(settings, *top_level);
    }
    return event;
}

json_t *tournament_build_successor(const Tournament *t, int64_t at) {
    const TournamentSettings *settings = &t->settings;
    int64_t every = settings->every * 1000LL;
    if (!every)
        return NULL;
    // Start times that passed while no server ran are skipped.
    int64_t missed = at > settings->starts_at ? (at - settings->starts_at) / every : 0;
    json_t *body = json_deep_copy(json_object_get(json_array_get(t->log, 0), "settings"));
    json_object_update_new(body, json_pack("{sI si si}", "startsAt",
                                           settings->starts_at + (missed + 1) * every, "every",
                                           settings->every, "pause", settings->pause));
    return body;
}

static json_t *build_metadata(const Tournament *t, const TournamentCommand *command, Role role,
                              const CommandContext *now) {
    bool upgrades =
        t->version < TOURNAMENT_VERSION && tournament_get_status(t) != TOURNAMENT_FINISHED;
    return json_pack("{ss sI sI so* so* so*}", "by", get_role_name(role), "at", now->at, "clock",
                     now->clock, "version", upgrades ? json_integer(TOURNAMENT_VERSION) : NULL,
                     "key", command->key ? hash_for_sender(command, command->key) : NULL, "asked",
                     command->key ? compute_fingerprint(command) : NULL);
}

static bool serialize_event(const Tournament *before, const Tournament *after, json_t *event,
                            CommandResult *command_result) {
    add_room_changes(before, after, event);
    add_redactions(before, after, event);
    // Followers, such as a class, read the standings whenever a round is complete.
    command_result->routine = find_open_pairing(after) && !before->settings.listed &&
                              !after->settings.listed && !after->settings.starts_at &&
                              !json_object_get(event, "open") && !json_object_get(event, "close") &&
                              !json_object_get(event, "redact");
    char *text = json_dumps(event, JSON_COMPACT | JSON_REAL_PRECISION(15));
    bool serialized = text != NULL;
    if (serialized)
        text_append(&command_result->event, text);
    free(text);
    return serialized || reject_no_memory(&command_result->error);
}

// Every field that Action.fields permits is validated, replaced or deleted on the way.
static Decision write_event(const Tournament *t, const TournamentCommand *command, Role role,
                            const CommandContext *now, CommandResult *command_result) {
    DomainError *error = &command_result->error;
    json_t *event = command->creates ? build_creation(command) : json_deep_copy(command->body);
    Tournament after = {0};
    bool allocated = json_object_update_new(event, build_metadata(t, command, role, now)) == 0 &&
                     tournament_copy(t, &after);
    bool accepted =
        (allocated || reject_no_memory(error)) && add_derived_fields(t, command, event, error) &&
        tournament_change(&after, event, error) && check_qualifiers(t, &after, event, error) &&
        (after.is_unchanged || serialize_event(t, &after, event, command_result));
    Decision decision = !accepted            ? DECISION_REJECTED
                        : after.is_unchanged ? DECISION_DONE
                                             : DECISION_APPEND;
    tournament_free(&after);
    json_decref(event);
    return decision;
}

static Decision decide_command(const Tournament *t, const TournamentCommand *command,
                               const CommandContext *now, CommandResult *command_result) {
    DomainError *error = &command_result->error;
    Sender sender = command->from_server ? (Sender){ROLE_SERVER, NOBODY}
                    : command->creates
                        ? (Sender){ROLE_ORGANISER, NOBODY}
                        : tournament_identify_sender(t, command->bearer, command->player);
    if (command->creates ? t->seq > 0
                         : sender.role == ROLE_PLAYER && has_type(command->body, "join"))
        return DECISION_DONE;
    if (!tournament_check_size(command->body, error))
        return DECISION_REJECTED;
    const json_t *earlier = find_event_with_key(t, command);
    if (!command->creates && !t->seq)
        REJECT(error, "no-tournament");
    else if (command->key && strlen(command->key) > MAX_KEY_LENGTH)
        REJECT(error, "bad-request.key-too-long", WITH_NUMBER("max", MAX_KEY_LENGTH));
    else if (t->log_bytes > MAX_LOG_BYTES && !command->from_server)
        REJECT(error, "log-full");
    else if (earlier)
        return decide_repeat(earlier, command, error);
    else if (command->creates || command->from_server ||
             check_permission(t, sender, command->body, error))
        return write_event(t, command, sender.role, now, command_result);
    return DECISION_REJECTED;
}

// Takes the reference to `body`. `busy` may be NULL.
static Decision decide_server_action(const Tournament *t, json_t *body, const bool *busy,
                                     const CommandContext *now, CommandResult *command_result) {
    TournamentCommand command = {body, .from_server = true, .busy = busy};
    Decision decision = body ? decide_command(t, &command, now, command_result) : DECISION_DONE;
    json_decref(body);
    return decision;
}

// The host's events

int64_t tournament_get_deadline(const Tournament *t) {
    bool is_running =
        t->round_count ? tournament_get_status(t) == TOURNAMENT_PLAYING : t->due_count;
    if (!t->settings.starts_at || !is_running || find_open_pairing(t))
        return 0;
    return t->played_clock + (t->due_count ? RETRY_SECONDS : t->settings.pause) * 1000LL + 1;
}

// Pairs a round. If that is impossible it waits for busy entrants, or else finishes the event, or
// deletes one that never began.
static Decision decide_next_round(const Tournament *t, const bool *busy, const CommandContext *now,
                                  CommandResult *command_result) {
    DomainError *error = &command_result->error;
    if (!t->due_count)
        return DECISION_DONE;
    Decision decision =
        decide_server_action(t, json_pack("{ss}", "type", "pair"), busy, now, command_result);
    if (decision != DECISION_REJECTED || domain_error_is(error, "no-memory") ||
        domain_error_is(error, "damaged"))
        return decision;
    *error = (DomainError){0};
    for (int i = 0; busy && i < t->entrant_count && t->due_count < MAX_RETRIES; i++)
        if (busy[i] && !t->entrants[i].withdrawn)
            return DECISION_DONE;
    return t->round_count ? decide_server_action(t, json_pack("{ss}", "type", "finish"), NULL, now,
                                                 command_result)
                          : DECISION_EXPIRED;
}

Decision tournament_decide(const Tournament *t, const TournamentCommand *command,
                           const CommandContext *now, CommandResult *command_result) {
    if (command && command->body)
        return decide_command(t, command, now, command_result);
    if (command && command->notice == NOTICE_PAIR)
        return decide_next_round(t, command->busy, now, command_result);
    if (command && command->notice != NOTICE_START)
        return decide_server_action(t, build_room_action(t, command->room_code, command->room),
                                    NULL, now, command_result);
    int64_t deadline = tournament_get_deadline(t);
    bool is_due = command ? t->settings.starts_at && !t->round_count && !t->due_count
                          : deadline && deadline <= now->clock;
    return decide_server_action(t, is_due ? json_pack("{ss}", "type", "due") : NULL, NULL, now,
                                command_result);
}
