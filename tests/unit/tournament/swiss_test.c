#include "fixture.h"

enum { MAX = 12, BYE = MAX };

// The criteria of a round, in order of priority. Lower is better.
enum { REPEATS, BYE_AFTER_SKIP, BYE_POINTS, TEAMMATES, GAPS, COLORS, MEASURES };

typedef struct {
    int64_t of[MEASURES];
} Costs;

// The history of the rounds, tracked independently of the tournament.
typedef struct {
    int count, teams;
    bool absent[MAX]; // has missed a round, by a skip or a bye
    int points[MAX], balance[MAX], streak[MAX];
    int met[MAX][MAX + 1];
} Record;

static int get_color_cost(const Record *record, int player, int color) {
    int balance = abs(record->balance[player] + color);
    int run = record->streak[player] * color > 0 ? abs(record->streak[player]) : 0;
    balance = balance < 7 ? balance : 7;
    run = run < 3 ? run : 3;
    return 4 * balance * balance + run * run;
}

static bool is_unfair(const Record *record, int player, int color) {
    return record->streak[player] * color >= 2 || record->balance[player] * color >= 2;
}

// Points are in halves. An unfair color counts as a little more than two gaps of a whole point.
static Costs add_board_costs(Costs costs, const Record *record, int black, int red) {
    costs.of[REPEATS] += record->met[black][red];
    costs.of[COLORS] += get_color_cost(record, black, red != BYE);
    if (red == BYE) {
        costs.of[BYE_AFTER_SKIP] += record->absent[black];
        costs.of[BYE_POINTS] += record->points[black];
        return costs;
    }
    int64_t gap = record->points[black] - record->points[red];
    costs.of[TEAMMATES] += record->teams && black % record->teams == red % record->teams;
    costs.of[GAPS] +=
        2 * gap * gap + 17 * (is_unfair(record, black, 1) + is_unfair(record, red, -1));
    costs.of[COLORS] += get_color_cost(record, red, -1);
    return costs;
}

static Costs select_lower(Costs first, Costs second) {
    int i = 0;
    while (i < MEASURES - 1 && first.of[i] == second.of[i])
        i++;
    return first.of[i] <= second.of[i] ? first : second;
}

// Tries every way to pair the players whose bits are set.
static Costs find_best_round(const Record *record, unsigned left, Costs so_far) {
    if (!left)
        return so_far;
    int first = __builtin_ctz(left);
    Costs best = {{INT64_MAX}};
    for (int second = first + 1; second <= BYE; second++) {
        if (!(left & 1U << second))
            continue;
        Costs next = add_board_costs(so_far, record, first, second);
        if (second != BYE)
            next = select_lower(next, add_board_costs(so_far, record, second, first));
        best =
            select_lower(best, find_best_round(record, left & ~(1U << first | 1U << second), next));
    }
    return best;
}

static Costs play_round(TournamentFixture *fixture, Record *record, Random *random,
                        unsigned field) {
    const Round *round = get_latest_round(&fixture->t);
    Costs costs = {0};
    for (int i = round->first; i < round->first + round->count; i++) {
        const Pairing *pairing = &fixture->t.pairings[i];
        int black = pairing->players[0];
        int red = is_bye(pairing) ? BYE : pairing->players[1];
        costs = add_board_costs(costs, record, black, red);
        field ^= 1U << black | 1U << red;
        record->met[black][red]++;
        GameResult result = red == BYE ? WON_BY_FIRST : random_below(random, 3);
        record->points[black] += result == DRAWN ? 1 : 2 * (result == WON_BY_FIRST);
        if (red == BYE)
            continue;
        fixture_enter(fixture, pairing, result);
        record->met[red][black]++;
        record->points[red] += result == DRAWN ? 1 : 2 * (result == WON_BY_SECOND);
        record->balance[black]++;
        record->balance[red]--;
        record->streak[black] = record->streak[black] > 0 ? record->streak[black] + 1 : 1;
        record->streak[red] = record->streak[red] < 0 ? record->streak[red] - 1 : -1;
    }
    assert_int_equal(field, 0);
    return costs;
}

// Events run on until a repeat cannot be avoided, since the rounds just before that are the hard
// ones.
static void no_other_pairing_is_better(void **state) {
    (void)state;
    int impossible = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        Random random = {seed};
        Record record = {2 + (int)random_below(&random, seed % 30 ? 9 : MAX - 1), seed % 3 ? 0 : 3};
        TournamentFixture fixture;
        fixture_open(&fixture, record.count, record.teams, "'rounds':64,'apart':true");
        for (bool legal = true; legal;) {
            unsigned field = (1U << record.count) - 1;
            int skipper = (int)random_below(&random, 4 * record.count);
            if (skipper < record.count && record.count > 2) {
                ACCEPTED(&fixture, "{'type':'skip','player':'p%d'}", skipper + 1);
                field ^= 1U << skipper;
            }
            field |= (unsigned)__builtin_parity(field) << BYE;
            Costs best = find_best_round(&record, field, (Costs){0});
            legal = !best.of[REPEATS];
            impossible += !legal;
            REJECTED(&fixture, legal ? "" : "no-pairing", "{'type':'pair'}");
            if (!legal)
                ACCEPTED(&fixture, "{'type':'pair','repeats':true}");
            Costs ours = play_round(&fixture, &record, &random, field);
            assert_memory_equal(&ours, &best, sizeof ours);
            for (int i = 0; i < record.count; i++)
                record.absent[i] |= !(field & 1U << i) || record.met[i][BYE];
        }
        tournament_free(&fixture.t);
    }
    assert_int_equal(impossible, 150);
}

static void the_top_half_meets_the_bottom_half(void **state) {
    (void)state;
    TournamentFixture fixture;
    fixture_open(&fixture, 9, 0, "");
    PAIR(&fixture);
    assert_string_equal(fixture_boards(&fixture), "1-5 6-2 3-7 8-4 9");
    tournament_free(&fixture.t);
}

static void rounds_suit_the_field(void **state) {
    (void)state;
    const int rounds[][2] = {{2, 1}, {4, 3}, {6, 3}, {16, 5}, {30, 6}, {32, 6}, {64, 7}};
    for (size_t i = 0; i < sizeof rounds / sizeof *rounds; i++) {
        TournamentFixture fixture;
        fixture_open(&fixture, rounds[i][0], 0, "");
        assert_int_equal(count_planned_rounds(&fixture.t), rounds[i][1]);
        tournament_free(&fixture.t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_other_pairing_is_better),
        cmocka_unit_test(the_top_half_meets_the_bottom_half),
        cmocka_unit_test(rounds_suit_the_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
