// The forms that real files and pasted text come in.
#include "reading.h"

#include <string.h>

static const char TRADE[] = "1. 11-15 22-18 2. 15x22 25x18 *";

static void moves_may_be_written_in_many_ways(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "11-15 22-18 15x22 25x18",
        "11-15, 22-18, 15-22, 25-18.",
        "11-15\n22-18\n15x22\n25x18\n",
        "1.11x15 22x18 2.\r\n15X22 25:18",
        "1. 11-15 1... 22-18 2. 15x22 2. ... 25x18 *",
        "1) 11-15 22-18\n2) 15x22 25x18",
        "1: 11-15 22-18\n2: 15x22 25x18",
        "1\t11-15\t22-18\r2\t15x22\t25x18",
        "1. 11 - 15 22 - 18 2. 15 x 22 25 x 18",
        "1. 11-\n15 22-18 2. 15x22 25x18",
        "1. 11–15 22—18 2. 15×22 2… 25✕18",
        "1.\u00a011\u201115\u200b22\u221218\u202f2.\u300015х22 25ｘ１８",
        "๑. ๑๑-๑๕ ๒๒-๑๘ ๒. ๑๕x๒๒ ๒๕x๑๘",
        "11ข15 22ข18 15ป22 25ป18",
        "> 1. 11-15 22-18\n> 2. 15x22 25x18",
        "• 11-15 22-18\n• 15x22 25x18",
        "- 11-15 - 22-18\n- 15x22 – 25x18",
        "1. c3-d4 f6-e5 2. d4xf6 g7xe5",
        "c3d4 f6e5 d4:f6 G7xE5",
        "Moves: 11-15 22-18 15x22 25x18",
        "% a line comment 9-13\n11-15 22-18 % another\n15x22 25x18\x1a",
    };
    for (size_t index = 0; index < COUNT(TEXTS); index++) {
        assert_moves(TEXTS[index], TRADE);
    }
}

static void text_above_the_first_game_is_passed_over(void **state) {
    (void)state;
    static const char *const TITLES[] = {
        "Club night, rounds 1-3 (2025-12-25)\n\n",
        "From: Kit\nSubject: the 11-15 22-18 line\nDate: 12-25-2025\n10:30\n\n",
        "1. Introduction\n2. Games [annotated]\n1-2 June\n",
        "[Event list] [Black's games]\n\n",
        "Opening: 9-13 22-18\n",
        "{ a brace, never closed\n",
        "{ Exported games }\n===== *** =====\n",
        "บันทึกการแข่งขัน ๒๕๖๘\n",
    };
    for (size_t index = 0; index < COUNT(TITLES); index++) {
        Text text = {0};
        text_format(&text, "%s[Event \"A\"]\n%s", TITLES[index], TRADE);
        assert_moves(text.bytes, TRADE);
        text_free(&text);
    }
    assert_moves("My game on 3-4 May\n\n11-15 22-18 15x22 25x18", TRADE);
}

static void games_are_told_apart(void **state) {
    (void)state;
    assert_moves("[Event \"A\"] 11-15 0-1[Event \"B\"] 9-13", "1. 11-15 * 1. 9-13 *");
    assert_moves("[Event \"A\"]\n11-15\n[Event \"B\"]\n9-13", "1. 11-15 * 1. 9-13 *");
    assert_moves("11-15 22-18 *\n9-13 22-18 1-0\n\nGame 3\n10-14 *",
                 "1. 11-15 22-18 * 1. 9-13 22-18 * 1. 10-14 *");
    assert_moves("1. 11-15 22-18\n\n1. 9-13 22-18", "1. 11-15 22-18 * 1. 9-13 22-18 *");
    assert_moves("[Event \"A\"]\n\n[Event \"B\"]\n", "* *");
    assert_moves("[Event \"A\"][FEN \"B:W18:B1\"][Event \"B\"][FEN \"B:W19:B1\"]", "* *");
    assert_moves("[Event \"A\"]\n[Event \"A\"]\n[Date \"\"]\n[Date \"May\"]\n11-15", "1. 11-15 *");
}

