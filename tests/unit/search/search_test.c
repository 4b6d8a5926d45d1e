#include "engine/search/levels.h"
#include "platform/assets/assets.h"
#include "platform/os/native_host.h"
#include "support/positions.h"

static Engine *engine;
static SearchResult result;

// Each line must be legal, and the lines distinct and in order.
static void search(const Game *game, SearchRequest request) {
    request.history = game_history(game);
    engine_clear(engine);
    engine_search(engine, &request, &result);
    for (int index = 0; index < result.line_count; index++) {
        const Line *line = &result.lines[index];
        Position position = *game_position(game);
        assert_true(line->length >= 1);
        for (int ply = 0; ply < line->length; ply++) {
            Move move = NO_MOVE;
            NotationError error;
            MoveText text = move_write((Rules)position.rules, line->moves[ply]);
            assert_true(move_read(&position, text.text, &move, &error));
            position = position_after(&position, move);
        }
        for (int earlier = 0; earlier < index; earlier++) {
            assert_true(result.lines[earlier].score >= line->score);
            assert_false(move_same_effect(result.lines[earlier].moves[0], line->moves[0]));
        }
    }
}

static void search_fen(const char *fen, const char *moves, SearchRequest request) {
    Game game = game_of_text(RULES_AMERICAN, fen, moves);
    search(&game, request);
    game_free(&game);
}

static void assert_best(const char *move) {
    assert_string_equal(move_write(RULES_AMERICAN, result.lines[0].moves[0]).text, move);
}

static void finds_a_win_and_counts_its_plies(void **state) {
    (void)state;
    search_fen("B:W5:BK6", "", (SearchRequest){0});
    assert_best("6-1");
    assert_int_equal(result.lines[0].score, SCORE_WIN - 1);
}

static void has_no_line_when_there_is_no_move(void **state) {
    (void)state;
    search_fen("B:W8,11:B4", "", (SearchRequest){0});
    assert_int_equal(result.line_count, 0);
    search_fen("W:W18:B", "", (SearchRequest){.depth = 5});
    assert_true(result.lines[0].score > SCORE_PROVED);
}

static void a_losing_side_takes_a_repetition(void **state) {
    (void)state;
    search_fen("B:WK29,K30,K31:BK1", "1-5 29-25 5-1 25-29", (SearchRequest){.depth = 4});
    assert_best("1-5");
    assert_int_equal(result.lines[0].score, 0);
}

static void sees_the_no_progress_draw(void **state) {
    (void)state;
    Game game = game_of_text(RULES_AMERICAN, "B:WK32:BK1,K2,K3", "");
    game.positions[0].quiet_plies = 77;
    search(&game, (SearchRequest){.depth = 8});
    assert_int_equal(result.lines[0].score, 0);
    game_free(&game);
}

static void keeps_to_its_limits_and_repeats_itself(void **state) {
    (void)state;
    SearchRequest request = {.nodes = 20000, .engine_data = *embedded_engine_data(RULES_AMERICAN)};
    search_fen(NULL, "", request);
    SearchResult first = result;
    assert_in_range(result.nodes, 20000, 20200);
    search_fen(NULL, "11-15", (SearchRequest){.depth = 7, .engine_data = request.engine_data});
    assert_int_equal(result.depth, 7);
    search_fen(NULL, "", request);
    assert_int_equal(result.nodes, first.nodes);
    assert_int_equal(result.lines[0].score, first.lines[0].score);
}

static int64_t tick(void *context) {
    return ++*(int64_t *)context;
}

static void stops_by_the_hosts_clock_or_word(void **state) {
    (void)state;
    int64_t now = 0;
    search_fen(NULL, "", (SearchRequest){.time_ms = 40, .host = {&now, tick}});
    assert_in_range(now, 40, 50);
    atomic_bool stop = true;
    search_fen(NULL, "", (SearchRequest){.host = native_host(&stop), .threads = 2});
    assert_int_equal(result.depth, 1);
    assert_int_equal(result.line_count, 1);
}

