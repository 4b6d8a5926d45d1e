#include "base/text.h"
#include "domain/room/code.h"
#include "domain/room/name.h"
#include "support/positions.h"

#include <string.h>

static bool reads_as(const char *text, const char *expected) {
    RoomCode code;
    return code_read(text, strlen(text), &code) && strcmp(code.text, expected) == 0;
}

static void a_code_is_read_as_people_type_it(void **state) {
    (void)state;
    assert_true(reads_as(" k7mp-3xqd ", "K7MP3XQD"));
    assert_true(reads_as("K7MP\u00a0\u20133XQD", "K7MP3XQD"));
    RoomCode code;
    const char *const wrong[] = {"", "K7MP3XQ", "K7MP3XQDD", "K7MP3XQ0", "K7MP3XQ\xff", "K7MP3XQก"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_false(code_read(wrong[i], strlen(wrong[i]), &code));
    assert_false(code_read("K7MP3XQ\0", 8, &code));
}

static void codes_have_no_look_alikes(void **state) {
    (void)state;
    Random random = {1};
    for (int i = 0; i < 1000; i++) {
        RoomCode code = code_from_bits(random_next(&random));
        assert_null(strpbrk(code.text, "0O1ILZSGBU"));
        assert_true(reads_as(code.text, code.text));
    }
}

static NameError read_repeated(const char *part, int count) {
    Text text = {0};
    while (count--)
        text_append(&text, part);
    PlayerName name;
    NameError error = name_read(text_string(&text), &name);
    text_free(&text);
    return error;
}

static void names_are_composed_and_limited(void **state) {
    (void)state;
    const char *const kept[][2] = {
        {"น้ำ", "น้ำ"}, {" e\u0301\u00a0", "\u00e9"}, {"  ", ""}, {"👩\u200d🏫", "👩\u200d🏫"}};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        PlayerName name;
        assert_int_equal(name_read(kept[i][0], &name), NAME_OK);
        assert_string_equal(name.text, kept[i][1]);
    }
    assert_int_equal(read_repeated("กี", NAME_MAX_GRAPHEMES), NAME_OK);
    assert_int_equal(read_repeated("👍🏽", NAME_MAX_GRAPHEMES), NAME_OK);
    assert_int_equal(read_repeated("a", NAME_MAX_GRAPHEMES + 1), NAME_TOO_LONG);
    assert_int_equal(read_repeated("\u0e49", NAME_MAX_CODE_POINTS + 1), NAME_TOO_LONG);
    assert_int_equal(read_repeated("\u1fa2", 1000), NAME_TOO_LONG);
    assert_int_equal(read_repeated("a\nb", 1), NAME_CONTROL);
    assert_int_equal(read_repeated("a\u2028b", 1), NAME_CONTROL);
    assert_int_equal(read_repeated("a\u200fb", 1), NAME_CONTROL);
    assert_int_equal(read_repeated("\xff", 1), NAME_NOT_TEXT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_code_is_read_as_people_type_it),
        cmocka_unit_test(codes_have_no_look_alikes),
        cmocka_unit_test(names_are_composed_and_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
