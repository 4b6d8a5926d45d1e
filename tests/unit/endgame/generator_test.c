#include "checks.h"
#include "platform/assets/assets.h"
#include "platform/os/native_host.h"
#include "platform/os/scratch.h"

#include <errno.h>

static void assert_remade(Rules rules, const TableSpec *table_spec, int threads) {
    Text made = made_file(rules, table_spec, threads);
    Bytes kept = embedded_file(rules, table_spec->name);
    assert_int_equal(made.length, kept.size);
    assert_memory_equal(made.bytes, kept.data, kept.size);
    text_free(&made);
}

static void the_embedded_files_are_what_the_solver_makes(void **state) {
    (void)state;
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        assert_remade(rules, &EMBEDDED_TABLE_SPECS[0], 1);
        assert_remade(rules, &EMBEDDED_TABLE_SPECS[1], 3);
    }
    assert_remade(RULES_AMERICAN, &LESSON_TABLE_SPEC, 2);
}

static void compare_with_distances(const Tables *verdicts, Rules rules) {
    Random random = {4};
    int limit = rule_set(rules)->no_progress_plies;
    int unknown = 0;
    int late_wins = 0;
    for (int i = 0; i < 100000; i++) {
        Position position = random_ending(&random, rules);
        assert_int_equal(tables_probe(verdicts, &position).verdict,
                         tables_probe(embedded(rules), &position).verdict);
        position.quiet_plies = (uint16_t)(limit + 1 - (int)random_below(&random, 32));
        Verdict verdict = tables_probe(verdicts, &position).verdict;
        if (verdict != VERDICT_UNKNOWN) {
            assert_int_equal(verdict, tables_probe(embedded(rules), &position).verdict);
        }
        unknown += verdict == VERDICT_UNKNOWN;
        late_wins += verdict == VERDICT_WIN;
    }
    assert_true(unknown > 0);
    assert_true(late_wins > unknown);
}

static void verdicts_alone_are_exact_at_first_and_never_wrong_later(void **state) {
    (void)state;
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        Tables *tables = tables_create(rules);
        Text files[2];
        for (int i = 0; i < 2; i++) {
            files[i] = made_file(rules, &SMALL_VERDICTS[i], 2);
            assert_null(tables_add(tables, files[i].bytes, files[i].length));
        }
        compare_with_distances(tables, rules);
        tables_destroy(tables);
        text_free(&files[0]);
        text_free(&files[1]);
    }
}

static GeneratorStatus make_spilled(TableSpec table_spec, Scratch *scratch, Text *file) {
    Solution solution = {RULES_THAI, {scratch, scratch_write, scratch_read}};
    table_spec.splits[0].spilled = true;
    GeneratorStatus status =
        table_spec_generate(&table_spec, &solution, &(ThreadPool){native_host(NULL), 2}, file);
    solution_free(&solution);
    scratch_close(scratch);
    return status;
}

static void a_spilled_split_makes_the_same_file(void **state) {
    (void)state;
    const TableSpec table_spec = {"3v1", SECTION_VERDICTS, 1, {{{3, 1}}}};
    Text in_memory = made_file(RULES_THAI, &table_spec, 2);
    Text spilled = {0};
    assert_int_equal(make_spilled(table_spec, &(Scratch){"."}, &spilled), GENERATOR_DONE);
    assert_int_equal(spilled.length, in_memory.length);
    assert_memory_equal(spilled.bytes, in_memory.bytes, in_memory.length);
    text_free(&in_memory);
    text_free(&spilled);

    Scratch nowhere = {"no/such/folder"};
    assert_int_equal(make_spilled(table_spec, &nowhere, &spilled), GENERATOR_NO_MEMORY);
    assert_int_equal(nowhere.error, ENOENT);
}

typedef struct {
    uint64_t work;
    uint64_t stop_at;
    atomic_bool stop;
} Watcher;

static void watch(void *context, uint64_t work) {
    Watcher *watcher = context;
    watcher->work += work;
    watcher->stop = watcher->work >= watcher->stop_at;
}

static void progress_adds_up_and_a_stop_is_heeded_at_any_point(void **state) {
    (void)state;
    const TableSpec table_spec = {"2v2", SECTION_VERDICTS, 1, {{{2, 2}}}};
    for (uint64_t percent = 5; percent <= 125; percent += 30) {
        Solution solution = {.rules = RULES_AMERICAN};
        uint64_t total = table_spec_estimate_work(&table_spec, &solution);
        Watcher watcher = {.stop_at = total * percent / 100};
        ThreadPool pool = {native_host(&watcher.stop), 1, watch, &watcher};
        Text file = {0};
        GeneratorStatus status = table_spec_generate(&table_spec, &solution, &pool, &file);
        assert_int_equal(status, percent < 100 ? GENERATOR_STOPPED : GENERATOR_DONE);
        uint64_t expected = percent < 100 ? watcher.stop_at : total;
        assert_in_range(watcher.work, expected, expected + total / 10);
        solution_free(&solution);
        text_free(&file);
    }
}

static void probe_many(void *argument, int thread) {
    const Tables *tables = ((void **)argument)[0];
    uint64_t *sums = ((void **)argument)[1];
    Random random = {5};
    for (int i = 0; i < 2000; i++) {
        Position position = random_ending(&random, RULES_THAI);
        Probe probe = tables_probe(tables, &position);
        sums[thread] = mix64(sums[thread] + probe.verdict) + (uint64_t)probe.distance;
    }
}

static void threads_that_decode_at_once_get_the_same_answers(void **state) {
    (void)state;
    Tables *tables = tables_create(RULES_THAI);
    for (const TableSpec *table_spec = EMBEDDED_TABLE_SPECS; table_spec->name; table_spec++) {
        Bytes file = embedded_file(RULES_THAI, table_spec->name);
        assert_null(tables_add(tables, file.data, file.size));
    }
    uint64_t sums[4] = {0};
    native_host(NULL).run_parallel(NULL, 3, probe_many, (void *)(void *[]){tables, sums});
    probe_many((void *)(const void *[]){embedded(RULES_THAI), sums}, 3);
    for (int thread = 0; thread < 3; thread++) {
        assert_int_equal(sums[thread], sums[3]);
    }
    tables_destroy(tables);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_embedded_files_are_what_the_solver_makes),
        cmocka_unit_test(verdicts_alone_are_exact_at_first_and_never_wrong_later),
        cmocka_unit_test(a_spilled_split_makes_the_same_file),
        cmocka_unit_test(progress_adds_up_and_a_stop_is_heeded_at_any_point),
        cmocka_unit_test(threads_that_decode_at_once_get_the_same_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
