#include "checks.h"
#include "engine/endgame/chunked.h"

typedef struct {
    Text files[2];
    Text outline; // of the second, which is the one in chunks
} Source;

static Bytes get_bytes(const Text *text) {
    return (Bytes){text->bytes, text->length};
}

static int make_source(void **state) {
    static Source source;
    for (int i = 0; i < 2; i++) {
        source.files[i] = made_file(RULES_AMERICAN, &SMALL_VERDICTS[i], 2);
    }
    TableFile file;
    assert_null(table_file_read(RULES_AMERICAN, get_bytes(&source.files[1]), &file));
    chunked_write_outline(&file, get_bytes(&source.files[1]), &source.outline);
    *state = &source;
    return 0;
}

// Returns the number of chunks added.
static int add_missing_chunks(ChunkedFile *chunked, Bytes file) {
    int count = 0;
    for (MissingChunk missing = chunked_take_missing(chunked, 0); missing.misses; count++) {
        assert_null(chunked_add(chunked, missing.number, get_chunk(file, missing.number)));
        missing = chunked_take_missing(chunked, missing.number + 1);
    }
    return count;
}

static void a_probe_is_unknown_until_its_chunk_comes_and_then_right(void **state) {
    const Source *source = *state;
    Bytes file = get_bytes(&source->files[1]);
    Tables *tables = tables_create(RULES_AMERICAN);
    assert_null(tables_add(tables, source->files[0].bytes, source->files[0].length));
    ChunkedFile *chunked = chunked_create(tables, get_bytes(&source->outline));
    assert_int_equal(tables_max_pieces(tables), 3);
    assert_true(add_missing_chunks(chunked, file) > 0);
    assert_int_equal(tables_max_pieces(tables), 4);

    Random random = {7};
    int on_demand = 0;
    for (int i = 0; i < 20000; i++) {
        Position position = random_ending(&random, RULES_AMERICAN);
        if (tables_probe(tables, &position).verdict == VERDICT_UNKNOWN) {
            assert_true(add_missing_chunks(chunked, file) > 0);
            on_demand++;
        }
        assert_int_equal(tables_probe(tables, &position).verdict,
                         tables_probe(embedded(RULES_AMERICAN), &position).verdict);
    }
    assert_true(on_demand > 0);
    tables_destroy(tables);
    chunked_destroy(chunked);
}

static void a_damaged_outline_or_chunk_is_rejected(void **state) {
    const Source *source = *state;
    Bytes file = get_bytes(&source->files[1]);
    Tables *tables = tables_create(RULES_AMERICAN);
    Text outline = source->outline;
    for (size_t at = 0; at < outline.length; at++) {
        assert_null(chunked_create(tables, (Bytes){outline.bytes, at}));
        outline.bytes[at] ^= 1;
        assert_null(chunked_create(tables, get_bytes(&outline)));
        outline.bytes[at] ^= 1;
    }
    ChunkedFile *chunked = chunked_create(tables, get_bytes(&outline));
    Bytes first = get_chunk(file, 0);
    assert_non_null(chunked_add(chunked, 1, first));
    assert_non_null(chunked_add(chunked, 1000, first));
    assert_non_null(chunked_add(chunked, 0, (Bytes){first.data, first.size - 1}));
    assert_int_equal(chunked_take_missing(chunked, 0).number, 0);
    assert_null(chunked_add(chunked, 0, first));
    tables_destroy(tables);
    chunked_destroy(chunked);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_probe_is_unknown_until_its_chunk_comes_and_then_right),
        cmocka_unit_test(a_damaged_outline_or_chunk_is_rejected),
    };
    return cmocka_run_group_tests(tests, make_source, NULL);
}
