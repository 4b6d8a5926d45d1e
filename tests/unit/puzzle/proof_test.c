#include "lines.h"

#include "platform/assets/assets.h"
#include "teaching/puzzle/proof.h"

static const char SHOT[] = "B:W13,18,22,24,27,29:B4,5,7,9,10,11";

static int create_prover(void **state) {
    static Prover prover;
    // With no network, so that retraining changes nothing here.
    prover = (Prover){engine_create(PROOF_HASH_BYTES),
                      {.tables = embedded_engine_data(RULES_AMERICAN)->tables}};
    *state = &prover;
    return !prover.engine;
}

static int destroy_prover(void **state) {
    engine_destroy(((Prover *)*state)->engine);
    return 0;
}

static const char *fault_of(const char *fen, const char *moves) {
    Puzzle puzzle = puzzle_of(RULES_AMERICAN, fen, moves);
    const char *fault = puzzle_validate(&puzzle);
    return fault ? fault : "";
}

static void a_line_must_start_with_a_choice_and_end_at_the_gain(void **state) {
    (void)state;
    assert_string_equal(fault_of(SHOT, "10-14 13x6 14x23x32"), "");
    assert_string_equal(fault_of(SHOT, "10-14 13x6"), "the solver does not move last");
    assert_string_equal(fault_of(SHOT, "10-14"), "the line ends before the gain is on the board");
    assert_string_equal(fault_of(SHOT, "10-14 13x6 14x23x32 6-2 4-8"),
                        "the line goes on after the gain");
    assert_string_equal(fault_of("B:W14,15,29:B10,1", "10x17"), "the first move is no real choice");
    assert_string_equal(fault_of("B:W14,17,18,19,22:B2,6,7,10,11", "11-15 18x11 7x16x23"),
                        "the line ends before the gain is on the board");
}

static void a_position_and_its_twin_share_a_key(void **state) {
    (void)state;
    Position first = position_of_fen(RULES_AMERICAN, "B:W10,11:B16,K18");
    Position twin = position_of_fen(RULES_AMERICAN, "W:WK15,17:B22,23");
    Position other_turn = position_of_fen(RULES_AMERICAN, "W:W10,11:B16,K18");
    assert_true(puzzle_position_key(&first) == puzzle_position_key(&twin));
    assert_true(puzzle_position_key(&first) != puzzle_position_key(&other_turn));
}

static void solving_finds_the_whole_line(void **state) {
    Puzzle expected = puzzle_of(RULES_AMERICAN, "B:W11,17,25,28,29,31:B1,3,4,5,18,20",
                                "3-7 11x2 1-6 2x9 5x14x21x30");
    Puzzle found;
    assert_int_equal(puzzle_solve(*state, &expected.start, &PROOF_CHECK, &found).verdict,
                     PROOF_HOLDS);
    assert_memory_equal(found.solution, expected.solution, sizeof found.solution);
}

static ProofVerdict verdict_on(Prover *prover, const char *fen, const char *moves) {
    Puzzle puzzle = puzzle_of(RULES_AMERICAN, fen, moves);
    assert_null(puzzle_validate(&puzzle));
    return puzzle_check(prover, &puzzle, &PROOF_CHECK).verdict;
}

static void the_check_catches_each_kind_of_unsound_puzzle(void **state) {
    assert_int_equal(verdict_on(*state, "B:WK2:BK15", "15-10 2-6 10x1"), PROOF_HOLDS);
    // Two kings beat one in many ways.
    assert_int_equal(verdict_on(*state, "B:WK2:BK15,K32", "15-10 2-6 10x1"), PROOF_SECOND_SOLUTION);
    // From the double corner the king need not walk into the capture.
    assert_int_equal(verdict_on(*state, "B:WK1:BK15", "15-10 1-6 10x1"), PROOF_REFUTED);
    // Black need lose only the attacked man, and not a king with it.
    assert_int_equal(verdict_on(*state, "W:WK15,21,K31:BK13,23,K25", "15-18 23-26 31x22x29"),
                     PROOF_BETTER_DEFENCE);
}

static void assert_refuted(Prover *prover, const char *fen, const char *move, Setback setback) {
    Game game = game_of_text(RULES_AMERICAN, fen, move);
    Refutation refutation = puzzle_refute(prover, &game.positions[0], game_position(&game));
    assert_int_equal(refutation.setback, setback);
    assert_true(refutation.plies > 0);
    for (int ply = 0; ply < refutation.plies; ply++) {
        NotationError error;
        assert_true(
            game_play_text(&game, move_write(RULES_AMERICAN, refutation.line[ply]).text, &error));
    }
    assert_false(capturing_pieces(game_position(&game), game_position(&game)->turn));
    game_free(&game);
}

static void a_refutation_is_played_out_until_it_shows(void **state) {
    assert_refuted(*state, SHOT, "11-15", SETBACK_LOSES_PIECES);
    assert_refuted(*state, "B:WK2:BK15", "15-19", SETBACK_NO_GAIN);
    assert_refuted(*state, "B:WK2:BK10", "10-6", SETBACK_LOSES_GAME);
    assert_refuted(*state, "B:W18,K32:B5,9,K1", "9-14", SETBACK_EVEN_TRADE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_must_start_with_a_choice_and_end_at_the_gain),
        cmocka_unit_test(a_position_and_its_twin_share_a_key),
        cmocka_unit_test(solving_finds_the_whole_line),
        cmocka_unit_test(the_check_catches_each_kind_of_unsound_puzzle),
        cmocka_unit_test(a_refutation_is_played_out_until_it_shows),
    };
    return cmocka_run_group_tests(tests, create_prover, destroy_prover);
}
