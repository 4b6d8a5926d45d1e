#include "domain/room/body.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

json_t *body_field(const json_t *body, const char *key) {
    json_t *value = json_object_get(body, key);
    return json_is_null(value) ? NULL : value;
}

bool body_has_only(json_t *body, const char *const *known, DomainError *error) {
    for (void *at = json_object_iter(body); at; at = json_object_iter_next(body, at)) {
        const char *const *name = known;
        while (*name && strcmp(*name, json_object_iter_key(at)) != 0)
            name++;
        if (!*name)
            return REJECT(error, "bad-request.unknown-field",
                          WITH_TEXT("field", json_object_iter_key(at)));
    }
    return true;
}

bool body_text(const json_t *body, const char *key, const char **text, DomainError *error) {
    json_t *value = body_field(body, key);
    if (value && !json_is_string(value))
        return REJECT(error, "bad-request.string", WITH_TEXT("field", key));
    if (value)
        *text = json_string_value(value);
    return true;
}

bool body_flag(const json_t *body, const char *key, bool *flag, DomainError *error) {
    json_t *value = body_field(body, key);
    if (value && !json_is_boolean(value))
        return REJECT(error, "bad-request.boolean", WITH_TEXT("field", key));
    if (value)
        *flag = json_is_true(value);
    return true;
}

bool body_number(const json_t *body, const char *key, int min, int max, int *number,
                 DomainError *error) {
    json_t *value = body_field(body, key);
    if (!value)
        return true;
    double given = json_number_value(value);
    if (!json_is_number(value) || given < min || given > max || given != (int)given)
        return REJECT(error, "bad-request.integer", WITH_TEXT("field", key),
                      WITH_NUMBER("min", min), WITH_NUMBER("max", max));
    *number = (int)given;
    return true;
}

bool body_name(const json_t *body, const char *key, PlayerName *name, DomainError *error) {
    const char *text = "";
    if (!body_text(body, key, &text, error))
        return false;
    NameError found = name_read(text, name);
    if (found == NAME_TOO_LONG)
        return REJECT(error, "name-too-long", WITH_NUMBER("graphemes", NAME_MAX_GRAPHEMES),
                      WITH_NUMBER("codePoints", NAME_MAX_CODE_POINTS));
    return found == NAME_OK || REJECT(error, "bad-name");
}

bool body_rules(const json_t *body, Rules *rules, DomainError *error) {
    const char *name = NULL;
    return body_text(body, "rules", &name, error) &&
           (!name || rules_from_name(name, rules) || REJECT(error, "bad-request.rules"));
}

bool body_clock(const json_t *body, TimeControl *clock, DomainError *error) {
    json_t *given = body_field(body, "clock");
    if (!given)
        return true;
    *clock = (TimeControl){0};
    int days = 0;
    if (!body_has_only(given, FIELDS("seconds", "increment", "perMove", "days"), error) ||
        !body_number(given, "seconds", 1, CLOCK_MAX_SECONDS, &clock->seconds, error) ||
        !body_number(given, "increment", 0, CLOCK_MAX_INCREMENT, &clock->increment, error) ||
        !body_flag(given, "perMove", &clock->per_move, error) ||
        !body_number(given, "days", 1, CLOCK_MAX_DAYS, &days, error))
        return false;
    if (!clock->seconds == !days)
        return REJECT(error, "bad-request.clock");
    clock->seconds += days * DAY_SECONDS;
    clock->per_move |= days > 0;
    return !(clock->per_move && clock->increment) || REJECT(error, "bad-request.increment");
}

const char *side_choice_name(int value) {
    static const char *const names[] = {"black", "red", "random", "none"};
    return names[value];
}

Token token_from_bytes(const uint8_t random[TOKEN_RANDOM_BYTES]) {
    Token token;
    sodium_bin2base64(token.text, sizeof token.text, random, TOKEN_RANDOM_BYTES,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return token;
}

bool body_token(const json_t *body, const char *otherwise, Token *token, DomainError *error) {
    const char *text = otherwise;
    if (!body_text(body, "token", &text, error))
        return false;
    size_t length = strlen(text);
    if (length < TOKEN_MIN_LENGTH || length > TOKEN_MAX_LENGTH ||
        length != strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                               "0123456789-._~+/="))
        return REJECT(error, "bad-request.token", WITH_NUMBER("min", TOKEN_MIN_LENGTH),
                      WITH_NUMBER("max", TOKEN_MAX_LENGTH));
    memcpy(token->text, text, length + 1);
    return true;
}
