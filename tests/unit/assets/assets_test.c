#include "engine/book/book.h"
#include "platform/assets/assets.h"
#include "platform/os/files.h"

#include <glob.h>
#include <setjmp.h>

#include <cmocka.h>

static size_t count_embedded(Rules rules) {
    size_t count = 0;
    while (embedded_name(rules, (int)count))
        count++;
    return count;
}

static size_t count_in_checkout(Rules rules) {
    Text pattern = {0};
    text_format(&pattern, "data/%s/{*,*/*,*/*/*}.*", rule_set(rules)->name);
    glob_t found;
    assert_int_equal(glob(pattern.bytes, GLOB_BRACE, NULL, &found), 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    text_free(&pattern);
    return count;
}

static void embedded_files_are_those_of_the_checkout(void **state) {
    (void)state;
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        assert_int_equal(count_embedded(rules), count_in_checkout(rules));
        for (int i = 0; embedded_name(rules, i); i++) {
            Text path = {0};
            Text contents = {0};
            text_format(&path, "data/%s/%s", rule_set(rules)->name, embedded_name(rules, i));
            assert_true(file_read(path.bytes, &contents));
            Bytes file = embedded_file(rules, embedded_name(rules, i));
            assert_int_equal(file.size, contents.length);
            assert_memory_equal(file.data, contents.bytes, file.size + 1);
            assert_int_equal((uintptr_t)file.data % 64, 0);
            text_free(&path);
            text_free(&contents);
        }
        assert_null(embedded_file(rules, "missing.bin").data);
    }
}

static void every_embedded_part_loads(void **state) {
    (void)state;
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        const EngineData *engine_data = embedded_engine_data(rules);
        assert_true(tables_max_pieces(engine_data->tables) >= 4);
        assert_non_null(engine_data->network);
        Position start = position_start(rules);
        assert_int_not_equal(book_move(engine_data->book, &start, 1, 1), NO_MOVE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(embedded_files_are_those_of_the_checkout),
        cmocka_unit_test(every_embedded_part_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