static void searches_only_the_given_moves(void **state) {
    (void)state;
    Game game = game_of_text(RULES_AMERICAN, NULL, "9-13");
    Move only = game.moves[0];
    game_rewind(&game, 0);
    search(&game, (SearchRequest){.depth = 6, .lines = 3, .only = &only, .only_count = 1});
    assert_int_equal(result.line_count, 1);
    assert_best("9-13");
    game_free(&game);
}

static void gives_sound_lines_in_any_position(void **state) {
    (void)state;
    Random random = {4};
    for (int trial = 0; trial < 300; trial++) {
        Rules rules = (Rules)(trial % RULES_COUNT);
        Position position = scattered_position(rules, &random);
        MoveList list;
        distinct_moves(&position, &list);
        Game game;
        assert_true(game_init(&game, &position));
        search(&game, (SearchRequest){.engine_data = *embedded_engine_data(rules),
                                      .host = native_host(NULL),
                                      .nodes = 3000,
                                      .table_pieces = 3,
                                      .threads = trial % 25 == 0 ? 3 : 1,
                                      .lines = 3});
        assert_int_equal(result.line_count, list.count < 3 ? list.count : 3);
        game_free(&game);
    }
}

static void never_proves_what_the_tables_deny(void **state) {
    (void)state;
    Random random = {5};
    int proved = 0;
    for (int trial = 0; trial < 4000; trial++) {
        Rules rules = (Rules)(trial % RULES_COUNT);
        Position position = scattered_position(rules, &random);
        if (position_piece_count(&position) > 4 || !has_legal_move(&position)) {
            continue;
        }
        SearchRequest request = {.history = history_of(&position), .nodes = 3000};
        engine_clear(engine);
        engine_search(engine, &request, &result);
        if (score_is_proved(result.lines[0].score)) {
            proved++;
            assert_int_equal(tables_probe(embedded_engine_data(rules)->tables, &position).verdict,
                             result.lines[0].score > 0 ? VERDICT_WIN : VERDICT_LOSS);
        }
    }
    assert_true(proved > 100);
}

static void a_level_follows_its_seed(void **state) {
    (void)state;
    Position start = position_start(RULES_AMERICAN);
    const EngineData *engine_data = embedded_engine_data(RULES_AMERICAN);
    for (int level = 1; level <= LEVEL_COUNT; level++) {
        Move first = level_move(engine, engine_data, history_of(&start), level, 0, NULL);
        bool varies = false;
        for (uint64_t seed = 1; seed < 20 && !varies; seed++) {
            varies =
                level_move(engine, engine_data, history_of(&start), level, seed, NULL) != first;
        }
        assert_true(varies);
        assert_int_equal(level_move(engine, engine_data, history_of(&start), level, 0, NULL),
                         first);
    }
}

static bool red_accepts_draw(const char *fen) {
    Position position = position_of_fen(RULES_AMERICAN, fen);
    return level_accepts_draw(engine, embedded_engine_data(RULES_AMERICAN), history_of(&position),
                              RED);
}

static void the_computer_accepts_a_dead_draw_only(void **state) {
    (void)state;
    assert_true(red_accepts_draw("B:WK32,K28:BK1,K5"));
    assert_false(red_accepts_draw("B:WK32,K28:BK1"));
    assert_false(red_accepts_draw(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_win_and_counts_its_plies),
        cmocka_unit_test(has_no_line_when_there_is_no_move),
        cmocka_unit_test(a_losing_side_takes_a_repetition),
        cmocka_unit_test(sees_the_no_progress_draw),
        cmocka_unit_test(keeps_to_its_limits_and_repeats_itself),
        cmocka_unit_test(stops_by_the_hosts_clock_or_word),
        cmocka_unit_test(searches_only_the_given_moves),
        cmocka_unit_test(gives_sound_lines_in_any_position),
        cmocka_unit_test(never_proves_what_the_tables_deny),
        cmocka_unit_test(a_level_follows_its_seed),
        cmocka_unit_test(the_computer_accepts_a_dead_draw_only),
    };
    engine = engine_create(LEVEL_HASH_BYTES);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    engine_destroy(engine);
    return failed;
}
