// Reads the fields of a request's JSON body. A field that is null counts as missing, and a reader
// leaves its value alone when the field is missing.
#pragma once

#include "domain/room/event.h"

#include <jansson.h>

enum {
    TOKEN_MIN_LENGTH = 16,
    TOKEN_MAX_LENGTH = 128,
};

#define FIELDS(...) ((const char *const[]){__VA_ARGS__, NULL})
bool body_has_only(json_t *body, const char *const *known, DomainError *error);

json_t *body_field(const json_t *body, const char *key);
bool body_text(const json_t *body, const char *key, const char **text, DomainError *error);
bool body_flag(const json_t *body, const char *key, bool *flag, DomainError *error);
bool body_number(const json_t *body, const char *key, int min, int max, int *number,
                 DomainError *error);
bool body_name(const json_t *body, const char *key, PlayerName *name, DomainError *error);
bool body_rules(const json_t *body, Rules *rules, DomainError *error);

bool body_clock(const json_t *body, TimeControl *clock, DomainError *error);

typedef enum { CHOICE_BLACK, CHOICE_RED, CHOICE_RANDOM, CHOICE_NONE } SideChoice;
NameFunction side_choice_name;

typedef struct {
    char text[TOKEN_MAX_LENGTH + 1];
} Token;

enum { TOKEN_RANDOM_BYTES = 24 };
Token token_from_bytes(const uint8_t random[TOKEN_RANDOM_BYTES]);

// The body's "token", or else the one given, which is held to the same form.
bool body_token(const json_t *body, const char *otherwise, Token *token, DomainError *error);
