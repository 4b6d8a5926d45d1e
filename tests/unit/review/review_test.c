#include "platform/assets/assets.h"
#include "support/positions.h"
#include "teaching/review/plan.h"

enum { QUICK_NODES = 500, MAX_PLIES = 70 };

static Engine *engine;

static Coach coach_for(Rules rules, uint64_t nodes) {
    return (Coach){engine, *embedded_engine_data(rules), nodes};
}

static MoveReview review_last_of(const Coach *coach, const Game *game) {
    MoveReview reviews[MAX_PLIES];
    review_game(&(ReviewRequest){*coach, .from = game->plies - 1}, game, reviews);
    return reviews[game->plies - 1];
}

static MoveReview review_last(Rules rules, const char *fen, const char *moves) {
    Game game = game_of_text(rules, fen, moves);
    Coach coach = coach_for(rules, REVIEW_NODES / 4);
    MoveReview review = review_last_of(&coach, &game);
    game_free(&game);
    return review;
}

static void giving_a_man_away_is_blamed_with_a_reason(void **state) {
    (void)state;
    MoveReview reviews[] = {
        review_last(RULES_AMERICAN, "B:W21,22,23,29,30,31:B1,2,3,4,12,14", "14-18"),
        review_last(RULES_THAI, "B:W2,3,4,10,11,12:B19,21,29,30,31,32", "19-15"),
    };
    for (int index = 0; index < 2; index++) {
        assert_true(reviews[index].grade >= GRADE_MISTAKE);
        assert_false(reviews[index].exact);
        assert_int_equal(reviews[index].why.code, WHY_UNSUPPORTED);
    }
}

static void a_forced_move_is_never_blamed(void **state) {
    (void)state;
    // The only move loses every piece.
    MoveReview review = review_last(RULES_AMERICAN, "B:W18,25,26,29,30,31:B15", "15x22");
    assert_int_equal(review.grade, GRADE_FORCED);
    assert_int_equal(review.before, review.after);
    // Two routes that take the same pieces are no choice.
    review = review_last(RULES_AMERICAN, "B:W14,15,22,23,32:BK10", "10x19x26x17x10");
    assert_int_equal(review.grade, GRADE_FORCED);
}

static void a_repetition_is_blamed_only_where_it_ends_the_game(void **state) {
    (void)state;
    static const char FEN[] = "W:WK32:BK2,K3";
    MoveReview second = review_last(RULES_AMERICAN, FEN, "32-28 2-6 28-32 6-2");
    assert_true(second.exact && second.grade <= GRADE_GOOD);
    MoveReview third = review_last(RULES_AMERICAN, FEN, "32-28 2-6 28-32 6-2 32-28 2-6 28-32 6-2");
    assert_int_equal(third.grade, GRADE_MISTAKE);
    assert_int_equal(third.after, EXPECT_DRAW);
}

static void assert_consistent(const Position *position, const MoveReview *review) {
    MoveList choices;
    distinct_moves(position, &choices);
    assert_int_equal(review->grade == GRADE_FORCED, choices.count == 1);
    assert_int_equal(review->grade <= GRADE_BEST, move_same_effect(review->best, review->move));
    assert_in_range(review->after, EXPECT_LOSS, review->before);
    assert_int_equal(review->grade >= GRADE_INACCURACY,
                     review->decides || review->before - review->after >= INACCURACY_LOSS);
    assert_true(review->grade < GRADE_INACCURACY || review->why.code != WHY_NONE);
    Position shown = *position;
    for (int ply = 0; ply < review->why.length; ply++) {
        Move move = NO_MOVE;
        MoveText text = move_write((Rules)shown.rules, review->why.line[ply]);
        assert_true(move_read(&shown, text.text, &move, &(NotationError){0}));
        shown = position_after(&shown, move);
    }
}

