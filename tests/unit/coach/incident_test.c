#include "support/positions.h"
#include "teaching/coach/incident.h"

static void red_reacts_to_what_the_moves_did(void **state) {
    (void)state;
    static const struct {
        const char *fen;
        const char *moves;
        Incident expected;
    } CASES[] = {
        {"B:W21-32:B1-12", "11-15 23-19", INCIDENT_NONE},
        {"B:W10,19,29:B6", "6x15x24", INCIDENT_LOST_SEVERAL},
        {"B:W10,19,29:B6", "6x15x24 29-25", INCIDENT_LOST_SEVERAL},
        {"B:W18,29:B14", "14x23 29-25", INCIDENT_LOST_PIECE},
        {"B:W17:B27", "27-31", INCIDENT_ALLOWED_KING},
        {"W:W23,29:B14", "23-18", INCIDENT_BLUNDER},
        {"W:W18:B1,14", "18x9", INCIDENT_TOOK_PIECE},
        // An offer that is taken back is a trade, and neither a blunder nor a lost piece.
        {"B:W21-32:B1-12", "11-15 22-18", INCIDENT_NONE},
        {"B:W21-32:B1-12", "11-15 22-18 15x22", INCIDENT_TRADE},
        {"B:W21-32:B1-12", "11-15 22-18 15x22 25x18", INCIDENT_TRADE},
    };
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        Game game = game_of_text(RULES_AMERICAN, CASES[index].fen, CASES[index].moves);
        assert_int_equal(incident_find(&game, RED), CASES[index].expected);
        game_free(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(red_reacts_to_what_the_moves_did)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