static void tags_come_out_clean(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"[Site “The Hall”]", "[Site \"The Hall\"]"},
        {"[ site  \"The  Hall\" ]", "[Site \"The Hall\"]"},
        {"[Site 'The Hall']", "[Site \"The Hall\"]"},
        {"[Site The Hall]", "[Site \"The Hall\"]"},
        {"[Site \"The\nHall\"]", "[Site \"The Hall\"]"},
        {"[Site \"The \"Big\" Hall\"]", "[Site \"The \\\"Big\\\" Hall\"]"},
        {"[Site \"C:\\new\\hall\"]", "[Site \"C:\\new\\hall\"]"},
        {"[Site \"C:\\hall\\\"]\n[Round \"1\"]", "[Site \"C:\\hall\\\\\"]\n[Round \"1\"]"},
        {"[Site \"\x1b[31mred\xc2\x9b\xe2\x80\xaf\"]", "[Site \"[31mred\"]"},
        {"[Result \"½–½\"]", "[Result \"1/2-1/2\"]"},
        {"[Result \"2-0\"]", "[Result \"1-0\"]"},
        {"[Result \"adjourned\"]", "[Result \"adjourned\"]"},
        {"[Result \"*\"] 0-1", "[Result \"0-1\"]"},
    };
    for (size_t index = 0; index < COUNT(CASES); index++) {
        Reading reading = read_text(CASES[index][0]);
        assert_int_equal(reading.errors, 0);
        assert_memory_equal(reading.pdn, CASES[index][1], strlen(CASES[index][1]));
    }
}

static void a_position_may_be_given_in_many_ways(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "[Setup \"1\"]\n[FEN \"W:W27,K3:B10,9.\"]\n1. 27-23",
        "[FEN “W:B๙–๑๐:WK๓, ๒๗”] 27-23",
        "W:WK3,27:B9,10\n27-23",
        "[Event \"\"] /FEN \"W:WK3,27:B9,10\"/ 27-23",
        "[GameType \"21,B,8,8,A0,0\"] [FEN \"W:WKc1,c7:Bg3,e3\"] c7-d6",
    };
    for (size_t index = 0; index < COUNT(TEXTS); index++) {
        assert_non_null(
            strstr(read_text(TEXTS[index]).pdn, "[FEN \"W:WK3,27:B9,10\"]\n\n1... 27-23 *"));
    }
}

static void prose_becomes_comments(void **state) {
    (void)state;
    assert_moves("11-15 (9-14 is better (or 10-14)) 22-18",
                 "1. 11-15 {9-14 is better (or 10-14)} 1... 22-18 *");
    assert_moves("11-15{a}22-18(b)15x22wins 25x18",
                 "1. 11-15 {a} 1... 22-18 {b} 2. 15x22 {wins} 2... 25x18 *");
    assert_moves("11-15 {a {b} c} 22-18 {d { e} 15x22",
                 "1. 11-15 {a (b) c} 1... 22-18 {d ( e} 2. 15x22 *");
    assert_moves("11-15 22-18 [Black resigns]", "1. 11-15 22-18 {[Black resigns]} *");
    assert_moves("{first} 11-15 1-0 {last}", "{first} 1. 11-15 {last} *");
    assert_moves("11-15 {see\n[Event \"B\"]} 22-18", "1. 11-15 {see [Event \"B\"]} 1... 22-18 *");
    assert_moves("11-15! 22-18(?!) 15x22* +- 25x18 $10",
                 "1. 11-15! 22-18?! 2. 15x22 $7 {+-} 2... 25x18 $10 *");

    Reading reading = read_text("11-15 22-18\nBlack resigned here.\n0-1");
    assert_string_equal(reading.moves, "1. 11-15 22-18 {Black resigned here.} *");
    assert_string_equal(reading.note.message.code, "pdn.note.prose");
    assert_int_equal(reading.note.line, 2);
}

