#include "base/json.h"

#include <setjmp.h>

#include <cmocka.h>

static void text_grows_and_formats(void **state) {
    (void)state;
    Text text = {0};
    assert_string_equal(text_string(&text), "");
    for (int i = 0; i < 1000; i++)
        text_format(&text, "%03d", i);
    assert_int_equal(text.length, 3000);
    assert_string_equal(text.bytes + 2994, "998999");
    text_clear(&text);
    text_append_number(&text, INT64_MIN);
    text_append_char(&text, ' ');
    text_append_number(&text, 0);
    assert_string_equal(text.bytes, "-9223372036854775808 0");
    text_free(&text);
}

static void failed_text_keeps_what_it_had(void **state) {
    (void)state;
    Text text = {0};
    text_append(&text, "kept");
    text_append_bytes(&text, "", SIZE_MAX);
    text_append(&text, "lost");
    assert_true(text.failed);
    assert_string_equal(text.bytes, "kept");
    text_free(&text);
}

static void json_nests_with_commas(void **state) {
    (void)state;
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_open_object(&json, NULL);
    json_open_array(&json, "a");
    json_open_object(&json, NULL);
    json_close_object(&json);
    json_write_number(&json, NULL, -5);
    json_close_array(&json);
    json_write_string(&json, "b", NULL);
    json_write_bool(&json, "c", true);
    json_close_object(&json);
    assert_string_equal(text.bytes, "{\"a\":[{},-5],\"b\":null,\"c\":true}");
    text_free(&text);
}

static void json_escapes_any_bytes(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"\"\\\n\t\x1f\x7f", "\"\\\"\\\\\\n\\u0009\\u001f\\u007f\""},
        {"น้ำ é \xf4\x8f\xbf\xbf", "\"น้ำ é \xf4\x8f\xbf\xbf\""},
        {"\xe0\xb8", "\"\ufffd\ufffd\""},
        {"\xc0\xa2", "\"\ufffd\ufffd\""},
        {"\xe0\x80\xa2", "\"\ufffd\ufffd\ufffd\""},
        {"\xed\xa0\x80", "\"\ufffd\ufffd\ufffd\""},
        {"\xf4\x90\x80\x80", "\"\ufffd\ufffd\ufffd\ufffd\""},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        Text text = {0};
        json_write_string(&(JsonWriter){.text = &text}, NULL, CASES[i][0]);
        assert_string_equal(text.bytes, CASES[i][1]);
        text_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_grows_and_formats),
        cmocka_unit_test(failed_text_keeps_what_it_had),
        cmocka_unit_test(json_nests_with_commas),
        cmocka_unit_test(json_escapes_any_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
