// What the actions share. Each changes the state, or rejects the event with an error.
#pragma once

#include "domain/tournament/progress.h"

typedef bool Change(Tournament *t, json_t *event, DomainError *error);

// For a change that is already in effect: the command succeeds and stores no event.
static inline bool mark_unchanged(Tournament *t) {
    t->is_unchanged = true;
    return true;
}

static inline const char *get_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline int64_t get_number(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

// Stands for a name in the stored log once it has been corrected or removed.
#define ERASED_NAME "-"

static inline bool has_type(const json_t *event, const char *type) {
    const char *given = get_text(event, "type");
    return given && strcmp(given, type) == 0;
}

// Rejects `event` if its sender's last seen event, the field "seq", is older than `seq`.
static inline bool check_seen(const json_t *event, int seq, DomainError *error) {
    return !body_field(event, "seq") || get_number(event, "seq") >= seq ||
           REJECT(error, "changed.by-other", WITH_NUMBER("seq", seq));
}
