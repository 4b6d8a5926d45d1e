// Readers for the fields that several class requests share. As in body.h, a reader leaves its
// output unchanged when the field is missing.
#pragma once

#include "base/date.h"
#include "domain/class/class.h"
#include "domain/room/body.h"

enum { LINE_MAX_PLIES = 400 };

// Rejects the body unless it has each of `keys`, a list that ends with NULL.
bool require_fields(const json_t *body, const char *const *keys, DomainError *error);

// Rejects an empty label.
bool read_label_field(const json_t *body, const char *key, ClassLabel *label, DomainError *error);

// Writes the date as YYYY-MM-DD.
bool read_date_field(const json_t *body, const char *key, DateText *date, DomainError *error);

// An array of at most `max_count` elements of `type`. `*array` is borrowed from `body`.
bool read_array_field(const json_t *body, const char *key, json_type type, int max_count,
                      const json_t **array, DomainError *error);

// Reads `fen`, or the starting position if it is NULL, and plays `moves`, an array of strings or
// NULL. The caller frees `game`, also after a failure.
bool replay_line(Rules rules, const char *fen, const json_t *moves, Game *game, DomainError *error);

// Returns the moves as an array of strings with every landing square.
json_t *moves_to_json(Rules rules, const Move *moves, int count);

// Returns the string at `key`, or "" if there is none.
const char *get_string_field(const json_t *object, const char *key);