static void random_games_get_consistent_verdicts(void **state) {
    (void)state;
    Random random = {3};
    int blamed = 0;
    for (int round = 0; round < 4; round++) {
        Rules rules = (Rules)(round % RULES_COUNT);
        Coach coach = coach_for(rules, QUICK_NODES);
        Game game = game_of_text(rules, NULL, "");
        while (game_outcome(&game).result == RESULT_NONE && game.plies < MAX_PLIES) {
            MoveList moves;
            legal_moves(game_position(&game), &moves);
            game_play(&game, moves.moves[random_below(&random, (uint32_t)moves.count)]);
        }
        MoveReview reviews[MAX_PLIES];
        review_game(&(ReviewRequest){coach}, &game, reviews);
        for (int ply = 0; ply < game.plies; ply++) {
            assert_consistent(&game.positions[ply], &reviews[ply]);
            blamed += reviews[ply].grade >= GRADE_INACCURACY;
        }
        game_free(&game);
    }
    assert_true(blamed > 10);
}

static ReviewSummary summary_of(const char *fen, const char *moves, Result result) {
    Game game = game_of_text(RULES_AMERICAN, fen, moves);
    MoveReview reviews[MAX_PLIES];
    ReviewRequest request = {coach_for(RULES_AMERICAN, QUICK_NODES), result};
    ReviewSummary summary = review_game(&request, &game, reviews);
    game_free(&game);
    return summary;
}

static void the_deciding_move_is_the_losers_last_fall(void **state) {
    (void)state;
    ReviewSummary summary = summary_of("B:WK10:BK1", "1-5 10-15 5-9 15-10 9-13 10-14", RESULT_RED);
    assert_int_equal(summary.deciding, 4);
    assert_false(summary.resigned_early);
    // A lost position that was agreed drawn decided nothing.
    summary = summary_of("B:WK10:BK1", "1-5 10-15 5-9 15-10 9-13 10-14", RESULT_DRAW);
    assert_int_equal(summary.deciding, NO_MOMENT);
    summary = summary_of("B:WK10:BK1", "1-5 10-15", RESULT_RED);
    assert_int_equal(summary.deciding, NO_MOMENT);
    assert_true(summary.resigned_early);
}

static Position small_position(Rules rules, Random *random) {
    Position position;
    do {
        position = scattered_position(rules, random);
    } while (position_piece_count(&position) > 4);
    position.quiet_plies =
        (uint16_t)random_below(random, (uint32_t)rule_set(rules)->no_progress_plies);
    return position;
}

static void in_the_tables_only_a_change_of_result_is_blamed(void **state) {
    (void)state;
    Random random = {5};
    int changes = 0;
    for (int round = 0; round < 200; round++) {
        Rules rules = (Rules)(round % RULES_COUNT);
        Coach coach = coach_for(rules, QUICK_NODES);
        Position positions[2] = {small_position(rules, &random)};
        MoveList moves;
        legal_moves(positions, &moves);
        for (int index = 0; index < moves.count; index++) {
            positions[1] = position_after(positions, moves.moves[index]);
            Game game = {positions, &moves.moves[index], 1, 1};
            MoveReview review = review_last_of(&coach, &game);
            Verdict before = tables_probe(coach.engine_data.tables, &positions[0]).verdict;
            Verdict reply = tables_probe(coach.engine_data.tables, &positions[1]).verdict;
            bool changed = before != VERDICT_WIN + VERDICT_LOSS - reply;
            assert_true(review.exact);
            assert_int_equal(review.grade >= GRADE_MISTAKE, changed);
            assert_int_equal(review.grade == GRADE_BLUNDER, changed && reply == VERDICT_WIN);
            assert_consistent(positions, &review);
            changes += changed;
        }
    }
    assert_true(changes > 20);
}

static void expected_results_rise_with_the_score(void **state) {
    (void)state;
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        ResultCurve curve = result_curve((Rules)rules);
        assert_int_equal(expected_result(curve, 0), EXPECT_DRAW);
        assert_int_equal(expected_result(curve, SCORE_TABLE_WIN), EXPECT_WIN);
        for (int score = 0; score <= SCORE_PROVED + 1; score++) {
            assert_true(expected_result(curve, score) >= expected_result(curve, score - 1));
            assert_int_equal(expected_result(curve, score) + expected_result(curve, -score),
                             EXPECT_WIN);
        }
    }
}

static MoveReview judged(Side mover, Grade grade, int loss) {
    return (MoveReview){.mover = mover, .grade = grade, .before = 900, .after = 900 - loss};
}

