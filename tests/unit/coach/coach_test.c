#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "platform/i18n/catalog.h"
#include "teaching/coach/coach.h"
#include "teaching/coach/why.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <string.h>

static Position position_of(Rules rules, const char *fen) {
    Position position;
    NotationError error;
    assert_true(fen_read(rules, fen, &position, &error));
    return position;
}

static Line line_of(const Position *position, int score, const char *moves) {
    Game game;
    NotationError error;
    assert_true(game_init(&game, position));
    assert_true(game_play_text(&game, moves, &error));
    Line line = {.score = score, .length = game.plies};
    memcpy(line.moves, game.moves, (size_t)game.plies * sizeof(Move));
    game_free(&game);
    return line;
}

static Coach coach_for(void **state, Rules rules) {
    return (Coach){*state, *embedded_engine_data(rules), COACH_NODES};
}

static Why warning_for(void **state, Rules rules, const char *fen, const char *move) {
    Coach coach = coach_for(state, rules);
    Position position = position_of(rules, fen);
    return coach_warning(&coach, history_of(&position), line_of(&position, 0, move).moves[0]);
}

static void assert_told(const Position *position, const Why *why, const char *sentence) {
    Message message = why_message(position, why);
    assert_string_equal(why->code == WHY_LINE ? "" : english(&message).text, sentence);
    assert_true(why_holds(position, why));
}

static void bad_moves_get_their_reasons(void **state) {
    (void)state;
    static const struct {
        const char *fen, *played, *best;
        int drop;
        const char *sentence;
    } CASES[] = {
        {"W:W17,19,22,29,30,32:B1,5,7,9,11,12", "19-15", "29-25", 100,
         "This loses 2 pieces for 1."},
        {"B:W13,18,26,30:B1,4,9,10", "4-8", "1-6", 100,
         "A man has no support behind it, so Red takes it for nothing."},
        {"B:W12,25:B3,5", "3-7 12-8 5-9 8-3", "5-9 25-22", 100,
         "This opens the back row, and Red crowns through the gap."},
        {"B:W17,23,26,28:B3,9,13,18", "13x22x31", "18x27", 100,
         "Red takes 2 pieces straight back. Another capture keeps its gain."},
        {"B:W19,30:B1,3,6,7,K11", "11-15", "6-9", 60, "This gives up a king for a man."},
        {"B:WK15,29:B1,5,6", "5-9", "6-10", 60, "Another move takes a king for a man."},
        // A man falls at once, and the king that follows is the lesser matter.
        {"B:W8,18,30:B9,12", "9-14 18x9 12-16 8-3", "9-13", 100,
         "A man has no support behind it, so Red takes it for nothing."},
        // Two men were there for the taking, which matters more than one lost much later.
        {"B:W14,15,24,29:B2,10", "10x17 29-25 2-6 24-19 17-22 25x18 6-10 15x6", "10x19x28", 200,
         "Another move wins 2 pieces."},
        {"B:W5,30:BK6,12", "12-16 5-1", "6-1 30-26", 100, "This lets Red get a king."},
        {"B:WK10:BK1", "1-6", "1-5", 100, "This lets Red win the game by force."},
        {"B:W13,15,25:B1,6,18", "1-5 15-11", "6-9", 100, "Another move wins 2 pieces for 1."},
        {"B:W5:BK6", "6-10", "6-1", 100, "Another move wins the game by force."},
        {"B:W21,22:B1,27", "1-5 21-17", "27-31 21-17", 100, "Another move gets a king."},
        {"B:W15,29,30,31:B1,5,6", "6-10 15x6 1x10 29-25", "5-9", 30,
         "This leads to a trade, which helps Red, who has more pieces."},
        {"B:W15,29,30,31:B1,5,6", "5-9 29-25 6-10 15x6 1x10", "6-9", 30,
         "This leads to a trade, which helps Red, who has more pieces."},
        {"B:W15,29,30,31:B1,5,6", "6-10 15x6 1x10", "5-9 29-25 6-10 15x6 1x10", 30, ""},
        {"B:W29,30:B1,14", "14-17 30-26", "1-6 30-26", 20, "This gives up the center."},
        {"B:W29,30:B1,14", "14-17 30-26", "1-6 30-26", 200, ""},
        {"B:W29,30:B1,14", "14-17 30-26", "1-6 30-26", 5, ""},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Position position = position_of(RULES_AMERICAN, CASES[i].fen);
        Line played = line_of(&position, -CASES[i].drop, CASES[i].played);
        Line best = line_of(&position, 0, CASES[i].best);
        Why why = why_against(&position, &played, &best);
        assert_told(&position, &why, CASES[i].sentence);
        assert_int_equal(why_against(&position, &best, &played).code, WHY_NONE);
        assert_int_equal(why_refuted(&position, &played, &best).line[0], played.moves[0]);
    }
}

static void a_missed_trade_is_named_only_with_a_winning_lead(void **state) {
    (void)state;
    Position position = position_of(RULES_AMERICAN, "B:W15,29:B1,5,6");
    Line trade = line_of(&position, 200, "6-10 15x6 1x10");
    Line idle = line_of(&position, 20, "5-9 29-25");
    Why why = why_against(&position, &idle, &trade);
    assert_told(&position, &why, "Trade when ahead: another move leads to a trade.");
    assert_int_equal(why_refuted(&position, &idle, &trade).code, WHY_LINE);
    trade.score = 90;
    assert_int_equal(why_against(&position, &idle, &trade).code, WHY_LINE);
}

