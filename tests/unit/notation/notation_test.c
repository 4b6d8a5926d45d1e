#include "support/positions.h"

#include "game/notation/numbering.h"
#include "platform/i18n/catalog.h"

#include <string.h>

static void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("'%s' lacks '%s'", text, part);
    }
}

static void reads_loose_fens_and_writes_one_form(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {" w : b9 : w27, k3 . ", "W:WK3,27:B9"},
        {"B:W21-23:BK1-2", "B:W21,22,23:BK1,K2"},
        {"B:W18:B", "B:W18:B"},
    };
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        Position position = position_of_fen(RULES_AMERICAN, CASES[index][0]);
        assert_string_equal(fen_write(&position).text, CASES[index][1]);
    }
    Position thai = position_start(RULES_THAI);
    assert_string_equal(fen_write(&thai).text, "B:W1,2,3,4,5,6,7,8:B25,26,27,28,29,30,31,32");
}

static void rejects_a_bad_fen_with_the_cause(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"B:W33:B1", "no square 33"},
        {"B:W0:B1", "no square 0"},
        {"B:W99999999999999999999:B1", "no square 9999"},
        {"B:W5:B5", "square 5 is given twice"},
        {"B:W2:B5", "square 2 has an uncrowned man"},
        {"B:W20-32:B1", "Red has 13 pieces"},
        {"B:W23-21:B1", "runs backward"},
        {"B:W21:W22", "Black's pieces"},
        {"B:W21:", "at the end"},
        {"B:Wb5:B1", "a dark square"},
        {"B:W21:B1:W22", "expected the end"},
        {"?:W21:B1", "whose turn"},
        {"B:W21,:B1", "a square's number"},
        {"B:W21:B1\x1b[2J", "\"?[2J\""},
        {"B:W:B", "empty"},
        {"", "B or W"},
    };
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        Position position;
        NotationError error;
        assert_false(fen_read(RULES_AMERICAN, CASES[index][0], &position, &error));
        assert_contains(english(&error.message).text, CASES[index][1]);
    }
}

static void rejects_a_bad_move_with_the_rule(void **state) {
    (void)state;
    static const struct {
        const char *fen;
        const char *move;
        const char *message;
        RejectionCode code;
        Rules rules;
    } CASES[] = {
        {"B:W18:B1,15", "1-5", "a capture is compulsory: 15x22", REJECTION_MUST_CAPTURE},
        {"B:W18:B15", "15-19", "a capture is compulsory: 15x22", REJECTION_MUST_CAPTURE},
        {"B:W14,22:B9", "9x18", "go on while it can: 9x18x25", REJECTION_MUST_CONTINUE},
        {"B:W14,22:B9", "9x18x23", "go on while it can", REJECTION_MUST_CONTINUE},
        {"B:W26,27:B22", "22x31x24", "crowning ends the turn, on square 31", REJECTION_CROWNED},
        {"B:W18:B15", "15x22x25", "ends on square 22", REJECTION_MOVE_OVER},
        {"B:W32:B15", "15-11", "backward", REJECTION_BACKWARD},
        {"B:W11:B15", "15x8", "backward", REJECTION_BACKWARD},
        {"B:W32:B15", "15-22", "one square", REJECTION_TOO_FAR},
        {"B:W32:BK15", "15-29", "kings do not fly", REJECTION_KING_CANNOT_FLY},
        {"B:W22:BK11", "11x25", "kings do not fly", REJECTION_KING_CANNOT_FLY},
        {"B:W32:B15", "15-23", "diagonally", REJECTION_NOT_DIAGONAL},
        {NULL, "13-17", "no piece on square 13", REJECTION_EMPTY_SQUARE},
        {NULL, "21-17", "other side's piece on square 21", REJECTION_NOT_YOUR_PIECE},
        {NULL, "1-5", "already a piece on square 5", REJECTION_OCCUPIED},
        {NULL, "5-14", "own side, on square 9", REJECTION_OWN_PIECE},
        {"B:W18:BK29", "29x11", "behind its victim, on square 15", REJECTION_LANDING, RULES_THAI},
        {"B:W18,22:BK29", "29x15", "two pieces in a row", REJECTION_TWO_IN_A_ROW, RULES_THAI},
        {"B:W6,7,14,15:B2", "2x18", "ambiguous: write 2x9x18 or 2x11x18"},
        {NULL, "11-33", "no square 33"},
        {NULL, "11", "not a move"},
        {NULL, "11-", "not a move"},
        {NULL, "11-15 22-18", "not a move"},
        {NULL, "", "not a move"},
    };
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        Position position = position_of_fen(CASES[index].rules, CASES[index].fen);
        Move move = NO_MOVE;
        NotationError error;
        assert_false(move_read(&position, CASES[index].move, &move, &error));
        assert_contains(english(&error.message).text, CASES[index].message);
        assert_int_equal(error.rejection.code, CASES[index].code);
    }
}

