// Bad input gets its game, line and cause, and the games around it are still read.
#include "reading.h"

#include <string.h>

typedef struct {
    const char *text;
    int line; // within the text
    const char *cause;
} ErrorCase;

static const ErrorCase ERROR_CASES[] = {
    {"11-15\n15-19", 2, "15-19 is illegal: it is the other side's piece"},
    {"11-15 22-18\n\n9-13 *", 3, "compulsory: 15x22"},
    {"[FEN \"B:W6,14:B2\"]\n2x9", 2, "must go on"},
    {"11-15 22-45", 1, "22-45 is off the board"},
    {"e2-e4", 1, "dark squares"},
    {"[FEN \"B:W6,7,14,15,32:B2\"]\n2x18 32-28", 2, "2x9x18"},
    {"[FEN \"B:W6,7,14,15:B2\"]\n2x18\n7-3 18-22\n1-5", 4, "1-5"},
    {"\n[GameType \"20\"] 32-28", 2, "10x10"},
    {"[GameType \"25,W,8,8,A0,0\"] c3-d4", 1, "Russian"},
    {"[GameType \"21,B,10,10,N1,0\"]", 1, "21,B,10,10"},
    {"[GameType \"77\"]", 1, "77"},
    {"[Variant \"Brazilian\"] c3-d4", 1, "Brazilian"},
    {"[FEN \"W:W31-50:B1-20\"]", 1, "10x10"},
    {"1. 32-28 19-23", 1, "10x10"},
    {"[FEN \"B:W10,30:B14\"] f4:d2", 1, "Russian"},
    {"26-22 7-11", 1, "--rules thai"},
    {"\n[FEN \"B:W1:B5\"]", 2, "square 1 has an uncrowned man"},
    {"[FEN \"?:W18:B5\"]", 1, "whose turn"},
    {"[FEN \"B:W21:B1 2\"]", 1, "expected a comma"},
    {"B:W21,22:B9,1O 9-13", 1, "expected a comma"},
    {"FEN \"X:W21:B9\" 9-13", 1, "B or W"},
    {"11-15 /FEN \"B:W18:B5\"/", 1, "midway"},
    {"[FEN \"B:W18:B5\"]\n[FEN \"B:W19:B5\"]", 2, "contradicts"},
    {"11-15 then 22-18", 1, "\"then\" is not a move"},
    {"11-15\n22-l8", 2, "\"22-l8\" is not a move"},
    {"1. 11-15 22-18 2. oops *", 1, "\"oops\""},
    {"11-15 2218", 1, "\"2218\""},
    {"11-15 ) 22-18", 1, "never opened"},
    {"11-15\n(9-13 22-18", 2, "parenthesis"},
    {"11-15\n(some words", 2, "parenthesis"},
    {"11-15\n{some words", 2, "{some words"},
    {"\n[Site \"The Hall\n[Round \"1\"] 11-15", 2, "[Site \"The Hall"},
};

// Puts the text in the second of three games, starting on line 2.
static void assert_error(ErrorCase expected) {
    Text text = {0};
    text_format(&text, "[Event \"A\"] 9-13 *\n[Event \"B\"] %s\n\n[Event \"C\"] 10-14 {end} *",
                expected.text);
    Reading reading = read_text(text.bytes);
    text_free(&text);
    if (reading.error.line != expected.line + 1 ||
        !strstr(english(&reading.error.message).text, expected.cause)) {
        fail_msg("%.80s: line %d: %s", expected.text, reading.error.line,
                 english(&reading.error.message).text);
    }
    assert_int_equal(reading.games, 3);
    assert_int_equal(reading.error_game, 2);
    assert_string_equal(reading.moves, "1. 9-13 * 1. 10-14 {end} *");
}

static void each_error_is_named(void **state) {
    (void)state;
    for (size_t index = 0; index < sizeof ERROR_CASES / sizeof *ERROR_CASES; index++) {
        assert_error(ERROR_CASES[index]);
    }
}

static void repeat(Text *text, const char *part, int times) {
    while (times-- > 0) {
        text_append(text, part);
    }
}

static void assert_limit(Text *text, const char *cause) {
    assert_error((ErrorCase){text->bytes, 1, cause});
    text_clear(text);
}

static void limits_hold_exactly(void **state) {
    (void)state;
    Text text = {0};
    text_append(&text, "[FEN \"B:WK32:BK1\"] ");
    repeat(&text, "1-5 32-28 5-1 28-32 ", PDN_MAX_PLIES / 4);
    assert_int_equal(read_text(text.bytes).errors, 0);
    text_append(&text, "1-5");
    assert_limit(&text, "5000 plies");

    for (int depth = PDN_MAX_NESTING; depth <= PDN_MAX_NESTING + 1; depth++) {
        text_clear(&text);
        text_append(&text, "11-15");
        repeat(&text, " (9-13", depth);
        repeat(&text, ")", depth);
        assert_int_equal(read_text(text.bytes).errors, depth - PDN_MAX_NESTING);
    }
    assert_limit(&text, "nested 100 deep");

    for (int count = 0; count < PDN_MAX_TAGS; count++) {
        text_format(&text, "[T%d \"a\"]", count);
    }
    assert_int_equal(read_text(read_text(text.bytes).pdn).errors, 0);
    assert_limit(&text, "200 tags");

    text_append(&text, "11-15");
    repeat(&text, " {twelve words of comment}", PDN_MAX_GAME_BYTES / 25);
    assert_limit(&text, "4 MB");

    // Short enough as it is, but not once each variation has its number.
    text_append(&text, "11-15");
    repeat(&text, "(9-13)", PDN_MAX_ITEMS / 4);
    repeat(&text, "{ ", 1);
    repeat(&text, "twelve words of comment ", 100000);
    repeat(&text, "}", 1);
    assert_true(text.length < PDN_MAX_GAME_BYTES);
    assert_limit(&text, "4 MB");
    text_free(&text);
}

