#include "domain/tournament/roster.h"

#include <stdlib.h>
#include <string.h>

bool read_entrant(const Tournament *t, const json_t *id, int *entrant, DomainError *error) {
    *entrant = find_entrant(t, json_string_value(id));
    if (!json_is_string(id))
        return REJECT(error, "bad-request.entrant-id");
    return *entrant != NOBODY ||
           REJECT(error, "no-entrant", WITH_TEXT("id", json_string_value(id)));
}

Entrant *read_player_field(const Tournament *t, const json_t *event, DomainError *error) {
    int entrant = 0;
    return read_entrant(t, json_object_get(event, "player"), &entrant, error)
               ? &t->entrants[entrant]
               : NULL;
}

static int get_capacity(const Tournament *t) {
    return t->settings.starts_at ? TOURNAMENT_MAX_SCHEDULED : TOURNAMENT_MAX_PLAYERS;
}

int find_free_index(const Tournament *t) {
    for (int i = 0; t->entrant_count >= get_capacity(t) && i < t->entrant_count; i++)
        if (t->entrants[i].removed)
            return i;
    return t->entrant_count;
}

// A round robin needs a round for each player, or team, in its largest division.
static bool check_round_robin_size(const Tournament *t, DomainError *error) {
    int sizes[TOURNAMENT_MAX_DIVISIONS] = {0};
    bool has_team[TOURNAMENT_MAX_PLAYERS] = {0};
    for (int i = 0; t->settings.system == SYSTEM_ROUND_ROBIN && i < t->entrant_count; i++) {
        const Entrant *entrant = &t->entrants[i];
        if (entrant->removed || (t->settings.team_boards && has_team[entrant->team_index]))
            continue;
        has_team[entrant->team_index] = true;
        if (++sizes[entrant->division] > TOURNAMENT_MAX_ROUNDS)
            return REJECT(error, "too-many-entrants", WITH_NUMBER("max", TOURNAMENT_MAX_ROUNDS));
    }
    return true;
}

// A team is a name within a division. Considers the first `known_count` entrants.
static bool assign_team(Tournament *t, Entrant *entrant, int known_count, DomainError *error) {
    if (!t->settings.team_boards)
        return true;
    if (!*entrant->team)
        return REJECT(error, "no-team");
    for (const Entrant *other = t->entrants; other < t->entrants + known_count; other++) {
        if (!other->removed && other->division == entrant->division &&
            strcmp(other->team, entrant->team) == 0) {
            entrant->team_index = other->team_index;
            return true;
        }
    }
    entrant->team_index = t->team_count++;
    return t->team_count <= TOURNAMENT_MAX_PLAYERS ||
           REJECT(error, "too-many-entrants", WITH_NUMBER("max", TOURNAMENT_MAX_PLAYERS));
}

bool adapt_roster(Tournament *t, const TournamentSettings *previous, DomainError *error) {
    if (t->round_count)
        return true;
    t->team_count = 0;
    for (int i = 0; i < t->entrant_count; i++) {
        Entrant *entrant = &t->entrants[i];
        int division = previous->division_count
                           ? find_division(&t->settings, previous->divisions[entrant->division])
                           : 0;
        entrant->division = division < 0 ? 0 : division;
        entrant->team_index = 0;
        if (!entrant->removed && !assign_team(t, entrant, i, error))
            return false;
    }
    return check_round_robin_size(t, error);
}

static bool read_division(const Tournament *t, json_t *object, bool is_required, Entrant *entrant,
                          DomainError *error) {
    const char *name = "";
    if (!read_label(object, "division", &name, error))
        return false;
    if (!*name && !(is_required && t->settings.division_count))
        return true;
    entrant->division = find_division(&t->settings, name);
    return entrant->division >= 0 || REJECT(error, "no-division");
}

static bool read_names(json_t *object, Entrant *entrant, DomainError *error) {
    return read_label(object, "name", &entrant->name, error) &&
           read_label(object, "team", &entrant->team, error) &&
           (*entrant->name || entrant->player || REJECT(error, "no-name"));
}

static int find_smallest_group(const Tournament *t) {
    int sizes[TOURNAMENT_MAX_PLAYERS] = {0};
    for (int i = 0; i < t->entrant_count; i++)
        if (t->entrants[i].group != NOBODY)
            sizes[t->entrants[i].group]++;
    int smallest = 0;
    for (int group = 1; group < TOURNAMENT_MAX_PLAYERS && sizes[group]; group++)
        smallest = sizes[group] < sizes[smallest] ? group : smallest;
    return smallest;
}

