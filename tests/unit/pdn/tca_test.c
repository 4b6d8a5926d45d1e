// The Thai association's numbering, where White moves first from squares 1 to 8.
#include "game/pdn/write.h"
#include "reading.h"

#include <string.h>

static void the_first_mover_keeps_the_win(void **state) {
    (void)state;
    static const char *const HEADERS[] = {
        "[White \"First\"][GameType \"31\"]",
        "[White \"First\"][GameType \"31\"][FEN \"W:W1-8:B25-32\"]",
        "[Black \"First\"][GameType \"31\"][FEN \"B:W25-32:B1-8\"]",
        "[White \"First\"][GameType \"27\"][Rules \"Makhos 8 (TCA 2025)\"]",
    };
    for (size_t index = 0; index < COUNT(HEADERS); index++) {
        Text text = {0};
        text_format(&text, "%s 1. 8-12 (7-10) 25-22 1-0", HEADERS[index]);
        assert_moves(text.bytes, "1. 25-21 (1. 26-23) 1... 8-11 *");
        Reading reading = read_text(text.bytes);
        assert_int_equal(reading.notes, 1);
        assert_non_null(strstr(reading.pdn, "[Black \"First\"]"));
        assert_non_null(strstr(reading.pdn, "[Result \"1-0\"]"));
        text_free(&text);
    }
}

static void errors_use_the_numbers_of_the_file(void **state) {
    (void)state;
    Reading reading = read_text("[GameType \"31\"] 7-11 26-22 11-15 22-18 5-9");
    assert_non_null(strstr(english(&reading.error.message).text, "compulsory: 15x22"));
    assert_string_equal(read_text("8-12 25-22").error.message.code, "pdn.otherRules");
}

static void a_set_position_needs_a_tag_or_a_choice(void **state) {
    (void)state;
    static const char GAME[] = "[White \"First\"][GameType \"31\"][FEN \"W:W6,7:B30\"] 7-11 1-0";
    Reading unknown = read_text(GAME);
    assert_string_equal(unknown.note.message.code, "pdn.note.unknownNumbering");
    assert_string_equal(unknown.moves, "1... 7-11 *");
    assert_int_equal(read_text(unknown.pdn).notes, 0);

    Bytes unread = {GAME, strlen(GAME)};
    PdnReader *reader = pdn_reader_create(pdn_memory_source(&unread), RULES_THAI);
    pdn_reader_set_numbering(reader, NUMBERING_TCA);
    Text written = {0};
    pdn_write_numbered(&written, &pdn_read(reader)->record, NUMBERING_TCA);
    assert_string_equal(written.bytes,
                        "[White \"First\"]\n[Result \"1-0\"]\n[GameType \"31\"]\n"
                        "[Numbering \"tca\"]\n[FEN \"W:W6,7:B30\"]\n\n1. 7-11 *\n\n");
    assert_string_equal(read_text(written.bytes).pdn,
                        "[Black \"First\"]\n[Result \"1-0\"]\n[GameType \"31\"]\n"
                        "[Numbering \"pdn\"]\n[FEN \"B:W3:B26,27\"]\n\n1. 26-22 *\n\n");
    text_free(&written);
    pdn_reader_destroy(reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_mover_keeps_the_win),
        cmocka_unit_test(errors_use_the_numbers_of_the_file),
        cmocka_unit_test(a_set_position_needs_a_tag_or_a_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