static void the_summary_picks_the_costliest_moves(void **state) {
    (void)state;
    MoveReview reviews[] = {
        judged(BLACK, GRADE_BEST, 0),        judged(RED, GRADE_FORCED, 0),
        judged(BLACK, GRADE_MISTAKE, 100),   judged(RED, GRADE_INACCURACY, 60),
        judged(BLACK, GRADE_INACCURACY, 70), judged(RED, GRADE_BLUNDER, 600),
        judged(BLACK, GRADE_MISTAKE, 130),   judged(RED, GRADE_BLUNDER, 300),
    };
    ReviewSummary summary = review_summarize(reviews, 0, 2);
    assert_int_equal(summary.accuracy[BLACK], 100);
    assert_int_equal(summary.accuracy[RED], NO_ACCURACY);
    assert_int_equal(summary.moment_count, 0);

    // Black's accuracies are 1 and 1/2: the mean is 3/4 and the harmonic mean 2/3.
    assert_int_equal(review_summarize(reviews, 0, 4).accuracy[BLACK], 71);

    summary = review_summarize(reviews, 0, 5);
    assert_int_equal(summary.moment_count, 2);
    assert_memory_equal(summary.moments, ((int[]){2, 4}), 2 * sizeof(int));

    summary = review_summarize(reviews, 0, 8);
    assert_int_equal(summary.moment_count, 3);
    assert_memory_equal(summary.moments, ((int[]){5, 6, 7}), 3 * sizeof(int));
    assert_int_equal(summary.grade_counts[RED][GRADE_BLUNDER], 2);

    reviews[2].decides = true;
    summary = review_summarize(reviews, 0, 8);
    assert_int_equal(summary.deciding, 2);
    assert_memory_equal(summary.moments, ((int[]){2, 5, 7}), 3 * sizeof(int));
}

static void a_planned_review_equals_a_direct_one(void **state) {
    (void)state;
    Random random = {3};
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        Game game = game_of_text(rules, NULL, "");
        while (game.plies < 24 && game_outcome(&game).result == RESULT_NONE) {
            MoveList list;
            legal_moves(game_position(&game), &list);
            game_play(&game, list.moves[random_below(&random, (uint32_t)list.count)]);
        }
        ReviewRequest request = {coach_for(rules, QUICK_NODES)};
        MoveReview direct[MAX_PLIES];
        MoveReview planned[MAX_PLIES];
        ReviewSummary expected = review_game(&request, &game, direct);
        ReviewPlan plan;
        assert_true(review_plan_init(&plan, &game));
        ReviewSummary summary = review_plan_run(&plan, request, &game, planned);
        while (plan.missing_count > 0) {
            ReviewSearch search = plan.missing[random_below(&random, (uint32_t)plan.missing_count)];
            Line line = review_run_search(&request.coach, &game, search);
            assert_true(review_plan_add(&plan, search, &line));
            summary = review_plan_run(&plan, request, &game, planned);
        }
        assert_int_equal(summary.deciding, expected.deciding);
        for (int ply = 0; ply < game.plies; ply++) {
            assert_true(planned[ply].grade == direct[ply].grade &&
                        planned[ply].best == direct[ply].best &&
                        planned[ply].after == direct[ply].after &&
                        planned[ply].why.code == direct[ply].why.code);
        }
        review_plan_free(&plan);
        game_free(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(giving_a_man_away_is_blamed_with_a_reason),
        cmocka_unit_test(a_planned_review_equals_a_direct_one),
        cmocka_unit_test(a_forced_move_is_never_blamed),
        cmocka_unit_test(a_repetition_is_blamed_only_where_it_ends_the_game),
        cmocka_unit_test(random_games_get_consistent_verdicts),
        cmocka_unit_test(the_deciding_move_is_the_losers_last_fall),
        cmocka_unit_test(in_the_tables_only_a_change_of_result_is_blamed),
        cmocka_unit_test(expected_results_rise_with_the_score),
        cmocka_unit_test(the_summary_picks_the_costliest_moves),
    };
    engine = engine_create(REVIEW_HASH_BYTES);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    engine_destroy(engine);
    return failures;
}