static void good_moves_get_their_reasons(void **state) {
    (void)state;
    static const struct {
        const char *fen, *best, *second;
        int score, second_score;
        const char *sentence;
    } CASES[] = {
        {"B:W13,15,25:B1,6,18", "6-9", "1-5", 150, 0, "This wins 2 pieces for 1."},
        {"B:W15,29:B1,5,6", "6-10 15x6 1x10", "5-9", 200, 100,
         "Trade when ahead: this keeps your lead, with fewer pieces left."},
        {"B:W15,29:B1,5,6", "6-10 15x6 1x10", "5-9", 0, 0, ""},
        {"B:W13,18,26,30:B1,4,9,10", "1-6", "4-8", 0, -100,
         "This supports a piece that Red was about to jump."},
        {"B:W13,30:B4,9", "9-14", "4-8", 0, -100,
         "Red was about to jump this piece. Now it is safe."},
        {"B:W29,30:B1,9", "9-14", "9-13", 20, 0,
         "This takes the center, where a piece has the most room."},
        {"B:W29,30:B1,9", "9-14", "9-13", 2, 0, ""},
        {"B:W21,22:B1,27", "27-31", "1-5", 20, 0, "This man gets through and becomes a king."},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Position position = position_of(RULES_AMERICAN, CASES[i].fen);
        Line lines[] = {line_of(&position, CASES[i].score, CASES[i].best),
                        line_of(&position, CASES[i].second_score, CASES[i].second)};
        Why why = why_for(&position, lines, 2);
        assert_told(&position, &why, CASES[i].sentence);
    }
}

static void the_coach_does_not_nag(void **state) {
    static const char *const CASES[][2] = {
        {"B:W21-32:B1-12", "9-13"},                         // a small slip
        {"B:W13,17,18:B9", "9-14"},                         // forced
        {"B:W13,K27,K22,K23,30:B4,9", "4-8"},               // already lost
        {"B:W6,19,21,23,26,28,30:B4,7,11,12,14,20", "4-8"}, // lost, though only a man behind
        {"B:WK1:BK14,K15,K20", "14-18"},                    // still won
        {"B:WK4,K24:BK6,12,K18", "18-14"}, // still won, but the proof is out of sight
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        assert_int_equal(warning_for(state, RULES_AMERICAN, CASES[i][0], CASES[i][1]).code,
                         WHY_NONE);
}

static void warnings_follow_the_rules_in_play(void **state) {
    // Only a flying king reaches the man from the far corner.
    Why why = warning_for(state, RULES_THAI, "B:W12,K29:B17,22,30", "30-26");
    Text text = {0};
    why_write_json(&(JsonWriter){.text = &text}, NULL, RULES_THAI, &why);
    assert_string_equal(
        text_string(&text),
        "{\"code\":\"unsupported\",\"squares\":[22,18],\"line\":[\"30-26\",\"29x18\"]}");
    text_free(&text);

    Position thai = position_of(RULES_THAI, "B:WK29:B15");
    Position american = position_of(RULES_AMERICAN, "B:WK29:B15");
    assert_int_equal(threatened_pieces(&thai, BLACK), thai.pieces[BLACK]);
    assert_int_equal(threatened_pieces(&american, BLACK), 0);
}

static void false_claims_are_caught(void **state) {
    (void)state;
    Position position = position_of(RULES_AMERICAN, "B:W13,18,26,30:B1,4,9,10");
    Line played = line_of(&position, -100, "4-8");
    Line best = line_of(&position, 0, "1-6");
    Why why = why_against(&position, &played, &best);
    assert_true(why_holds(&position, &why));
    static const WhyCode FALSE_CODES[] = {WHY_WINS_PIECES, WHY_ALLOWS_KING, WHY_LOSES_GAME,
                                          WHY_TRADES_AHEAD, WHY_SUPPORTS};
    for (size_t i = 0; i < sizeof FALSE_CODES / sizeof *FALSE_CODES; i++) {
        Why other = why;
        other.code = FALSE_CODES[i];
        assert_false(why_holds(&position, &other));
    }
    why.length = 1;
    assert_false(why_holds(&position, &why));
}

static void every_claim_in_random_games_holds(void **state) {
    Random random = {5};
    int warnings = 0;
    for (int game = 0; game < 8; game++) {
        Rules rules = (Rules)(game % RULES_COUNT);
        Coach coach = coach_for(state, rules);
        coach.nodes = 300;
        Position position = position_start(rules);
        while (has_legal_move(&position) && position_piece_count(&position) > 5) {
            MoveList list;
            legal_moves(&position, &list);
            Move move = list.moves[random_below(&random, (uint32_t)list.count)];
            Why hint = coach_hint(&coach, history_of(&position));
            Why warning = coach_warning(&coach, history_of(&position), move);
            assert_true(hint.code != WHY_NONE && why_holds(&position, &hint));
            assert_true(why_holds(&position, &warning));
            warnings += warning.code != WHY_NONE;
            position = position_after(&position, move);
        }
    }
    assert_true(warnings > 20);
}

static int create_engine(void **state) {
    *state = engine_create(1 << 20);
    return *state == NULL;
}

static int destroy_engine(void **state) {
    engine_destroy(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_moves_get_their_reasons),
        cmocka_unit_test(a_missed_trade_is_named_only_with_a_winning_lead),
        cmocka_unit_test(good_moves_get_their_reasons),
        cmocka_unit_test(the_coach_does_not_nag),
        cmocka_unit_test(warnings_follow_the_rules_in_play),
        cmocka_unit_test(false_claims_are_caught),
        cmocka_unit_test(every_claim_in_random_games_holds),
    };
    return cmocka_run_group_tests(tests, create_engine, destroy_engine);
}
