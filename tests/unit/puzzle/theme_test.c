#include "lines.h"

#include "base/text.h"
#include "teaching/puzzle/difficulty.h"
#include "teaching/puzzle/theme.h"

static const struct {
    Rules rules;
    const char *fen;
    const char *moves;
    const char *themes;
    const char *roles;
} CASES[] = {
    {RULES_AMERICAN, "B:W14,15,25,31:B2,5,7,8", "7-10 14x7 2x11x18", "two-for-one",
     "offer must-capture capture"},
    {RULES_AMERICAN, "B:W14,17,18,19,22:B2,6,7,10,11", "11-15 18x11 7x16x23 14x7 2x11",
     "three-for-two", "offer must-capture capture must-capture capture"},
    {RULES_AMERICAN, "B:W16,19,21,22,23,24:B6,7,10,12,14,15",
     "14-18 23x14 10x17x26 19x10x1 12x19x28", "big-shot",
     "offer must-capture capture must-capture capture"},
    {RULES_AMERICAN, "W:W8,K18:B19,26", "18-23 26-30 23x16", "breeches",
     "breeches defence capture"},
    {RULES_AMERICAN, "B:W10,11:B16,K18", "18-15 10-7 15x8", "fork", "fork defence capture"},
    {RULES_AMERICAN, "B:W11,17,25,28,29,31:B1,3,4,5,18,20", "3-7 11x2 1-6 2x9 5x14x21x30",
     "in-and-out three-for-two triple-jump", "offer must-capture offer must-capture capture"},
    {RULES_AMERICAN, "B:W13,18,22,24,27,29:B4,5,7,9,10,11", "10-14 13x6 14x23x32",
     "free-move two-for-one", "free-move must-capture capture"},
    {RULES_AMERICAN, "W:W18,20,22,25,32:B4,6,7,11,16,28", "18-15 11x18 20x11x2 18-23 2x9",
     "new-king", "offer must-capture capture defence capture"},
    {RULES_AMERICAN, "W:WK7,9,10,20:B15,19,26,K27", "7-11 19-23 11x18", "trap",
     "attack defence capture"},
    {RULES_AMERICAN, "B:WK2:BK15", "15-10 2-6 10x1", "no-safe-move",
     "no-safe-move gives-up capture"},
    {RULES_AMERICAN, "W:W7,22:B14,27", "7-2 14-17 22x13", "quiet-move", "quiet gives-up capture"},
    {RULES_AMERICAN, "W:WK1,10,K26:B27,28,K32", "26-31", "block", "block"},
    {RULES_THAI, "B:W28:BK5", "5-32", "block", "block"},
    // A flying king stands between two pieces from afar.
    {RULES_THAI, "B:W8,22:BK1", "1-15 22-26 15x4", "breeches", "breeches defence capture"},
};

static void add_word(Text *text, const char *word) {
    text_append(text, text->length ? " " : "");
    text_append(text, word);
}

static void themes_and_roles_are_read_from_the_moves(void **state) {
    (void)state;
    ThemeSet seen = 0;
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        Puzzle puzzle = puzzle_of(CASES[index].rules, CASES[index].fen, CASES[index].moves);
        Text words = {0};
        for (ThemeSet left = themes_detect(&puzzle); left; left &= left - 1) {
            add_word(&words, theme_name(main_theme(left)));
        }
        assert_string_equal(text_string(&words), CASES[index].themes);
        text_clear(&words);
        for (int ply = 0; ply < puzzle.plies; ply++) {
            add_word(&words, role_name(puzzle_role(&puzzle, ply)));
        }
        assert_string_equal(text_string(&words), CASES[index].roles);
        text_free(&words);
        seen |= themes_detect(&puzzle);
    }
    assert_int_equal(seen, theme_bit((Theme)FIRST_ONE_MOVE_THEME) - 1);
}

static Tier tier_at_level(size_t example, int level) {
    Puzzle puzzle = puzzle_of(CASES[example].rules, CASES[example].fen, CASES[example].moves);
    puzzle.themes = themes_detect(&puzzle);
    puzzle.level = level;
    return tier_of_difficulty(puzzle_difficulty(&puzzle));
}

static void tiers_follow_from_the_level_and_the_line(void **state) {
    (void)state;
    enum { TWO_FOR_ONE = 0, IN_AND_OUT = 5, QUIET_MOVE = 10 };
    assert_int_equal(tier_at_level(TWO_FOR_ONE, 3), TIER_EASY);
    assert_int_equal(tier_at_level(TWO_FOR_ONE, 4), TIER_MEDIUM);
    assert_int_equal(tier_at_level(TWO_FOR_ONE, 7), TIER_HARD);
    assert_int_equal(tier_at_level(QUIET_MOVE, 1), TIER_MEDIUM);
    assert_int_equal(tier_at_level(IN_AND_OUT, 3), TIER_MEDIUM);
    assert_int_equal(tier_at_level(IN_AND_OUT, 4), TIER_HARD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(themes_and_roles_are_read_from_the_moves),
        cmocka_unit_test(tiers_follow_from_the_level_and_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
