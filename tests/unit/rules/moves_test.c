#include "platform/os/files.h"
#include "support/positions.h"

#include <stdlib.h>
#include <string.h>

static int by_text(const void *first, const void *second) {
    return strcmp(first, second);
}

static void assert_moves(Rules rules, const char *fen, const char *expected) {
    Position position = position_of_fen(rules, fen);
    MoveList list;
    MoveText texts[MAX_MOVES];
    legal_moves(&position, &list);
    for (int index = 0; index < list.count; index++) {
        texts[index] = move_write(rules, list.moves[index]);
    }
    qsort(texts, (size_t)list.count, sizeof *texts, by_text);
    Text found = {0};
    for (int index = 0; index < list.count; index++) {
        text_append(&found, index ? " " : "");
        text_append(&found, texts[index].text);
    }
    assert_string_equal(text_string(&found), expected);
    text_free(&found);
}

static void agrees_with_a_separate_generator(void **state) {
    (void)state;
    Text file = {0};
    assert_true(file_read("tests/data/moves.tsv", &file));
    int count = 0;
    char *rest = file.bytes;
    strsep(&rest, "\n");
    for (char *line; (line = strsep(&rest, "\n")) && *line; count++) {
        Rules rules = RULES_AMERICAN;
        assert_true(rules_from_name(strsep(&line, "\t"), &rules));
        const char *fen = strsep(&line, "\t");
        assert_moves(rules, fen, line ? line : "");
    }
    assert_int_equal(count, 2000);
    text_free(&file);
}

static void handles_the_positions_that_others_got_wrong(void **state) {
    (void)state;
    assert_moves(RULES_AMERICAN, "B:W14,15,22,23:BK10", "10x17x26x19x10 10x19x26x17x10");
    assert_moves(RULES_AMERICAN, "B:W26,27:B22", "22x31");
    assert_moves(RULES_AMERICAN, "B:W6,7,14,15:B2", "2x11x18 2x9x18");
    assert_moves(RULES_AMERICAN, "W:WK29:BK25", "29x22");
    assert_moves(RULES_AMERICAN, "B:W8,11:B4", "");
    assert_moves(RULES_THAI, "B:W15,25:BK18", "18x11x29 18x29x11");
}

static void keeps_the_route_of_nine_jumps(void **state) {
    (void)state;
    Position position = position_of_fen(RULES_AMERICAN, "B:W6,7,8,14,15,16,22,23,24:BK1");
    MoveList list;
    legal_moves(&position, &list);
    int longest = 0;
    for (int index = 0; index < list.count; index++) {
        Route route = move_route(list.moves[index]);
        assert_int_equal(explain_route(&position, route.squares, route.length).code,
                         REJECTION_NONE);
        for (int jump = 0; jump + 1 < route.length; jump++) {
            assert_int_equal(route.squares[jump] + route.squares[jump + 1],
                             2 * route.victims[jump]);
        }
        longest = route.length > longest ? route.length : longest;
    }
    assert_int_equal(longest, MAX_JUMPS + 1);
}

static void matches_the_published_perft_counts(void **state) {
    (void)state;
    static const uint64_t COUNTS[RULES_COUNT][9] = {
        {1, 7, 49, 302, 1469, 7361, 36768, 179740, 845931},
        {1, 7, 49, 392, 3136, 26592, 218695, 1820189, 14533014}};
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        Position start = position_start((Rules)rules);
        for (int depth = 0; depth < 9; depth++) {
            assert_int_equal(perft(&start, depth), COUNTS[rules][depth]);
        }
    }
    Position first = position_of_fen(RULES_AMERICAN, "B:W6,7,14,15,22,23,K30:BK2,4,K27");
    Position second = position_of_fen(RULES_AMERICAN, "W:WK20,K17,K31,K30:B2,1,K13,K23");
    assert_int_equal(perft(&first, 9), 1794829);
    assert_int_equal(perft(&second, 8), 1994242);
}

static void every_move_leaves_a_valid_position_and_is_counted(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 20000; trial++) {
        Position position = scattered_position((Rules)(trial % RULES_COUNT), &random);
        Position swapped = position_swapped(&position);
        MoveList list;
        legal_moves(&position, &list);
        assert_int_equal(has_legal_move(&position), list.count > 0);
        uint64_t replies = 0;
        for (int index = 0; index < list.count; index++) {
            Position next = position_after(&position, list.moves[index]);
            assert_true(position_is_valid(&next));
            assert_int_equal(position_piece_count(&next) +
                                 count_squares(move_victims(list.moves[index])),
                             position_piece_count(&position));
            MoveList answers;
            legal_moves(&next, &answers);
            replies += (uint64_t)answers.count;
        }
        assert_int_equal(perft(&position, 2), replies);
        assert_int_equal(perft(&swapped, 2), replies);
    }
}

static void two_routes_with_one_effect_are_one_choice(void **state) {
    (void)state;
    MoveList list;
    Position circle = position_of_fen(RULES_AMERICAN, "B:W14,15,22,23:BK10");
    distinct_moves(&circle, &list);
    assert_int_equal(list.count, 1);
    Position fork = position_of_fen(RULES_AMERICAN, "B:W6,7,14,15:B2");
    distinct_moves(&fork, &list);
    assert_int_equal(list.count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_a_separate_generator),
        cmocka_unit_test(handles_the_positions_that_others_got_wrong),
        cmocka_unit_test(keeps_the_route_of_nine_jumps),
        cmocka_unit_test(matches_the_published_perft_counts),
        cmocka_unit_test(every_move_leaves_a_valid_position_and_is_counted),
        cmocka_unit_test(two_routes_with_one_effect_are_one_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
