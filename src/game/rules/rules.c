#include "game/rules/rules.h"

#include <string.h>

const RuleSet RULE_SETS[RULES_COUNT] = {
    [RULES_AMERICAN] = {.name = "american",
                        .hub_variant = "english",
                        .pdn_game_type = 21,
                        .men = 12,
                        .no_progress_plies = 80},
    // Sources give 32 or 50 plies; 32 is our reading of the Thai association's 2018 rulebook.
    [RULES_THAI] = {.name = "thai",
                    .hub_variant = "thai",
                    .pdn_game_type = 31,
                    .men = 8,
                    .no_progress_plies = 32,
                    .flying_kings = true,
                    .black_starts_high = true},
};

bool rules_from_name(const char *name, Rules *rules) {
    for (int index = 0; index < RULES_COUNT; index++) {
        if (strcmp(name, RULE_SETS[index].name) == 0) {
            *rules = (Rules)index;
            return true;
        }
    }
    return false;
}

int square_number(Rules rules, Square square) {
    return square_index(rule_set(rules)->black_starts_high ? square_turned(square) : square) + 1;
}

Square square_from_number(Rules rules, int number) {
    if (number < 1 || number > SQUARE_COUNT) {
        return NO_SQUARE;
    }
    Square square = square_at_index(number - 1);
    return rule_set(rules)->black_starts_high ? square_turned(square) : square;
}
