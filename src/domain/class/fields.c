#include "domain/class/fields.h"

bool require_fields(const json_t *body, const char *const *keys, DomainError *error) {
    for (; *keys; keys++)
        if (!body_field(body, *keys))
            return REJECT(error, "bad-request.class-field", WITH_TEXT("field", *keys));
    return true;
}

bool read_label_field(const json_t *body, const char *key, ClassLabel *label, DomainError *error) {
    const char *text = NULL;
    if (!body_text(body, key, &text, error))
        return false;
    if (!text)
        return true;
    *label = (ClassLabel){0};
    return (line_read(text, LINE_MAX_GRAPHEMES, label->text) == NAME_OK && *label->text) ||
           REJECT(error, "bad-label", WITH_TEXT("field", key),
                  WITH_NUMBER("max", LINE_MAX_GRAPHEMES));
}

bool read_date_field(const json_t *body, const char *key, DateText *date, DomainError *error) {
    const char *text = NULL;
    Date parsed;
    Message cause;
    if (!body_text(body, key, &text, error))
        return false;
    if (!text)
        return true;
    if (!date_read(text, &parsed, &cause))
        return REJECT(error, "bad-request.class-date", WITH_TEXT("field", key));
    *date = date_write(parsed);
    return true;
}

bool read_array_field(const json_t *body, const char *key, json_type type, int max_count,
                      const json_t **array, DomainError *error) {
    const json_t *value = body_field(body, key);
    if (!value)
        return true;
    bool valid = json_is_array(value);
    for (size_t i = 0; valid && i < json_array_size(value); i++)
        valid = json_typeof(json_array_get(value, i)) == type;
    if (!valid)
        return REJECT(error, "bad-request.class-array", WITH_TEXT("field", key));
    if (json_array_size(value) > (size_t)max_count)
        return REJECT(error, "too-long", WITH_TEXT("field", key), WITH_NUMBER("max", max_count));
    *array = value;
    return true;
}

bool replay_line(Rules rules, const char *fen, const json_t *moves, Game *game,
                 DomainError *error) {
    *game = (Game){0};
    NotationError cause = {0};
    Position start = position_start(rules);
    if (fen && !fen_read(rules, fen, &start, &cause))
        return REJECT_BECAUSE(error, "bad-position", &cause.message);
    if (json_array_size(moves) > LINE_MAX_PLIES)
        return REJECT(error, "too-long", WITH_TEXT("field", "moves"),
                      WITH_NUMBER("max", LINE_MAX_PLIES));
    if (!game_init(game, &start))
        return REJECT(error, "no-memory");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const char *text = json_string_value(json_array_get(moves, i));
        Move move;
        if (!move_read(game_position(game), text ? text : "", &move, &cause))
            return REJECT_BECAUSE(error, "illegal-move", &cause.message);
        if (!game_play(game, move))
            return REJECT(error, "no-memory");
    }
    return true;
}

json_t *moves_to_json(Rules rules, const Move *moves, int count) {
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_string(move_write(rules, moves[i]).text));
    return array;
}

const char *get_string_field(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