// In a knockout, a latecomer meets the lowest seed who has a bye.
bool seat_latecomer(Tournament *t, int entrant, DomainError *error) {
    const Round *round = get_latest_round(t);
    Entrant *latecomer = &t->entrants[entrant];
    if (!round || t->settings.system == SYSTEM_SWISS)
        return true;
    if (!round->knockout) {
        latecomer->group =
            t->settings.system == SYSTEM_GROUPS ? find_smallest_group(t) : latecomer->division;
        return true;
    }
    Pairing *bye = NULL;
    for (Pairing *each = t->pairings; t->round_count == 1 && each < t->pairings + round->count;
         each++)
        if (is_bye(each) && get_pairing_division(t, each) == latecomer->division &&
            (!bye || each->players[0] > bye->players[0]))
            bye = each;
    if (!bye)
        return REJECT(error, "bracket-full.no-slot");
    bye->players[1] = entrant;
    bye->changed_seq = t->seq;
    return true;
}

static bool enter(Tournament *t, json_t *object, DomainError *error) {
    int index = find_free_index(t);
    // Until a line-up is chosen, a later entrant is behind every earlier one.
    Entrant entrant = {.name = "",
                       .team = "",
                       .player = get_text(object, "account"),
                       .group = NOBODY,
                       .board_order = index,
                       .entered_seq = t->seq,
                       .named_seq = t->seq};
    if (index >= get_capacity(t))
        return REJECT(error, "too-many-entrants", WITH_NUMBER("max", get_capacity(t)));
    if (!read_names(object, &entrant, error) || !read_division(t, object, true, &entrant, error) ||
        !assign_team(t, &entrant, t->entrant_count, error))
        return false;
    if (index == t->entrant_count) {
        Entrant *entrants = realloc(t->entrants, (index + 1) * sizeof entrant);
        if (!entrants)
            return reject_no_memory(error);
        t->entrants = entrants;
        t->entrant_count++;
    } else {
        entrant.token_generation = t->entrants[index].token_generation + 1;
    }
    t->entrants[index] = entrant;
    return check_round_robin_size(t, error) && seat_latecomer(t, index, error);
}

bool enter_all(Tournament *t, json_t *players, DomainError *error) {
    if (players && !json_is_array(players))
        return REJECT(error, "bad-request.players");
    for (size_t i = 0; i < json_array_size(players); i++) {
        json_t *player = json_array_get(players, i);
        if (!body_has_only(player, FIELDS("name", "team", "division"), error) ||
            !enter(t, player, error)) {
            error->item_name = "player";
            error->item_number = (int)i + 1;
            return false;
        }
    }
    return true;
}

bool add_entrants(Tournament *t, json_t *event, DomainError *error) {
    json_t *players = body_field(event, "players");
    if (!players)
        return enter(t, event, error);
    if (body_field(event, "name") || body_field(event, "team") || body_field(event, "division"))
        return REJECT(error, "bad-request.name-or-players");
    return enter_all(t, players, error) && (json_array_size(players) || mark_unchanged(t));
}

bool join_event(Tournament *t, json_t *event, DomainError *error) {
    if (t->round_count && !t->settings.starts_at)
        return REJECT(error, "begun.join");
    return enter(t, event, error);
}

bool rename_entrant(Tournament *t, json_t *event, DomainError *error) {
    Entrant *entrant = read_player_field(t, event, error);
    if (!entrant || !check_seen(event, entrant->renamed_seq, error))
        return false;
    int index = (int)(entrant - t->entrants);
    Entrant next = *entrant;
    next.renamed_seq = t->seq;
    next.named_seq = body_field(event, "name") ? t->seq : next.named_seq;
    if (!read_names(event, &next, error) || !read_division(t, event, false, &next, error))
        return false;
    bool moves = next.division != entrant->division ||
                 (t->settings.team_boards && strcmp(next.team, entrant->team) != 0);
    if (moves && (was_paired(t, index) || entrant->group != NOBODY))
        return REJECT(error, "has-played.move");
    if (moves && !assign_team(t, &next, t->entrant_count, error))
        return false;
    *entrant = next;
    return !moves || check_round_robin_size(t, error);
}

void erase_entrant(Entrant *entrant) {
    *entrant = (Entrant){"",
                         "",
                         .group = NOBODY,
                         .withdrawn = true,
                         .removed = true,
                         .token_generation = entrant->token_generation};
}

// Takes "player" or a list of "players".
bool remove_entrants(Tournament *t, json_t *event, DomainError *error) {
    const json_t *ids = body_field(event, "players");
    if (ids && (!json_is_array(ids) || body_field(event, "player")))
        return REJECT(error, "bad-request.player-list");
    bool changed = false;
    for (size_t i = 0; i < (ids ? json_array_size(ids) : 1); i++) {
        const json_t *id = ids ? json_array_get(ids, i) : json_object_get(event, "player");
        int index = parse_entrant_id(t, json_string_value(id));
        if (index != NOBODY && t->entrants[index].removed)
            continue;
        if (!read_entrant(t, id, &index, error))
            return false;
        if (was_paired(t, index))
            return REJECT(error, "has-played.remove", WITH_TEXT("id", json_string_value(id)));
        erase_entrant(&t->entrants[index]);
        for (int skip = 0; skip < t->skip_count; skip++)
            t->skips[skip].points *= t->skips[skip].entrant != index;
        changed = true;
    }
    return changed || mark_unchanged(t);
}
