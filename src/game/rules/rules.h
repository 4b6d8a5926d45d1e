// The rule sets. Other layers read these facts and never ask which set is in play.
#pragma once

#include "game/rules/board.h"

#include <stdbool.h>

typedef enum { RULES_AMERICAN, RULES_THAI, RULES_COUNT } Rules;

typedef struct {
    const char *name;        // in flags, JSON and data directories
    const char *hub_variant; // in the Hub protocol
    int pdn_game_type;
    int men;               // a side, at the start; also the maximum that a position may hold
    int no_progress_plies; // without a capture or a man move, until the game is drawn
    bool flying_kings;
    bool black_starts_high; // Black's back row is 29 to 32, not 1 to 4
} RuleSet;

extern const RuleSet RULE_SETS[RULES_COUNT];

static inline const RuleSet *rule_set(Rules rules) {
    return &RULE_SETS[rules];
}

bool rules_from_name(const char *name, Rules *rules);

// The number that people use for a square, 1 to 32.
int square_number(Rules rules, Square square);

// NO_SQUARE if the number is not 1 to 32.
Square square_from_number(Rules rules, int number);
