#include "checks.h"
#include "engine/endgame/conversion.h"

enum { MAX_PLIES = 80 };

static int find_line(const Tables *tables, const Position *root, uint32_t budget, Move *line) {
    Ranking ranking;
    assert_true(tables_rank_moves(tables, root, &ranking));
    Move moves[MAX_MOVES];
    int count = 0;
    for (; count < ranking.count &&
           ranking.moves[count].probe.verdict == ranking.moves[0].probe.verdict;
         count++) {
        moves[count] = ranking.moves[count].move;
    }
    return tables_find_conversion(tables, &(ConversionRequest){root, moves, count, budget}, line,
                                  MAX_PLIES);
}

// The embedded tables have the distances that must be recovered from the verdicts alone.
static void assert_line_is_optimal(const Tables *verdicts, Position position) {
    const Tables *distances = embedded((Rules)position.rules);
    int distance = tables_probe(distances, &position).distance;
    Move line[MAX_PLIES];
    assert_int_equal(find_line(verdicts, &position, 400000, line), distance);
    for (int ply = 0; ply < distance; ply++) {
        Probe probe = tables_judge_move(distances, &position, line[ply]);
        assert_int_equal(probe.verdict, tables_probe(distances, &position).verdict);
        assert_int_equal(probe.distance, distance - ply);
        position = position_after(&position, line[ply]);
    }
}

static void a_line_from_verdicts_has_the_exact_distance(void **state) {
    (void)state;
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        Tables *verdicts = tables_create(rules);
        Text file = made_file(rules, &SMALL_VERDICTS[0], 1);
        assert_null(tables_add(verdicts, file.bytes, file.length));
        Random random = {11};
        for (int long_count = 0; long_count < 5;) {
            Position position = random_position(&random, rules, 2, 1, false);
            int distance = tables_probe(embedded(rules), &position).distance;
            if (distance > 0) {
                assert_line_is_optimal(verdicts, position);
            }
            if (distance > 4) {
                Move line[MAX_PLIES];
                assert_int_equal(find_line(verdicts, &position, 4, line), 0);
                long_count++;
            }
        }
        tables_destroy(verdicts);
        text_free(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_from_verdicts_has_the_exact_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