static void variations_are_kept(void **state) {
    (void)state;
    assert_moves("11-15 22-18 (23-18 8-11 (9-14? {no} 18x9) 27-23) ({or} 24-20) 15x22",
                 "1. 11-15 22-18 (1... 23-18 2. 8-11 (2. 9-14? {no} 2... 18x9) 2... 27-23) "
                 "({or} 1... 24-20) 2. 15x22 *");

    Reading reading = read_text("11-15 22-18\n(23-18 8-15) 15x22");
    assert_string_equal(reading.moves, "1. 11-15 22-18 {23-18 8-15} 2. 15x22 *");
    assert_string_equal(reading.note.message.code, "pdn.variation");
    assert_int_equal(reading.note.line, 2);
}

static void captures_may_be_short_long_or_hop_by_hop(void **state) {
    (void)state;
    assert_moves("[FEN \"B:W6,14,30:B2\"] 2x18", "1. 2x9x18 *");
    assert_moves("[FEN \"B:W6,14,30:B2\"] 2-9-18", "1. 2x9x18 *");
    assert_moves("[FEN \"B:W6,14,30:B2\"] 1. 2x9 9x18 2. 30-26", "1. 2x9x18 30-26 *");
    assert_moves("[FEN \"B:W6,7,14,15:B2\"] 2x18 7-3", "1. 2x9x18 7-3 *");
    assert_moves("[FEN \"B:W6,7,14,15,32:B2\"] 2x18 32-28 18-22 6-1",
                 "1. 2x11x18 32-28 2. 18-22 6-1 *");
    // Either way round takes the same pieces, so nothing is in doubt.
    assert_int_equal(read_text("[FEN \"B:W14,15,22,23:BK10\"] 10x10").errors, 0);
}

static void play_may_go_on_past_a_repetition(void **state) {
    (void)state;
    Reading reading = read_text("[FEN \"B:WK32:BK1\"] 1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32 1-6");
    assert_int_equal(reading.errors, 0);
    assert_int_equal(reading.plies, 9);
    assert_non_null(strstr(reading.pdn, "[Result \"*\"]"));
    assert_non_null(strstr(read_text("[FEN \"B:W6:B2\"] 2x9").pdn, "[Result \"1-0\"]"));
}

static void thai_games_are_read_by_tag_or_by_choice(void **state) {
    (void)state;
    static const char MOVES[] = "1. 26-22 7-11 2. 22-18 11-15 3. 18-11 8x15";
    Reading chosen = read_bytes(RULES_THAI, MOVES, strlen(MOVES));
    assert_string_equal(chosen.moves, "1. 26-22 7-11 2. 22-18 11-15 3. 18x11 8x15 *");
    assert_non_null(strstr(chosen.pdn, "[GameType \"31\"]"));
    assert_moves("[GameType \"31,B,8,8,N2,0\"][FEN \"B:W15,25:BK18\"] 18-11-29", "1. 18x11x29 *");
    assert_moves("[Variant \"Thai\"] 26-22", "1. 26-22 *");

    static const char TAGGED[] = "[GameType \"21\"] 11-15";
    assert_string_equal(read_bytes(RULES_THAI, TAGGED, strlen(TAGGED)).moves, "1. 11-15 *");
}

static void labelled_games_are_read_whatever_follows(void **state) {
    (void)state;
    static const char *const LABELS[] = {
        "Game 1: 1. ", "Game 2: ", "เกมที่ ๒: ๑. ", "Game 2.\n", "Kit v Noi, 3-4\n1. ", "Moves: "};
    for (size_t index = 0; index < COUNT(LABELS); index++) {
        Text text = {0};
        text_format(&text, "%s11-15 22-18 15x22 25x18 *\n", LABELS[index]);
        assert_moves(text.bytes, TRADE);
        text_append(&text, "Game 1: 1. 9-13 22-18 *\n[Event \"A\"] 10-14");
        assert_moves(text.bytes, "1. 11-15 22-18 2. 15x22 25x18 * 1. 9-13 22-18 * 1. 10-14 *");
        assert_int_equal(read_text(text.bytes).notes, 0);
        text_free(&text);
    }
}

