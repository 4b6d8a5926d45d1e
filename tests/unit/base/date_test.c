#include "base/date.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "platform/i18n/catalog.h"
#include <cmocka.h>
#include <string.h>

static void dates_are_days_since_1970(void **state) {
    (void)state;
    static const struct {
        const char *text;
        Date date;
    } CASES[] = {{"0001-01-01", -719162},
                 {"1969-12-31", -1},
                 {"2028-02-29", 21243},
                 {"9999-12-31", 2932896}};
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        Date read = 0;
        assert_true(date_read(CASES[index].text, &read, &(Message){0}));
        assert_int_equal(read, CASES[index].date);
        assert_string_equal(date_write(read).text, CASES[index].text);
    }
}

static void impossible_dates_are_rejected_with_the_cause(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"2027-02-29", "01 to 28"},    {"2028-02-30", "01 to 29"},   {"2100-02-29", "01 to 28"},
        {"2027-04-31", "01 to 30"},    {"2027-01-00", "01 to 31"},   {"2027-13-01", "months"},
        {"2027-00-10", "months"},      {"0000-01-01", "years"},      {"2027-1-1", "YYYY-MM-DD"},
        {"2027-01-011", "YYYY-MM-DD"}, {"2027/01/01", "YYYY-MM-DD"}, {"", "YYYY-MM-DD"},
        {"-027-01-01", "YYYY-MM-DD"},  {"today", "YYYY-MM-DD"},
    };
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        Date date = 0;
        Message error;
        assert_false(date_read(CASES[index][0], &date, &error));
        assert_non_null(strstr(english(&error).text, CASES[index][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates_are_days_since_1970),
        cmocka_unit_test(impossible_dates_are_rejected_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
