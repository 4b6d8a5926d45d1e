// Times the installed endgame tables, beside generating the moves of the same positions.
#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "platform/os/clock.h"

#include <stdio.h>

enum { POSITIONS = 200000, PASSES = 10, WALK_PLIES = 8, NEARBY = 2000 };

typedef struct {
    int first;
    int second;
} Sides;

// Keeps the compiler from dropping the work.
static volatile int sink;

static Position scattered(Random *random, Rules rules, Sides sides) {
    Position position = {.turn = (Side)random_below(random, 2), .rules = (uint8_t)rules};
    while (position_piece_count(&position) < sides.first + sides.second) {
        Bitboard bit = square_bit(square_at_index((int)random_below(random, SQUARE_COUNT))) &
                       position_empty(&position);
        Side side = position_piece_count(&position) < sides.first ? BLACK : RED;
        position.pieces[side] |= bit;
        position.kings |= random_below(random, 2) ? bit : bit & crowning_row(side);
    }
    return position;
}

// A few steps away, as the positions of one search are.
static Position nearby(Random *random, Position position) {
    Move moves[MAX_MOVES];
    for (int plies = (int)random_below(random, WALK_PLIES) + 1; plies > 0; plies--) {
        int count = generate_steps(&position, moves);
        if (count) {
            position = position_after(&position, moves[random_below(random, (uint32_t)count)]);
        }
    }
    return position;
}

// With no tables it generates moves instead. Returns milliseconds of processor time.
static double time_passes(const Tables *tables, const Position *positions, int passes) {
    MoveList list;
    int64_t started = clock_thread_ms();
    for (int i = 0; i < POSITIONS * passes; i++) {
        if (tables) {
            sink = (int)tables_probe(tables, &positions[i % POSITIONS]).verdict;
        } else {
            legal_moves(&positions[i % POSITIONS], &list);
            sink = list.count;
        }
    }
    return (double)(clock_thread_ms() - started);
}

static double nanoseconds_each(const Tables *tables, const Position *positions) {
    return time_passes(tables, positions, PASSES) * 1e6 / PASSES / POSITIONS;
}

static void report(const Tables *tables, Rules rules, Sides sides) {
    static Position positions[POSITIONS];
    Random random = {1};
    for (int i = 0; i < POSITIONS; i++) {
        positions[i] = scattered(&random, rules, sides);
    }
    double first = time_passes(tables, positions, 1);
    double far = nanoseconds_each(tables, positions);
    for (int i = POSITIONS - 1; i >= 0; i--) {
        positions[i] = nearby(&random, positions[i - i % NEARBY]);
    }
    printf("%dv%d: first pass %.0f ms; a probe %.0f ns scattered, %.0f ns nearby; moves %.0f ns\n",
           sides.first, sides.second, first, far, nanoseconds_each(tables, positions),
           nanoseconds_each(NULL, positions));
}

int main(int count, char **words) {
    static const Sides SIDES[] = {{2, 1}, {2, 2}, {3, 1}, {3, 2}, {3, 3}, {4, 2}};
    Rules rules = RULES_AMERICAN;
    if (count > 1 && !rules_from_name(words[1], &rules)) {
        fputs("usage: endgames-bench [american|thai]\n", stderr);
        return 2;
    }
    int64_t started = clock_thread_ms();
    const Tables *tables = installed_engine_data(rules)->tables;
    printf("loading: %d ms\n", (int)(clock_thread_ms() - started));
    for (size_t i = 0; tables && i < sizeof SIDES / sizeof *SIDES; i++) {
        Random random = {1};
        Position sample = scattered(&random, rules, SIDES[i]);
        if (tables_probe(tables, &sample).verdict != VERDICT_UNKNOWN) {
            report(tables, rules, SIDES[i]);
        }
    }
    return 0;
}
