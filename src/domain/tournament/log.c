#include "domain/tournament/log.h"

#include <string.h>

static void add_names(const Entrant *entrant, json_t *view) {
    if (entrant->removed || entrant->player)
        return;
    json_object_set_new(view, "name", json_string(entrant->name));
    json_object_set_new(view, "team", json_string(entrant->team));
}

static void add_entered_names(const Tournament *t, int seq, bool is_list, json_t *view) {
    json_t *players = is_list ? json_array() : NULL;
    for (int i = 0; i < t->entrant_count; i++) {
        if (t->entrants[i].entered_seq != seq)
            continue;
        json_t *target = is_list ? json_object() : view;
        add_names(&t->entrants[i], target);
        if (is_list)
            json_array_append_new(players, target);
    }
    if (is_list)
        json_object_set_new(view, "players", players);
}

static void copy_fields(const json_t *event, const char *const *keys, json_t *view) {
    for (; *keys; keys++)
        if (json_object_get(event, *keys))
            json_object_set_new(view, *keys, json_deep_copy(json_object_get(event, *keys)));
}

json_t *view_tournament_event(const Tournament *t, int seq) {
    const json_t *event = json_array_get(t->log, seq - 1);
    json_t *view = json_pack("{si}", "seq", seq);
    copy_fields(event, FIELDS("type", "by", "at", "round", "board", "game"), view);
    if (seq == 1 || has_type(event, "played"))
        return view;
    copy_fields(event,
                FIELDS("black", "red", "results", "was", "player", "venue", "minutes", "settings",
                       "absent", "points", "link"),
                view);
    int renamed = has_type(event, "rename") ? find_entrant(t, get_text(event, "player")) : NOBODY;
    if (renamed != NOBODY)
        add_names(&t->entrants[renamed], view);
    else if (has_type(event, "add") || has_type(event, "join"))
        add_entered_names(t, seq, body_field(event, "players"), view);
    else if (!has_type(event, "remove"))
        copy_fields(event, FIELDS("players"), view);
    return view;
}

static void add_distinct(json_t *seqs, int seq) {
    for (size_t i = json_array_size(seqs); i-- > 0;)
        if (json_integer_value(json_array_get(seqs, i)) == seq)
            return;
    json_array_append_new(seqs, json_integer(seq));
}

void add_redactions(const Tournament *before, const Tournament *after, json_t *event) {
    if (!has_type(event, "rename") && !has_type(event, "remove"))
        return;
    json_t *seqs = json_array();
    for (int i = 0; i < before->entrant_count; i++) {
        const Entrant *old = &before->entrants[i];
        if (old->removed || (old->name == after->entrants[i].name && !after->entrants[i].removed))
            continue;
        add_distinct(seqs, old->named_seq);
        add_distinct(seqs, old->entered_seq);
    }
    json_object_set_new(event, "redact", seqs);
}

// The state points into the log, so a string is in use exactly if an entrant has its address.
static bool is_in_use(const Tournament *t, const char *text) {
    for (int i = 0; i < t->entrant_count; i++)
        if (t->entrants[i].name == text || t->entrants[i].team == text)
            return true;
    return false;
}

// A team event needs the old team names to number its teams as before.
static void redact_names(const Tournament *t, const json_t *original, json_t *copy) {
    const char *name = get_text(original, "name");
    const char *team = get_text(original, "team");
    if (name && !is_in_use(t, name))
        json_object_set_new(copy, "name", json_string(ERASED_NAME));
    if (team && *team && !t->settings.team_boards && !is_in_use(t, team))
        json_object_set_new(copy, "team", json_string(ERASED_NAME));
    json_object_del(copy, "oldName");
}

char *redact_event(const Tournament *t, int seq) {
    const json_t *event = json_array_get(t->log, seq - 1);
    json_t *copy = json_deep_copy(event);
    const json_t *players = json_object_get(event, "players");
    redact_names(t, event, copy);
    for (size_t i = 0; i < json_array_size(players); i++)
        redact_names(t, json_array_get(players, i),
                     json_array_get(json_object_get(copy, "players"), i));
    char *text = json_dumps(copy, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(copy);
    return text;
}
