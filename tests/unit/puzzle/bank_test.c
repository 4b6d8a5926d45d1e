#include "lines.h"

#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "teaching/puzzle/bank.h"

#include <string.h>

#define VERSION RECORD_VERSION_LINE "\n"
#define SHOT "B:W14,15,25,31:B2,5,7,8\t7-10 14x7 2x11x18\ttwo-for-one\n"
#define DAY(date, level)                                                                           \
    date "\teasy\t" level "\t" SHOT date "\tmedium\t4\t" SHOT date "\thard\t7\t" SHOT

typedef struct {
    const char *index;
    const char *month;
} Files;

static const Files THREE_DAYS = {
    VERSION "days\t2026-12-01\t3\t2\n",
    VERSION DAY("2026-12-01", "1") DAY("2026-12-02", "2") DAY("2026-12-03", "3"),
};

static Bytes read_file(void *context, Rules rules, const char *path) {
    (void)rules;
    const Files *files = context;
    const char *month = strcmp(path, "puzzles/2026-12.tsv") == 0 ? files->month : NULL;
    const char *text = strcmp(path, BANK_INDEX_NAME) == 0 ? files->index : month;
    return (Bytes){text, text ? strlen(text) : 0};
}

static bool find_day(Files files, Date date, PuzzleDay *day, BankError *error) {
    Bank bank;
    return bank_open(RULES_AMERICAN, (BankFiles){&files, read_file}, &bank, error) &&
           bank_day(&bank, date, day, error);
}

static void other_dates_wrap_round_the_cycle_and_not_the_days_added_since(void **state) {
    (void)state;
    static const int DAY_SHOWN[] = {1, 2, 1, 2, 1, 2, 3, 2, 1, 2};
    for (int index = 0; index < 10; index++) {
        Date date = date_from_parts(2026, 12, 1) - 4 + index;
        PuzzleDay day = {0};
        BankError error;
        assert_true(find_day(THREE_DAYS, date, &day, &error));
        assert_int_equal(day.puzzles[TIER_EASY].level, DAY_SHOWN[index]);
        assert_int_equal(day.date, date);
    }
}

static void a_row_is_written_as_it_was_read(void **state) {
    (void)state;
    PuzzleDay day = {0};
    BankError error;
    assert_true(find_day(THREE_DAYS, date_from_parts(2026, 12, 2), &day, &error));
    assert_string_equal(record_write("key", &day.puzzles[TIER_HARD]).text, "key\thard\t7\t" SHOT);
}

static void a_damaged_bank_is_rejected_with_the_file_and_the_cause(void **state) {
    (void)state;
    const char *index = THREE_DAYS.index;
    const struct {
        Files files;
        const char *message;
    } cases[] = {
        {{NULL}, "american/puzzles/index.tsv: it is missing"},
        {{"<html>\n"}, "not a puzzle file"},
        {{"makhos-puzzles 2\n"}, "needs a newer Makhos"},
        {{VERSION "days\t2026-12-01\t3\t0\n"}, "count of days"},
        {{VERSION "days\t2026-13-01\t3\t3\n"}, "a row is damaged"},
        {{index, NULL}, "2026-12.tsv: it is missing"},
        {{index, VERSION "2026-12-01\teasy\t1\t" SHOT}, "incomplete"},
        {{index, VERSION "2026-12-01\thard\t1\t" SHOT}, "out of order"},
        {{index, VERSION "2026-12-01\teasy\t1\n"}, "six or seven fields"},
        {{index, VERSION "2026-12-01\teasy\t1\tB:W33:B1\t1-5\ttrap\n"}, "bad FEN"},
        {{index, VERSION "2026-12-01\teasy\t1\tB:W32:B1\t1-7\ttrap\n"}, "illegal move"},
        {{index, VERSION "2026-12-01\teasy\t1\tB:W32:B1\t1-5\tluck\n"}, "unknown theme"},
        {{index, VERSION "2026-12-01\teasy\t1\tB:W32:B1\t1-5\ttrap\n"}, "before the gain"},
    };
    for (size_t number = 0; number < sizeof cases / sizeof *cases; number++) {
        PuzzleDay day;
        BankError error;
        assert_false(find_day(cases[number].files, date_from_parts(2026, 12, 1), &day, &error));
        assert_non_null(strstr(error.message, cases[number].message));
    }
}

static void a_theme_is_offered_from_thirty_puzzles(void **state) {
    (void)state;
    Bank bank = {.practice = {[THEME_FORK] = {10, 10, 9}, [THEME_TRAP] = {10, 0, 20}}};
    assert_false(bank_offers(&bank, THEME_FORK));
    assert_true(bank_offers(&bank, THEME_TRAP));
}

static void an_alternative_is_stored_and_solves_the_puzzle(void **state) {
    (void)state;
    const char *text = "2\teasy\t1\tB:W9,12,13,18:B16,21,24,29,30\t24-19\tescape\t0:16-11\n";
    RowReader reader = {text, strlen(text)};
    TsvRow row;
    Puzzle puzzle;
    assert_true(rows_next(&reader, &row));
    assert_null(record_read(RULES_THAI, &row, &puzzle));
    assert_string_equal(record_write("2", &puzzle).text, text);
    MoveList list;
    distinct_moves(&puzzle.start, &list);
    int accepted_count = 0;
    for (int index = 0; index < list.count; index++) {
        accepted_count += puzzle_is_solved_by(&puzzle, &list.moves[index], 1);
    }
    assert_int_equal(accepted_count, 2);
}

static void puzzles_are_found_by_daily_id_and_by_practice_name(void **state) {
    (void)state;
    Puzzle puzzle;
    assert_true(puzzle_find_by_id(embedded_file, RULES_THAI, "thai-2027-01-01-medium", &puzzle));
    assert_int_equal(puzzle.tier, TIER_MEDIUM);
    assert_true(puzzle_is_solved_by(&puzzle, puzzle.solution, puzzle.plies));
    assert_false(puzzle_is_solved_by(&puzzle, puzzle.solution, puzzle.plies - 2));
    assert_true(puzzle_find_by_id(embedded_file, RULES_THAI, "take-piece-easy-3", &puzzle));
    assert_int_equal(puzzle.themes, theme_bit(THEME_TAKE_PIECE));
    static const char *const UNKNOWN_IDS[] = {"",
                                              "-",
                                              "easy",
                                              "fork-easy-0",
                                              "fork-easy-9999",
                                              "american-2027-01-01-easy",
                                              "2027-02-30-easy"};
    for (size_t index = 0; index < sizeof UNKNOWN_IDS / sizeof *UNKNOWN_IDS; index++) {
        assert_false(puzzle_find_by_id(embedded_file, RULES_THAI, UNKNOWN_IDS[index], &puzzle));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_alternative_is_stored_and_solves_the_puzzle),
        cmocka_unit_test(puzzles_are_found_by_daily_id_and_by_practice_name),
        cmocka_unit_test(a_theme_is_offered_from_thirty_puzzles),
        cmocka_unit_test(other_dates_wrap_round_the_cycle_and_not_the_days_added_since),
        cmocka_unit_test(a_row_is_written_as_it_was_read),
        cmocka_unit_test(a_damaged_bank_is_rejected_with_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