static void a_position_outside_a_tag_is_never_lost(void **state) {
    (void)state;
    static const char *const POSITIONS[] = {
        "B:W21,22:B9,10",          "FEN \"B:W21,22:B9,10\"", "[FEN: \"B:W21,22:B9,10\"]",
        "[FEN=B:W21,22:B9,10]",    "B: W21, 22: B9, 10",     "B : W 21 , 22 : B 9 , 10.",
        "fen:b:w21,22:b9,10",      "FEN = “B:W๒๑–๒๒:B9,10”", "'B:W21,22:B9,10'",
        "Position:B:W21,22:B9,10", "ตำแหน่งB:W21,22:B9,10",   "Problem 3: B:W21,22:B9,10",
    };
    for (size_t index = 0; index < 2 * COUNT(POSITIONS); index++) {
        Text text = {0};
        text_format(&text, "%s%s", POSITIONS[index / 2],
                    index % 2 ? " 1. 9-13" : "\n9-13 *\n[Event \"A\"] 11-15");
        assert_moves(text.bytes, index % 2 ? "1. 9-13 *" : "1. 9-13 * 1. 11-15 *");
        assert_non_null(strstr(read_text(text.bytes).pdn, "[FEN \"B:W21,22:B9,10\"]\n\n1. 9-13"));
        text_free(&text);
    }
    assert_moves("B:W21:B9\n[Event \"A\"] 11-15", "* 1. 11-15 *");
    assert_moves("W:W18:B 1. 18-14", "1... 18-14 *");
    assert_moves("[GameType: 31] 26-22", "1. 26-22 *");
    assert_moves("The FEN \"standard\", B: Bkk, W: b6-a5 too\n11-15 22-18", "1. 11-15 22-18 *");
}

static void a_chat_gives_its_moves(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "[12/28/26, 10:17:33] Nok: 11-15\n[12/28/26, 10:18:02] Lek: 22-18\n"
        "[12/28/26, 10:19:00] Nok: 15x22\n[12/28/26, 10:19:40] Lek: 25x18",
        "1/2/2026, 10:17 - Nok: 11-15\n1/2/2026, 10:17 - Lek: 22-18 15x22\n"
        "1/2/2026, 10:19 - Lek: 25x18",
        "10:17\tนก\t11-15\n10:17\tเล็ก\t22-18\n11:18\tนก\t15x22\n11:18\tเล็ก\t25x18",
        "10.17 Nok99 11-15\n10.18 Lek 22-18\n10.18 Nok99 15x22\n10.19 Lek 25x18",
        "Player 1: 11-15\nPlayer 2: I play 22-18\nPlayer 1: 15x22\nPlayer 2: 25x18",
        "move 1: 11-15 22-18\nmove 2: 15x22 25x18",
    };
    for (size_t index = 0; index < COUNT(TEXTS); index++) {
        assert_moves(TEXTS[index], TRADE);
        assert_string_equal(read_text(TEXTS[index]).note.message.code, "pdn.note.chat");
    }
    assert_moves("A: 11-15 your turn ;)\nB: hmm :(\nB: 22-18 555\n10:17",
                 "1. 11-15 {your turn ;)} {B: hmm :(} 1... 22-18 {555} {10:17} *");
    assert_moves("11-15\n22-18\n15:22", "1. 11-15 22-18 2. 15x22 *");
    assert_moves("Game 1\n11-15 22-18\nเกมที่ 2\n9-13 22-18", "1. 11-15 22-18 * 1. 9-13 22-18 *");
}

