// Won endings get won: the levels play them out against the longest defence.
#include "checks.h"
#include "engine/endgame/tables.h"
#include "engine/search/levels.h"
#include "game/notation/notation.h"
#include "platform/assets/assets.h"

static int create_engine(void **state) {
    *state = engine_create(LEVEL_HASH_BYTES);
    return !*state;
}

static int destroy_engine(void **state) {
    engine_destroy(*state);
    return 0;
}

static Probe probe(const Position *position) {
    return tables_probe(embedded((Rules)position->rules), position);
}

static void assert_converted(Engine *engine, Position start, int level) {
    const EngineData *engine_data = embedded_engine_data((Rules)start.rules);
    Game game;
    assert_int_equal(probe(&start).verdict, VERDICT_WIN);
    assert_true(game_init(&game, &start));
    while (game_outcome(&game).result == RESULT_NONE) {
        Ranking defence;
        assert_true(tables_rank_moves(engine_data->tables, game_position(&game), &defence));
        Move move = game.plies % 2 ? defence.moves[0].move
                                   : level_move(engine, engine_data, game_history(&game), level,
                                                (uint64_t)game.plies, NULL);
        assert_true(game_play(&game, move));
    }
    if (game_outcome(&game).result != win_for(start.turn)) {
        fail_msg("level %d did not win %s %s after %d quiet plies", level,
                 position_rule_set(&start)->name, fen_write(&start).text, start.quiet_plies);
    }
    game_free(&game);
}

static Position without_a_ply_to_spare(Position position) {
    position.quiet_plies =
        (uint16_t)(position_rule_set(&position)->no_progress_plies - probe(&position).distance);
    return position;
}

static Position longest_win(Rules rules, int winners, int losers, bool kings_only) {
    Position longest = {0};
    int distance = 0;
    for (uint32_t loser = 0; loser < placement_count(losers, kings_only); loser++) {
        Placement waiter = placement_turned(placement_unrank(losers, loser));
        for (uint32_t winner = 0; winner < placement_count(winners, kings_only); winner++) {
            Placement mover = placement_unrank(winners, winner);
            Position position = position_between(rules, mover, waiter);
            if (position_piece_count(&position) < winners + losers) {
                continue;
            }
            Probe found = probe(&position);
            if (found.verdict == VERDICT_WIN && found.distance > distance) {
                distance = found.distance;
                longest = position;
            }
        }
    }
    return longest;
}

static void the_top_levels_convert_the_longest_wins(void **state) {
    static const int SIDES[][2] = {{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 1}, {1, 3}};
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        for (int i = 0; i < 6; i++) {
            Position position = longest_win(rules, SIDES[i][0], SIDES[i][1], false);
            assert_converted(*state, position, 10 + (i + 1) % 3);
            assert_converted(*state, without_a_ply_to_spare(position), 10 + i % 3);
        }
    }
}

static void the_top_levels_convert_sampled_wins(void **state) {
    Random random = {7};
    for (int played = 0; played < 30;) {
        Position position = random_ending(&random, (Rules)(played % RULES_COUNT));
        if (probe(&position).verdict == VERDICT_WIN) {
            assert_converted(*state, position, 10 + played++ % 3);
        }
    }
}

static void from_level_five_two_kings_beat_one(void **state) {
    Random random = {8};
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        Position longest = longest_win(rules, 2, 1, true);
        for (int level = 5; level <= LEVEL_COUNT; level++) {
            assert_converted(*state, without_a_ply_to_spare(longest), level);
            for (int played = 0; played < (level < 10 ? 20 : 1);) {
                Position position = random_position(&random, rules, 2, 1, true);
                if (count_squares(position.pieces[position.turn]) == 2 &&
                    probe(&position).verdict == VERDICT_WIN) {
                    assert_converted(*state, position, level);
                    played++;
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_top_levels_convert_the_longest_wins),
        cmocka_unit_test(the_top_levels_convert_sampled_wins),
        cmocka_unit_test(from_level_five_two_kings_beat_one),
    };
    return cmocka_run_group_tests(tests, create_engine, destroy_engine);
}