static void takes_a_short_capture_where_it_is_clear(void **state) {
    (void)state;
    Position position = position_of_fen(RULES_AMERICAN, "B:W14,22:B9");
    Move move = NO_MOVE;
    NotationError error;
    assert_true(move_read(&position, " 9-25 ", &move, &error));
    assert_string_equal(move_write(RULES_AMERICAN, move).text, "9x18x25");
}

static void a_list_of_moves_stops_at_the_bad_one(void **state) {
    (void)state;
    NotationError error;
    Game game = game_of_text(RULES_AMERICAN, NULL, "");
    assert_false(game_play_text(&game, "11-15, 22-18 9-13", &error));
    assert_string_equal(english(&error.message).text,
                        "move 3, \"9-13\": a capture is compulsory: 15x22");
    assert_int_equal(game.plies, 2);
    game_free(&game);
    game = game_of_text(RULES_AMERICAN, "B:W18:B15", "15x22");
    assert_false(game_play_text(&game, "22-25", &error));
    assert_string_equal(english(&error.message).text,
                        "move 1, \"22-25\": the game is already over: no-pieces");
    game_free(&game);
}

static void what_is_written_reads_back(void **state) {
    (void)state;
    Random random = {2};
    for (int trial = 0; trial < 4000; trial++) {
        Rules rules = (Rules)(trial % RULES_COUNT);
        Position position = scattered_position(rules, &random);
        Position again = position_of_fen(rules, fen_write(&position).text);
        assert_true(position_equal(&position, &again));
        MoveList list;
        legal_moves(&position, &list);
        for (int index = 0; index < list.count; index++) {
            Move move = NO_MOVE;
            NotationError error;
            assert_true(
                move_read(&position, move_write(rules, list.moves[index]).text, &move, &error));
            assert_int_equal(move, list.moves[index]);
        }
    }
}

static void a_hop_is_rejected_exactly_when_no_move_is_that_hop(void **state) {
    (void)state;
    Random random = {3};
    for (int trial = 0; trial < 600; trial++) {
        Position position = scattered_position((Rules)(trial % RULES_COUNT), &random);
        for (Bitboard starts = position.pieces[position.turn]; starts;) {
            Square hop[2] = {pop_square(&starts)};
            for (Bitboard ends = ALL_SQUARES; ends;) {
                hop[1] = pop_square(&ends);
                Move matches[MAX_MOVES];
                bool legal = moves_matching(&position, hop, 2, matches) == 1 &&
                             move_route(matches[0]).length == 2;
                Rejection rejection = explain_route(&position, hop, 2);
                assert_int_equal(rejection.code == REJECTION_NONE, legal);
                assert_true(legal || (rejection.squares && !(rejection.squares & ~ALL_SQUARES)));
            }
        }
    }
}

static void names_a_character_beyond_ascii(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"11–15", "\"11<U+2013>15\" is not a move"},
        {"๙-13", "\"<U+0E59>-13\""},
        {"9🙂", "\"9<U+1F642>\""},
        {"9\xe2\x80", "\"9??\""},
        {"๑๑๑๑๑", "<U+0E51>...\" is not a move: write it like 11-15 or 9x18x25"},
    };
    Position start = position_start(RULES_AMERICAN);
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        Move move = NO_MOVE;
        NotationError error;
        assert_false(move_read(&start, CASES[index][0], &move, &error));
        assert_contains(english(&error.message).text, CASES[index][1]);
    }
}

static void converts_only_moves_to_tca_numbering(void **state) {
    (void)state;
    Text text = {0};
    const char *input = "1. 25-21 18x11x29 1-0 1/2-1/2 2027-01-02 9-33 B:W1,2:B25";
    convert_move_text(RULES_THAI, NUMBERING_TCA, input, &text);
    assert_string_equal(text.bytes, "1. 8-12 15x22x4 1-0 1/2-1/2 2027-01-02 9-33 B:W1,2:B25");
    text_clear(&text);
    convert_move_text(RULES_AMERICAN, NUMBERING_TCA, input, &text);
    assert_string_equal(text.bytes, input);
    text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_loose_fens_and_writes_one_form),
        cmocka_unit_test(rejects_a_bad_fen_with_the_cause),
        cmocka_unit_test(rejects_a_bad_move_with_the_rule),
        cmocka_unit_test(takes_a_short_capture_where_it_is_clear),
        cmocka_unit_test(a_list_of_moves_stops_at_the_bad_one),
        cmocka_unit_test(converts_only_moves_to_tca_numbering),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(a_hop_is_rejected_exactly_when_no_move_is_that_hop),
        cmocka_unit_test(names_a_character_beyond_ascii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
