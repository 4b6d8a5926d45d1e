// What the Thai course says of whole kinds of ending, checked over every such position.
#include "platform/assets/assets.h"
#include "support/positions.h"

#include <stdio.h>

typedef struct {
    int positions;
    int wins;
    int draws;
} Tally;

// With Black to move and nothing under attack. The FEN reader refuses a square that is used twice.
static void count(Tally *tally, const char *fen) {
    Position position;
    if (!fen_read(RULES_THAI, fen, &position, &(NotationError){0}) ||
        capturing_pieces(&position, BLACK) || capturing_pieces(&position, RED)) {
        return;
    }
    Verdict verdict = tables_probe(embedded_engine_data(RULES_THAI)->tables, &position).verdict;
    tally->positions++;
    tally->wins += verdict == VERDICT_WIN;
    tally->draws += verdict == VERDICT_DRAW;
}

static void two_kings_always_beat_one_and_equal_kings_mostly_draw(void **state) {
    (void)state;
    Tally one_each = {0};
    Tally two_to_one = {0};
    Tally two_each = {0};
    char fen[32];
    for (int red = 1; red <= 32; red++) {
        for (int black = 1; black <= 32; black++) {
            (void)snprintf(fen, sizeof fen, "B:WK%d:BK%d", red, black);
            count(&one_each, fen);
            for (int second = 1; second < black; second++) {
                (void)snprintf(fen, sizeof fen, "B:WK%d:BK%d,K%d", red, black, second);
                count(&two_to_one, fen);
                int other = (red + black + second) % 32 + 1;
                (void)snprintf(fen, sizeof fen, "B:WK%d,K%d:BK%d,K%d", red, other, black, second);
                count(&two_each, fen);
            }
        }
    }
    assert_true(two_to_one.positions > 5000);
    assert_int_equal(two_to_one.wins, two_to_one.positions);
    assert_true(100 * one_each.draws > 99 * one_each.positions);
    assert_true(100 * two_each.draws > 90 * two_each.positions);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_kings_always_beat_one_and_equal_kings_mostly_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
