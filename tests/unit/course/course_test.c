#include "platform/course/course.h"
#include "support/positions.h"

static bool check(Rules rules, const char *id, int index, const char *moves) {
    Lesson lesson;
    assert_true(course_find_lesson(rules, id, &lesson));
    assert_true(index < lesson.exercise_count);
    return course_check_attempt(&lesson.exercises[index], moves);
}

static void a_line_needs_all_of_its_moves(void **state) {
    (void)state;
    assert_true(check(RULES_AMERICAN, "two-for-one", 0, "6-9 13x6 1x10x19"));
    assert_false(check(RULES_AMERICAN, "two-for-one", 0, "6-9 13x6"));
    assert_false(check(RULES_AMERICAN, "two-for-one", 0, "18-23"));
    assert_false(check(RULES_AMERICAN, "two-for-one", 0, "1-32"));
    assert_false(check(RULES_AMERICAN, "two-for-one", 0, ""));
}

static void a_free_exercise_rejects_only_the_moves_to_avoid(void **state) {
    (void)state;
    assert_true(check(RULES_THAI, "thai-opening", 0, "22-17"));
    assert_false(check(RULES_THAI, "thai-opening", 0, "22-18"));
}

static void an_ending_is_not_solved_by_a_defender_who_cooperates_after_a_mistake(void **state) {
    (void)state;
    assert_true(check(RULES_AMERICAN, "opposition", 0, "14-18 26-22 18x25"));
    assert_false(check(RULES_AMERICAN, "opposition", 0, "14-9 26-22 9-14 22-18 14x23"));
}

static void a_lesson_belongs_to_one_rule_set(void **state) {
    (void)state;
    Lesson lesson;
    assert_false(course_find_lesson(RULES_THAI, "two-for-one", &lesson));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_needs_all_of_its_moves),
        cmocka_unit_test(a_free_exercise_rejects_only_the_moves_to_avoid),
        cmocka_unit_test(an_ending_is_not_solved_by_a_defender_who_cooperates_after_a_mistake),
        cmocka_unit_test(a_lesson_belongs_to_one_rule_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
