#include "makhos.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static makhos_game *game_from(const char *rules, const char *fen) {
    makhos_game *game = NULL;
    assert_int_equal(makhos_game_create(rules, fen, &game, NULL), MAKHOS_OK);
    return game;
}

static int create_engine(void **state) {
    return (int)makhos_engine_create((makhos_engine **)state, NULL);
}

static int destroy_engine(void **state) {
    makhos_engine_destroy(*state);
    return 0;
}

static void a_game_is_played_to_its_end_and_taken_back(void **state) {
    makhos_game *game = game_from(NULL, "B:W14,23:B9");
    assert_string_equal(makhos_game_legal_move(game, 0), "9x18x27");
    assert_null(makhos_game_legal_move(game, 1));
    assert_null(makhos_game_legal_move(game, -1));
    assert_null(makhos_game_result(game));
    assert_int_equal(makhos_game_play(game, "9x27", NULL), MAKHOS_OK);
    assert_string_equal(makhos_game_turn(game), "red");
    assert_string_equal(makhos_game_result(game), "black");
    assert_string_equal(makhos_game_reason(game), "no-pieces");
    assert_null(makhos_game_legal_move(game, 0));

    makhos_move move;
    makhos_analysis *analysis = NULL;
    assert_int_equal(makhos_game_play(game, "27-31", NULL), MAKHOS_GAME_OVER);
    assert_int_equal(makhos_engine_move(*state, game, 1, 0, &move, NULL), MAKHOS_GAME_OVER);
    assert_int_equal(makhos_engine_analyze(*state, game, NULL, &analysis, NULL), MAKHOS_GAME_OVER);

    assert_int_equal(makhos_game_undo(game, NULL), MAKHOS_OK);
    assert_int_equal(makhos_game_undo(game, NULL), MAKHOS_BAD_ARGUMENT);
    assert_string_equal(makhos_game_fen(game), "B:W14,23:B9");
    makhos_game_destroy(game);
}

static void a_failure_names_its_cause_and_changes_nothing(void **state) {
    makhos_game *game = game_from("american", "B:W18:B1,15");
    makhos_game *other = game;
    makhos_error error;
    makhos_move move;
    assert_int_equal(makhos_game_create(NULL, "B:W33:B1", &other, &error), MAKHOS_BAD_FEN);
    assert_non_null(strstr(error.message, "33"));
    assert_null(other);
    assert_int_equal(makhos_game_create("chess", NULL, &other, &error), MAKHOS_BAD_ARGUMENT);
    assert_int_equal(makhos_game_play(game, "1-5", &error), MAKHOS_BAD_MOVE);
    assert_string_equal(error.message, "a capture is compulsory: 15x22");
    assert_int_equal(makhos_game_play(game, NULL, &error), MAKHOS_BAD_ARGUMENT);
    assert_int_equal(makhos_engine_move(*state, game, 13, 0, &move, &error), MAKHOS_BAD_ARGUMENT);
    assert_string_equal(makhos_game_fen(game), "B:W18:B1,15");
    makhos_game_destroy(game);
    makhos_game_destroy(NULL);
}

static void an_analysis_has_playable_lines(void **state) {
    makhos_game *game = game_from("thai", NULL);
    makhos_search search = {.size = sizeof search, .depth = 4, .lines = 2, .threads = 2};
    makhos_analysis *analysis = NULL;
    assert_int_equal(makhos_engine_analyze(*state, game, &search, &analysis, NULL), MAKHOS_OK);
    assert_int_equal(makhos_analysis_lines(analysis), 2);
    assert_int_equal(makhos_analysis_depth(analysis), 4);
    assert_true(makhos_analysis_nodes(analysis) > 0);
    assert_true(makhos_analysis_score(analysis, 0) >= makhos_analysis_score(analysis, 1));
    assert_non_null(makhos_analysis_move(analysis, 1, 0));
    assert_null(makhos_analysis_move(analysis, 2, 0));
    for (int ply = 0; makhos_analysis_move(analysis, 1, ply); ply++)
        assert_int_equal(makhos_game_play(game, makhos_analysis_move(analysis, 1, ply), NULL), 0);
    makhos_analysis_destroy(analysis);
    makhos_game_destroy(game);
}

static int stop_at_third_poll(void *polls) {
    return ++*(int *)polls >= 3;
}

static void a_search_from_a_later_header_works_until_it_asks_for_more(void **state) {
    makhos_game *game = game_from(NULL, NULL);
    int polls = 0;
    struct {
        makhos_search search;
        uint64_t added;
    } later = {{.size = sizeof later, .should_stop = stop_at_third_poll, .context = &polls}};
    makhos_analysis *analysis = NULL;
    assert_int_equal(makhos_engine_analyze(*state, game, &later.search, &analysis, NULL), 0);
    assert_true(polls >= 3);
    makhos_analysis_destroy(analysis);

    later.added = 1;
    assert_int_equal(makhos_engine_analyze(*state, game, &later.search, &analysis, NULL),
                     MAKHOS_BAD_ARGUMENT);
    assert_int_equal(makhos_engine_analyze(*state, game, &(makhos_search){0}, &analysis, NULL),
                     MAKHOS_BAD_ARGUMENT);
    assert_null(analysis);
    makhos_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_played_to_its_end_and_taken_back),
        cmocka_unit_test(a_failure_names_its_cause_and_changes_nothing),
        cmocka_unit_test(an_analysis_has_playable_lines),
        cmocka_unit_test(a_search_from_a_later_header_works_until_it_asks_for_more),
    };
    return cmocka_run_group_tests(tests, create_engine, destroy_engine);
}
