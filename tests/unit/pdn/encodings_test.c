// The same text in any encoding gives the same games. The C library's iconv does the encoding.
#include "reading.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

static Reading read_encoded(const char *text, const char *encoding, const char *label) {
    size_t unread = strlen(text);
    size_t capacity = 4 * unread + 4;
    size_t available = capacity;
    char *bytes = malloc(capacity);
    char *from = (char *)text;
    char *to = bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &from, &unread, &to, &available), 0);
    iconv_close(converter);
    Reading reading =
        read_with_encoding(RULES_AMERICAN, label, (Bytes){bytes, capacity - available});
    free(bytes);
    return reading;
}

static void assert_same_in(const char *encoding, const char *label, const char *text) {
    Reading reading = read_encoded(text, encoding, label);
    assert_int_equal(reading.errors + reading.damaged_games, 0);
    assert_string_equal(reading.encoding_error.code, "");
    assert_string_equal(reading.pdn, read_text(text).pdn);
}

// Versions of the formatter differ on how wide these letters are.
// clang-format off
static const char MARKED[] = "\ufeff[Black \"น้ำฝน 高 🙂\"]\r\n1. 11-15 {Renée} 22-18 *";
static const char THAI[] = "[Event \"A\"] 9-13 *\n[Black \"น้ำฝน\"]\n1. 11-15 {ดีมาก} 22-18";
static const char WESTERN[] = "[Event \"A\"] 9-13 *\n[Black \"Renée\"]\n1. 11-15 {à é} 22-18";
// clang-format on

static void a_byte_order_mark_or_the_user_names_the_encoding(void **state) {
    (void)state;
    assert_non_null(strstr(read_text(MARKED).pdn, "น้ำฝน 高 🙂"));
    assert_same_in("UTF-8", NULL, MARKED);
    assert_same_in("UTF-16LE", NULL, MARKED);
    assert_same_in("UTF-16BE", NULL, MARKED);
    assert_same_in("UTF-32LE", "utf-32le", MARKED);
    assert_same_in("CP874", "tis-620", THAI);
    assert_same_in("CP1252", "windows-1252", WESTERN);
    assert_same_in("UTF-8", NULL, "11-15 {\ufffd}");
}

static void other_bytes_give_the_moves_and_a_message(void **state) {
    (void)state;
    Reading readings[] = {read_encoded(THAI, "CP874", NULL), read_encoded(WESTERN, "CP1252", NULL),
                          read_encoded(WESTERN, "CP1252", "utf-8")};
    for (size_t index = 0; index < COUNT(readings); index++) {
        assert_int_equal(readings[index].errors, 0);
        assert_int_equal(readings[index].damaged_games, 1);
        assert_non_null(strstr(readings[index].moves, "22-18"));
        assert_non_null(strstr(english(&readings[index].encoding_error).text, "line 2 is not"));
    }
    Reading unmarked = read_encoded("[Black \"Kit\"] 11-15 22-18", "UTF-16LE", NULL);
    assert_string_equal(unmarked.moves, "1. 11-15 22-18 *");
    assert_int_equal(unmarked.damaged_games, 1);
    assert_string_equal(read_encoded(MARKED, "UTF-32LE", NULL).error.message.code, "pdn.notText");
}

static void no_character_is_cut_between_blocks(void **state) {
    (void)state;
    for (int back = 0; back < 12; back++) {
        Text text = {0};
        text_format(&text, "11-15 %*s{ก🙂é}", INPUT_BLOCK_BYTES - 7 - back, "");
        assert_moves(text.bytes, "1. 11-15 {ก🙂é} *");
        text_clear(&text);
        text_format(&text, "11-15 %*s{ก🙂é}", INPUT_BLOCK_BYTES / 2 - 7 - back, "");
        assert_string_equal(read_encoded(text.bytes, "UTF-16LE", "utf-16le").moves,
                            "1. 11-15 {ก🙂é} *");
        text_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_order_mark_or_the_user_names_the_encoding),
        cmocka_unit_test(other_bytes_give_the_moves_and_a_message),
        cmocka_unit_test(no_character_is_cut_between_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
