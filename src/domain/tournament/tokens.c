#include "domain/tournament/tokens.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

const char *get_role_name(Role role) {
    return (const char *const[]){
        "visitor", "guest", "player", "helper", "organiser", "server"}[role];
}

uint64_t derive_secret_number(const Tournament *t, const char *purpose, int first, int second) {
    char text[64];
    uint8_t hash[crypto_generichash_BYTES_MIN];
    int length = snprintf(text, sizeof text, "%s %d %d", purpose, first, second);
    crypto_generichash(hash, sizeof hash, (uint8_t *)text, length, t->secret, sizeof t->secret);
    uint64_t number = 0;
    for (int i = 0; i < 8; i++)
        number = number << 8 | hash[i];
    return number;
}

json_t *bytes_to_hex(const uint8_t *bytes, size_t size) {
    char hex[65];
    return json_string(sodium_bin2hex(hex, sizeof hex, bytes, size));
}

int *find_token_generation(Tournament *t, const char *label) {
    if (strcmp(label, "helper") == 0)
        return &t->helper_generation;
    if (strcmp(label, "join") == 0)
        return &t->join_generation;
    int entrant = find_entrant(t, label);
    return entrant == NOBODY ? NULL : &t->entrants[entrant].token_generation;
}

Token tournament_derive_token(const Tournament *t, const char *label) {
    const int *generation = find_token_generation((Tournament *)t, label);
    char input[32];
    if (generation && *generation)
        (void)snprintf(input, sizeof input, "%.16s %d", label, *generation);
    else
        (void)snprintf(input, sizeof input, "%.16s", label);
    uint8_t hash[16];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)input, strlen(input), t->secret,
                       sizeof t->secret);
    Token token;
    int length = snprintf(token.text, sizeof token.text, "%.16s.", label);
    sodium_bin2base64(token.text + length, sizeof token.text - length, hash, sizeof hash,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return token;
}

static bool matches_hash(const char *bearer, const TokenHash *expected) {
    TokenHash hash = token_hash(bearer);
    return sodium_memcmp(&hash, expected, sizeof hash) == 0;
}

Sender tournament_identify_sender(const Tournament *t, const char *bearer, const char *player) {
    if (t->settings.starts_at) {
        for (int i = 0; player && i < t->entrant_count; i++)
            if (t->entrants[i].player && strcmp(t->entrants[i].player, player) == 0)
                return (Sender){ROLE_PLAYER, i};
        return (Sender){player ? ROLE_GUEST : ROLE_VISITOR, NOBODY};
    }
    if (!bearer)
        return (Sender){ROLE_VISITOR, NOBODY};
    if (matches_hash(bearer, &t->organiser))
        return (Sender){ROLE_ORGANISER, NOBODY};
    char label[16];
    (void)snprintf(label, sizeof label, "%.*s", (int)strcspn(bearer, "."), bearer);
    TokenHash expected = token_hash(tournament_derive_token(t, label).text);
    int entrant = find_entrant(t, label);
    Role role = !matches_hash(bearer, &expected) ? ROLE_VISITOR
                : !strcmp(label, "helper")       ? ROLE_HELPER
                : !strcmp(label, "join")         ? ROLE_GUEST
                : entrant != NOBODY              ? ROLE_PLAYER
                                                 : ROLE_VISITOR;
    return (Sender){role, role == ROLE_PLAYER ? entrant : NOBODY};
}