static Sentence error_in(Reading reading) {
    return english(&reading.error.message);
}

static void a_file_without_games_says_what_it_is(void **state) {
    (void)state;
    assert_string_equal(read_text("").error.message.code, "pdn.noGames");
    assert_string_equal(read_text("Dear Kit,\nno games today.\n").error.message.code,
                        "pdn.noGames");
    assert_non_null(strstr(error_in(read_text("%PDF-1.7\n11-15 22-18")).text, "PDF"));
    assert_non_null(strstr(error_in(read_text("{\\rtf1 11-15 22-18}")).text, "RTF"));
}

static void a_contradictory_result_is_noted(void **state) {
    (void)state;
    Reading reading = read_text("[Result \"1-0\"]\n11-15 0-1");
    assert_string_equal(reading.note.message.code, "pdn.note.result");
    assert_non_null(strstr(reading.pdn, "[Result \"1-0\"]"));
}

static void a_failed_game_keeps_only_its_valid_moves(void **state) {
    (void)state;
    static const char TEXT[] = "[FEN \"B:W18:B\"] 18-14 *\n"
                               "[Site \"Hall\n[FEN \"B:W18:B5\"] *\n"
                               "[FEN \"B:W18:B5\n[Site \"Hall\"] *";
    Bytes unread = {TEXT, strlen(TEXT)};
    PdnReader *reader = pdn_reader_create(pdn_memory_source(&unread), RULES_AMERICAN);
    assert_int_equal(pdn_read(reader)->record.result, RESULT_RED);
    assert_string_equal(fen_write(&pdn_read(reader)->last).text, "B:W18:B5");
    assert_false(pdn_read(reader)->has_start);
    pdn_reader_destroy(reader);
}

static void lines_are_counted_across_a_large_file(void **state) {
    (void)state;
    enum { GAMES = 3000 };
    Text text = {0};
    for (int game = 0; game < GAMES; game++) {
        text_format(&text, "[Event \"%d\"]\r\n11-15 %*s\r\n*\r\n", game, 1000 + game % 7, "");
    }
    text_append(&text, "[Event \"last\"]\r\n11-17");
    Reading reading = read_text(text.bytes);
    assert_int_equal(reading.error_game, GAMES + 1);
    assert_int_equal(reading.error.line, 3 * GAMES + 2);
    text_free(&text);
}

static void assert_note(const char *text, const char *code, int line, const char *subject) {
    Reading reading = read_text(text);
    if (reading.errors > 0 || !strstr(reading.note.message.code, code) ||
        reading.note.line != line || !strstr(english(&reading.note.message).text, subject)) {
        fail_msg("%s\nline %d: %s%s", text, reading.note.line, english(&reading.note.message).text,
                 english(&reading.error.message).text);
    }
}

static void moves_that_are_passed_over_are_noted(void **state) {
    (void)state;
    static const char ABOVE[] = "\nOpening: 9-13 22-18 10-15\n\n[Event \"A\"] 11-15";
    assert_note(ABOVE, "skipped", 2, "9-13 22-18 10-15");
    assert_int_equal(read_text(ABOVE).notes, 1);
    assert_note("11-15 *\n\nTry 9-13 22-18 next", "skipped", 3, "9-13 22-18 next");
    assert_note("Game 1: 1. 9-13\n[Event \"A\"] 11-15", "skipped", 1, "1. 9-13");
    assert_note("9-13 *\n[Event \"A\"] 11-15", "skipped", 1, "9-13 *");
    assert_int_equal(read_text("Round 1: 3-4 May, 10:30\n[Event \"A\"] 11-15").notes, 0);
}

static void a_spaced_star_among_moves_marks_one(void **state) {
    (void)state;
    assert_moves("11-15 * 22-18", "1. 11-15 $7 22-18 *");
    assert_moves("1. 11-15 24-20 * {only} 2. 9-13 *", "1. 11-15 24-20 $7 {only} 2. 9-13 *");
    assert_note("1. 11-15 24-20 * 9-13", "star", 1, "*");
    assert_moves("1. 11-15 24-20 * 1. 9-13", "1. 11-15 24-20 * 1. 9-13 *");
}

static void moves_after_the_end_are_noted(void **state) {
    (void)state;
    assert_note("1. 11-15 24-20 1-0 2. 9-13 22-18", "afterEnd", 1, "2.");
    assert_note("1. 11-15 24-20 *\n9-13 22-18", "afterEnd", 2, "9-13");
    assert_note("11-15 24-20 1-0 9-13\n[Event \"A\"]", "afterEnd", 1, "9-13");
    assert_note("1. 11-15 24-20 1-0\n\nor 2. 9-13 22-18", "numbering", 3, "2.");
    assert_int_equal(read_text("11-15 24-20 1-0\n9-13 22-18 0-1\n\n10-14 22-18").notes, 0);
    assert_int_equal(read_text("1. 11-15 24-20 1-0 1. 9-13 22-18").notes, 0);
    assert_int_equal(read_text("[FEN \"B:W21:B9\"] 30. 9-13").notes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_error_is_named),
        cmocka_unit_test(limits_hold_exactly),
        cmocka_unit_test(a_file_without_games_says_what_it_is),
        cmocka_unit_test(a_contradictory_result_is_noted),
        cmocka_unit_test(a_failed_game_keeps_only_its_valid_moves),
        cmocka_unit_test(lines_are_counted_across_a_large_file),
        cmocka_unit_test(moves_that_are_passed_over_are_noted),
        cmocka_unit_test(a_spaced_star_among_moves_marks_one),
        cmocka_unit_test(moves_after_the_end_are_noted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
