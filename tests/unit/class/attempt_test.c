// Endings, levels and second solutions are accepted only with the moves that earn them.
#include "domain/class/attempt.h"
#include "engine/search/levels.h"
#include "platform/assets/assets.h"
#include "support/positions.h"
#include "teaching/ending/ending.h"

static ClassResources get_resources(Rules rules) {
    return (ClassResources){rules, embedded_file, embedded_engine_data};
}

static json_t *resolve_request(Rules rules, const char *request, uint64_t seed) {
    ClassResources resources = get_resources(rules);
    json_t *requested = json_loads(request, 0, NULL);
    json_t *items = items_resolve(&resources, requested, seed, &(DomainError){0});
    json_decref(requested);
    assert_non_null(items);
    return items;
}

static AttemptResult check_game(const json_t *item, const Game *game, const json_t *seeds) {
    ClassResources resources = get_resources((Rules)game->positions[0].rules);
    json_t *moves = moves_to_json(resources.rules, game->moves, game->plies);
    Attempt attempt = {.moves = moves, .seeds = seeds};
    AttemptResult result;
    assert_true(attempt_check(&resources, item, &attempt, &result, &(DomainError){0}));
    text_free(&result.moves);
    json_decref(moves);
    return result;
}

static void test_ending_needs_the_whole_line(void **state) {
    (void)state;
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        const Tables *tables = embedded_engine_data((Rules)rules)->tables;
        json_t *items = resolve_request(
            (Rules)rules, "[{\"ending\":\"win\",\"stage\":1},{\"ending\":\"hold\"}]", 7);
        for (int goal = GOAL_WIN; goal <= GOAL_HOLD; goal++) {
            const json_t *item = items_get(items, goal, 0);
            Game game;
            assert_true(replay_line((Rules)rules, get_string_field(item, "fen"), NULL, &game,
                                    &(DomainError){0}));
            EndingStatus status = ending_get_status(tables, game_history(&game), (Goal)goal);
            while (status.state == ENDING_OPEN) {
                assert_int_equal(check_game(item, &game, NULL).outcome, OUTCOME_WRONG);
                assert_true(game_play(&game, status.move));
                status = ending_get_status(tables, game_history(&game), (Goal)goal);
            }
            assert_int_equal(check_game(item, &game, NULL).outcome, OUTCOME_SOLVED);
            game_free(&game);
        }
        json_decref(items);
    }
}

static void test_level_needs_the_computers_own_moves(void **state) {
    (void)state;
    const EngineData *data = embedded_engine_data(RULES_AMERICAN);
    json_t *items = resolve_request(RULES_AMERICAN, "[{\"level\":1},{\"level\":5}]", 0);
    json_t *seeds = json_array();
    Engine *engine = engine_create(LEVEL_HASH_BYTES);
    Position start = position_start(RULES_AMERICAN);
    Game game;
    assert_true(game_init(&game, &start));
    while (game_outcome(&game).result == RESULT_NONE) {
        int level = game.plies % 2 ? 1 : 9;
        json_array_append_new(seeds, json_integer(game.plies));
        assert_true(game_play(&game, level_move(engine, data, game_history(&game), level,
                                                (uint64_t)game.plies, NULL)));
    }
    assert_int_equal(game_outcome(&game).result, RESULT_BLACK);
    assert_int_equal(check_game(items_get(items, 0, 0), &game, seeds).outcome, OUTCOME_SOLVED);
    assert_int_equal(check_game(items_get(items, 1, 0), &game, seeds).outcome, OUTCOME_WRONG);
    game_rewind(&game, game.plies - 1);
    assert_int_equal(check_game(items_get(items, 0, 0), &game, seeds).outcome, OUTCOME_WRONG);
    game_free(&game);
    engine_destroy(engine);
    json_decref(seeds);
    json_decref(items);
}

static void test_line_accepts_alternatives_and_records_the_wrong_move(void **state) {
    (void)state;
    static const struct {
        const char *moves;
        AttemptOutcome outcome;
        const char *choice;
    } CASES[] = {
        {"11-15 23-19 8-11", OUTCOME_SOLVED, ""},    {"11-15 23-19 9-14", OUTCOME_SOLVED, ""},
        {"11-15 23-19 9-13", OUTCOME_WRONG, "9-13"}, {"9-14", OUTCOME_WRONG, "9-14"},
        {"11-15 24-20 8-11", OUTCOME_WRONG, ""},     {"11-15", OUTCOME_WRONG, ""},
    };
    json_t *item = json_pack("{ss ss s[sss] s[s]}", "kind", "puzzle", "fen", "B:W21-32:B1-12",
                             "solution", "11-15", "23-19", "8-11", "alternatives", "2:9-14");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Position start = position_start(RULES_AMERICAN);
        Game game;
        assert_true(game_init(&game, &start));
        assert_true(game_play_text(&game, CASES[i].moves, &(NotationError){0}));
        AttemptResult result = check_game(item, &game, NULL);
        assert_int_equal(result.outcome, CASES[i].outcome);
        assert_string_equal(result.choice.text, CASES[i].choice);
        game_free(&game);
    }
    json_decref(item);
}

static void test_adaptive_bands_get_harder_and_repeat_nothing(void **state) {
    (void)state;
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        json_t *items = resolve_request((Rules)rules, "[{\"ownLevel\":20}]", 3);
        json_t *names = json_object();
        json_int_t previous_sum = 0;
        for (int band = 0; band < BAND_COUNT; band++) {
            json_int_t sum = 0;
            for (int i = 0; i < 20; i++) {
                const json_t *item = items_get(items, i, band);
                sum += json_integer_value(json_object_get(item, "rating"));
                json_object_set_new(names, get_string_field(item, "puzzle"), json_true());
            }
            assert_true(sum > previous_sum);
            previous_sum = sum;
        }
        assert_int_equal(json_object_size(names), 20 * BAND_COUNT);
        json_decref(names);
        json_decref(items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_ending_needs_the_whole_line),
        cmocka_unit_test(test_level_needs_the_computers_own_moves),
        cmocka_unit_test(test_line_accepts_alternatives_and_records_the_wrong_move),
        cmocka_unit_test(test_adaptive_bands_get_harder_and_repeat_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
