#include "platform/i18n/catalog.h"

#include <setjmp.h>

#include <cmocka.h>
#include <string.h>

static void a_message_is_worded_in_each_language(void **state) {
    (void)state;
    Message message = MESSAGE("errors.date.day", WITH_WORD("text", "errors.side.red"),
                              WITH_TEXT("days", "{text}"));
    assert_string_equal(english(&message).text,
                        "Red is not a date: that month has days 01 to {text}");
    Text text = {0};
    SAY(&text, catalog_get_language("th_TH.UTF-8"), "errors.side.red");
    SAY(&text, catalog_get_language("thx"), "errors.side.red");
    SAY(&text, "en", "errors.no.such");
    assert_string_equal(text.bytes, "ฝ่ายแดงRederrors.no.such");
    text_clear(&text);
    message_write_json(&(JsonWriter){.text = &text}, NULL, &message);
    assert_string_equal(text.bytes, "{\"code\":\"errors.date.day\",\"values\":{\"text\":{\"code\":"
                                    "\"errors.side.red\"},\"days\":\"{text}\"}}");
    text_free(&text);
}

static void a_value_that_does_not_fit_is_left_out(void **state) {
    (void)state;
    char text[sizeof(Message)] = "";
    for (size_t size = 0; size + 1 < sizeof text; text[size++] = 'a') {
        Message message = MESSAGE("code", WITH_TEXT("a", text), WITH_NUMBER("b", -7));
        for (MessageValue value = {0}; message_next(&message, &value);)
            assert_string_equal(value.text, *value.name == 'a' ? text : "-7");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_worded_in_each_language),
        cmocka_unit_test(a_value_that_does_not_fit_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
