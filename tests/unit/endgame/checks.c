#include "checks.h"

#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "platform/os/native_host.h"

const TableSpec SMALL_VERDICTS[2] = {
    {"3", SECTION_VERDICTS, 2, {{{1, 1}}, {{2, 1}}}},
    {"4", SECTION_VERDICTS, 2, {{{3, 1}}, {{2, 2}}}},
};

const Tables *embedded(Rules rules) {
    const Tables *tables = embedded_engine_data(rules)->tables;
    assert_non_null(tables);
    return tables;
}

Text made_file(Rules rules, const TableSpec *table_spec, int threads) {
    Solution solution = {.rules = rules};
    ThreadPool pool = {native_host(NULL), threads};
    Text file = {0};
    assert_int_equal(table_spec_generate(table_spec, &solution, &pool, &file), GENERATOR_DONE);
    solution_free(&solution);
    return file;
}

Position position_from(Rules rules, const char *fen) {
    Position position;
    NotationError error;
    assert_true(fen_read(rules, fen, &position, &error));
    return position;
}

Position random_position(Random *random, Rules rules, int first, int second, bool kings_only) {
    Position position = {.turn = (Side)random_below(random, 2), .rules = (uint8_t)rules};
    Side first_side = (Side)random_below(random, 2);
    for (int placed = 0; placed < first + second;) {
        Bitboard bit = square_bit(square_at_index((int)random_below(random, SQUARE_COUNT)));
        Side side = placed < first ? first_side : opponent(first_side);
        if (bit & position_empty(&position)) {
            position.pieces[side] |= bit;
            if (kings_only || random_below(random, 2) || (bit & crowning_row(side))) {
                position.kings |= bit;
            }
            placed++;
        }
    }
    return position;
}

Position random_ending(Random *random, Rules rules) {
    static const int SPLITS[][2] = {{1, 1}, {2, 1}, {2, 2}, {2, 2}, {3, 1}};
    const int *split = SPLITS[random_below(random, 5)];
    return random_position(random, rules, split[0], split[1], false);
}

// Higher is better: a quick win, a slow win, a draw, a slow loss, a quick loss.
static int worth(Verdict verdict, int distance) {
    if (verdict == VERDICT_DRAW) {
        return 0;
    }
    return verdict == VERDICT_WIN ? 1000 - distance : distance - 1000;
}

static int worth_by_moves(const Tables *tables, const Position *position) {
    Outcome outcome = history_outcome(history_of(position));
    if (outcome.result != RESULT_NONE) {
        return worth(outcome.result == RESULT_DRAW ? VERDICT_DRAW : VERDICT_LOSS, 0);
    }
    MoveList list;
    legal_moves(position, &list);
    int best = worth(VERDICT_LOSS, 0);
    for (int i = 0; i < list.count; i++) {
        Position after = position_after(position, list.moves[i]);
        Probe reply = tables_probe(tables, &after);
        assert_int_not_equal(reply.verdict, VERDICT_UNKNOWN);
        int own = -worth(reply.verdict, after.quiet_plies ? reply.distance + 1 : 1);
        best = own > best ? own : best;
    }
    return best;
}

void assert_consistent(const Tables *tables, const Position *position) {
    Probe probe = tables_probe(tables, position);
    int expected = worth_by_moves(tables, position);
    if (probe.verdict == VERDICT_UNKNOWN || worth(probe.verdict, probe.distance) != expected) {
        fail_msg("%s after %d quiet plies: verdict %d in %d, but its moves are worth %d",
                 fen_write(position).text, position->quiet_plies, probe.verdict, probe.distance,
                 expected);
    }
}