// Were the start passed over as text, the moves from 9-14 on would be a legal game.
static void a_typo_never_opens_another_game(void **state) {
    (void)state;
    static const char *const TYPOS[] = {"23_19",  "23=19", "23-l9", "z3-19", "23-",
                                        "23-199", "2319",  "23 19", "23.19", "oops"};
    static const char *const FORMS[][2] = {
        {"11-15 ", " 9-14 22-17 6-9 17-13"},
        {"look: 11-15 ", " 9-14 22-17 6-9 17-13 what now?"},
        {"1l-15 ", " 9-14 22-17 6-9 17-13"},
        {"11-15\n", "\n9-14\n22-17"},
        {"A: 11-15\nB: ", "\nA: 9-14\nB: 22-17"},
    };
    for (size_t index = 0; index < COUNT(TYPOS) * COUNT(FORMS); index++) {
        const char *const *form = FORMS[index % COUNT(FORMS)];
        Text text = {0};
        text_format(&text, "%s%s%s", form[0], TYPOS[index / COUNT(FORMS)], form[1]);
        if (read_text(text.bytes).error_game != 1) {
            fail_msg("%s", text.bytes);
        }
        text_free(&text);
    }
}

static void the_players_follow_a_turned_or_recolored_board(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"[GameType \"23\"][Variant \"American\"] 22-18 (24-20) 11-15",
         "1. 11-15 (1. 9-13) 1... 22-18 *", "turned"},
        {"[GameType \"31\"][FEN \"W:W18,30:B5\"] 18-14 5-9", "1. 18-14 5-9 *", "recolored"},
    };
    for (size_t index = 0; index < COUNT(CASES); index++) {
        Text text = {0};
        text_format(&text, "[White \"First\"]%s 1-0", CASES[index][0]);
        assert_moves(text.bytes, CASES[index][1]);
        Reading reading = read_text(text.bytes);
        assert_non_null(strstr(reading.note.message.code, CASES[index][2]));
        assert_non_null(strstr(reading.pdn, "[Black \"First\"]"));
        assert_non_null(strstr(reading.pdn, "[Result \"1-0\"]"));
        text_free(&text);
    }
}

static void symbols_and_line_comments_keep_the_moves(void **state) {
    (void)state;
    static const char *const SYMBOLS[] = {"±", "∓", "⩲", "∞", "+/-", "=", "+−", "+0.35", "→", "□"};
    for (size_t index = 0; index < 2 * COUNT(SYMBOLS); index++) {
        const char *symbol = SYMBOLS[index / 2];
        const char *gap = index % 2 ? " " : "";
        Text text = {0};
        Text expected = {0};
        text_format(&text, "11-15%s%s (9-13%s%s 22-18) 23-19", gap, symbol, gap, symbol);
        text_format(&expected, "1. 11-15 {%s} (1. 9-13 {%s} 1... 22-18) 1... 23-19 *", symbol,
                    symbol);
        assert_moves(text.bytes, expected.bytes);
        text_free(&text);
        text_free(&expected);
    }
    assert_moves("11-15 ; 22-18 is usual\n23-19", "1. 11-15 {22-18 is usual} 1... 23-19 *");
    assert_moves("11-15; not 9-13\n23-19", "1. 11-15 {not 9-13} 1... 23-19 *");
    assert_moves("11-15 (9-13 ; weak\n22-18)", "1. 11-15 (1. 9-13 {weak} 1... 22-18) *");
    assert_moves("11-15; 22-18 ; 15x22;25x18", TRADE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_may_be_written_in_many_ways),
        cmocka_unit_test(text_above_the_first_game_is_passed_over),
        cmocka_unit_test(games_are_told_apart),
        cmocka_unit_test(tags_come_out_clean),
        cmocka_unit_test(a_position_may_be_given_in_many_ways),
        cmocka_unit_test(prose_becomes_comments),
        cmocka_unit_test(variations_are_kept),
        cmocka_unit_test(symbols_and_line_comments_keep_the_moves),
        cmocka_unit_test(captures_may_be_short_long_or_hop_by_hop),
        cmocka_unit_test(play_may_go_on_past_a_repetition),
        cmocka_unit_test(thai_games_are_read_by_tag_or_by_choice),
        cmocka_unit_test(labelled_games_are_read_whatever_follows),
        cmocka_unit_test(a_chat_gives_its_moves),
        cmocka_unit_test(a_typo_never_opens_another_game),
        cmocka_unit_test(the_players_follow_a_turned_or_recolored_board),
        cmocka_unit_test(a_position_outside_a_tag_is_never_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
