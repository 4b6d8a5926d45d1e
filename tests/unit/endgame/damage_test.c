#include "base/bytes.h"
#include "checks.h"

#include <stdlib.h>
#include <string.h>

static const Rules RULES = RULES_AMERICAN;

static int make_files(void **state) {
    Text *files = calloc(2, sizeof *files);
    files[0] = made_file(RULES, &EMBEDDED_TABLE_SPECS[0], 1);
    files[1] = made_file(RULES, &SMALL_VERDICTS[0], 1);
    *state = files;
    return 0;
}

static int free_files(void **state) {
    Text *files = *state;
    text_free(&files[0]);
    text_free(&files[1]);
    free(files);
    return 0;
}

// Of the exact size, so that the sanitizers see any read beyond it.
static uint8_t *copy_of(const Text *file, size_t size) {
    uint8_t *copy = malloc(size + !size);
    memcpy(copy, file->bytes, size);
    return copy;
}

static void reseal(uint8_t *bytes, size_t size) {
    uint32_t sum = crc32_of(bytes, size - TABLE_CHECKSUM_BYTES);
    for (size_t i = 0; i < TABLE_CHECKSUM_BYTES; i++) {
        bytes[size - TABLE_CHECKSUM_BYTES + i] = (uint8_t)(sum >> 8 * i);
    }
}

static void assert_rejected(Rules rules, const uint8_t *bytes, size_t size, const char *cause) {
    Tables *tables = tables_create(rules);
    const char *rejection = tables_add(tables, bytes, size);
    assert_non_null(rejection);
    assert_non_null(strstr(rejection, cause));
    Position position = position_from(rules, "B:WK19:BK1");
    assert_int_equal(tables_probe(tables, &position).verdict, VERDICT_UNKNOWN);
    assert_int_equal(tables_max_pieces(tables), 0);
    tables_destroy(tables);
}

static void a_changed_bit_or_a_cut_is_rejected(void **state) {
    for (const Text *file = *state; file < (Text *)*state + 2; file++) {
        for (size_t at = 0; at < file->length; at += at < 64 || at + 256 > file->length ? 1 : 97) {
            uint8_t *bytes = copy_of(file, file->length);
            bytes[at] ^= (uint8_t)(1 << at % 8);
            assert_rejected(RULES, bytes, file->length, at < 4 ? "not an endgame" : "damaged");
            free(bytes);
            bytes = copy_of(file, at);
            assert_rejected(RULES, bytes, at, at < 12 ? "not an endgame" : "cut short");
            free(bytes);
        }
    }
}

static void other_rules_and_newer_versions_are_named(void **state) {
    const Text *file = *state;
    uint8_t *bytes = copy_of(file, file->length);
    assert_rejected(RULES_THAI, bytes, file->length, "other rules");
    bytes[6]++;
    reseal(bytes, file->length);
    assert_rejected(RULES, bytes, file->length, "other rules");
    bytes[4]++;
    reseal(bytes, file->length);
    assert_rejected(RULES, bytes, file->length, "newer version");
    free(bytes);
}

static void a_bad_last_section_leaves_out_the_first_too(void **state) {
    const Text *file = *state;
    uint8_t *bytes = copy_of(file, file->length);
    TableFile contents;
    assert_null(table_file_read(RULES, (Bytes){bytes, file->length}, &contents));
    bytes[contents.sections[contents.count - 1].payload_offset + 3] = 0xff;
    reseal(bytes, file->length);
    assert_rejected(RULES, bytes, file->length, "damaged");
    free(bytes);
}

// Such a file was made on purpose. Its answers mean nothing, but it must not crash the program.
static void nonsense_with_a_right_checksum_is_safe_to_probe(void **state) {
    Random random = {6};
    int accepted = 0;
    for (int round = 0; round < 200; round++) {
        const Text *file = (Text *)*state + round % 2;
        uint8_t *bytes = copy_of(file, file->length);
        for (int change = 0; change < 3; change++) {
            uint32_t at = random_below(&random, round % 8 < 2 ? 24 : 4000);
            bytes[round % 8 < 4 ? at : file->length - 1 - at] = (uint8_t)random_next(&random);
        }
        reseal(bytes, file->length);
        Tables *tables = tables_create(RULES);
        accepted += !tables_add(tables, bytes, file->length);
        for (int i = 0; i < 500; i++) {
            Position position = random_ending(&random, RULES);
            assert_in_range(tables_probe(tables, &position).verdict, VERDICT_UNKNOWN, VERDICT_WIN);
        }
        tables_destroy(tables);
        free(bytes);
    }
    assert_in_range(accepted, 20, 180);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_bit_or_a_cut_is_rejected),
        cmocka_unit_test(other_rules_and_newer_versions_are_named),
        cmocka_unit_test(a_bad_last_section_leaves_out_the_first_too),
        cmocka_unit_test(nonsense_with_a_right_checksum_is_safe_to_probe),
    };
    return cmocka_run_group_tests(tests, make_files, free_files);
}
