// A seeded term of weekly games, and the rules for marks.
#include "domain/class/progress.h"
#include "domain/class/season.h"
#include "support/positions.h"

#include <stdlib.h>

enum { PUPIL_COUNT = 35, WEEK_COUNT = 16, MAX_GAMES = WEEK_COUNT * (PUPIL_COUNT + 1) / 2 };

static void play_term(uint64_t seed) {
    Random random = {seed};
    SeasonGame games[MAX_GAMES];
    int game_count = 0;
    bool has_met[PUPIL_COUNT][PUPIL_COUNT] = {0};
    for (int week = 0; week < WEEK_COUNT; week++) {
        SeasonRecord records[PUPIL_COUNT] = {0};
        season_tally(records, PUPIL_COUNT, games, game_count);
        int present[PUPIL_COUNT];
        int unpaired[PUPIL_COUNT] = {0};
        int present_count = 0;
        for (int pupil = 0; pupil < PUPIL_COUNT; pupil++) {
            assert_in_range(records[pupil].bye_count, 0, 1);
            assert_in_range(abs(records[pupil].color_balance), 0, 4);
            if (random_below(&random, 10)) {
                present[present_count++] = pupil;
                unpaired[pupil] = 1;
            }
        }
        Season season = {records, PUPIL_COUNT, games, game_count};
        assert_true(season_pair(&season, present, present_count, seed, games + game_count));
        for (int board = 0; board < (present_count + 1) / 2; board++) {
            SeasonGame *game = &games[game_count++];
            assert_int_equal(unpaired[game->black]--, 1);
            assert_int_equal(game->is_bye, board == present_count / 2);
            if (game->is_bye)
                continue;
            assert_int_equal(unpaired[game->red]--, 1);
            assert_false(has_met[game->black][game->red]);
            has_met[game->black][game->red] = has_met[game->red][game->black] = true;
            game->result = (Result)(RESULT_BLACK + random_below(&random, 3));
        }
    }
}

static void test_term_has_no_rematch_and_no_second_bye(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 20; seed++)
        play_term(seed);
}

static void test_game_against_a_former_pupil_still_counts(void **state) {
    (void)state;
    SeasonRecord records[3] = {[2] = {.draws = 2}};
    SeasonGame games[] = {{NO_PUPIL, 0, false, RESULT_RED}, {0, 1, false, RESULT_NONE}};
    season_tally(records, 3, games, 2);
    assert_int_equal(get_half_points(&records[0]), 2);
    assert_int_equal(records[0].rank, 1);
    assert_int_equal(records[2].rank, 1);
    assert_int_equal(records[1].rank, 3);
}

static void test_finished_item_keeps_its_mark(void **state) {
    (void)state;
    assert_int_equal(mark_apply(MARK_OPEN, OUTCOME_SOLVED, 0), MARK_CLEAN);
    assert_int_equal(mark_apply(MARK_OPEN, OUTCOME_SOLVED, 1), MARK_HELPED);
    assert_int_equal(mark_apply(MARK_WRONG, OUTCOME_SOLVED, 0), MARK_HELPED);
    assert_int_equal(mark_apply(MARK_WRONG, OUTCOME_SHOWN, 0), MARK_SHOWN);
    assert_int_equal(mark_apply(MARK_SHOWN, OUTCOME_SOLVED, 0), MARK_SHOWN);
    assert_int_equal(mark_apply(MARK_CLEAN, OUTCOME_WRONG, 0), MARK_CLEAN);
}

static void test_theme_rate_needs_five_tries_in_the_pupils_band(void **state) {
    (void)state;
    ItemThemes themes;
    item_themes_read("trap,,trap,;fork,,fork,;,,,;,,,;,,,", &themes);
    ThemeRecord records[THEME_COUNT] = {0};
    static const char *const MARKS[] = {"ccw", "hc-", "c"};
    for (int i = 0; i < 3; i++) {
        Marks marks = marks_read(MARKS[i], 3);
        themes_add_marks(records, &themes, 1, &marks);
    }
    assert_int_equal(records[THEME_TRAP].tries, 0);
    assert_int_equal(records[THEME_FORK].tries, 4);
    assert_int_equal(get_clean_percent(records[THEME_FORK]), -1);
    assert_int_equal(get_clean_percent((ThemeRecord){5, 2}), 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_term_has_no_rematch_and_no_second_bye),
        cmocka_unit_test(test_game_against_a_former_pupil_still_counts),
        cmocka_unit_test(test_finished_item_keeps_its_mark),
        cmocka_unit_test(test_theme_rate_needs_five_tries_in_the_pupils_band),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
