// What we write reads back the same, whatever the names and comments hold.
#include "game/pdn/write.h"
#include "reading.h"

#include <string.h>

static void a_game_is_written_as_pdn_3(void **state) {
    (void)state;
    Game game = game_of_text(RULES_THAI, "W:W7,8:B18", "7-11 18-15 11x18");
    PdnTag tags[] = {{"Black", "a\"] [Result \"1-0\n"}, {"White", NULL}, {"Site", "bad \xff"}};
    Text text = {0};
    pdn_write_game(&text, &game, tags, 3, RESULT_RED);
    assert_string_equal(text.bytes, "[Black \"a\\\"] [Result \\\"1-0\"]\n"
                                    "[Site \"bad \ufffd\"]\n"
                                    "[Result \"0-1\"]\n"
                                    "[GameType \"31\"]\n"
                                    "[Numbering \"pdn\"]\n"
                                    "[FEN \"W:W7,8:B18\"]\n\n"
                                    "1... 7-11 2. 18-15 11x18 *\n\n");
    text_free(&text);
    game_free(&game);
}

static void make_awkward_text(Text *text, Random *random) {
    static const char *const PARTS[] = {
        "\"",
        "\\",
        "]",
        "[",
        "{",
        "}",
        "(",
        ")",
        " ",
        "\n",
        "%",
        "*",
        "”",
        "น้ำ",
        "\x1b",
        "\xe0",
        "[Event \"x\"]",
        "11-15",
        "1-0",
        "1.",
        "a long run of ordinary words",
    };
    text_clear(text);
    for (uint32_t count = random_below(random, 9); count > 0; count--) {
        text_append(text, PARTS[random_below(random, sizeof PARTS / sizeof *PARTS)]);
    }
}

static void add(PdnRecord *record, RecordWalk *walk, PdnItem item) {
    assert_true(walk_step(walk, item));
    record_add_item(record, item);
}

static void add_random_items(PdnRecord *record, Random *random, Text *scratch) {
    RecordWalk walk;
    walk_start(&walk, &record->start);
    for (int step = 0; step < 150 || walk.depth > 0; step++) {
        MoveList moves;
        legal_moves(&walk_line(&walk)->position, &moves);
        uint32_t choice = step < 150 ? random_below(random, 12) : 0;
        bool has_move = walk_line(&walk)->has_move;
        if (choice == 0 && has_move && walk.depth > 0) {
            add(record, &walk, (PdnItem){ITEM_CLOSE});
        } else if (choice == 1 && has_move) {
            add(record, &walk, (PdnItem){ITEM_OPEN});
        } else if (choice == 2) {
            make_awkward_text(scratch, random);
            record_add_comment(record, text_string(scratch), scratch->length);
        } else if (choice == 3) {
            add(record, &walk, (PdnItem){ITEM_GLYPH, .glyph = (int)random_below(random, 10)});
        } else if (moves.count > 0) {
            Move move = moves.moves[random_below(random, (uint32_t)moves.count)];
            add(record, &walk, (PdnItem){ITEM_MOVE, .move = move});
        }
    }
}

static void assert_same_items(const PdnRecord *read, const PdnRecord *written) {
    assert_int_equal(read->item_count, written->item_count);
    for (int index = 0; index < read->item_count; index++) {
        PdnItem item = read->items[index];
        PdnItem expected = written->items[index];
        assert_int_equal(item.kind, expected.kind);
        assert_true(item.kind != ITEM_MOVE || item.move == expected.move);
        assert_true(item.kind != ITEM_GLYPH || item.glyph == expected.glyph);
        if (item.kind == ITEM_COMMENT) {
            assert_string_equal(record_string(read, item.comment),
                                record_string(written, expected.comment));
        }
    }
}

static void assert_reads_back(const PdnRecord *record, Text *text) {
    text_clear(text);
    pdn_write_record(text, record);
    Bytes unread = {text->bytes, text->length};
    PdnReader *reader = pdn_reader_create(pdn_memory_source(&unread), RULES_AMERICAN);
    const PdnGame *game = pdn_read(reader);
    assert_false(game->failed);
    assert_true(game->note_count == 0 || strstr(game->notes[0].message.code, "AgainstBoard"));
    assert_int_equal(game->record.start.rules, record->start.rules);
    assert_true(position_equal(&game->record.start, &record->start));
    assert_int_equal(game->record.result, record->result);
    assert_int_equal(game->record.tag_count, record->tag_count);
    for (int index = 0; index < record->tag_count; index++) {
        assert_string_equal(record_string(&game->record, game->record.tags[index].value),
                            record_string(record, record->tags[index].value));
    }
    assert_same_items(&game->record, record);
    assert_null(pdn_read(reader));
    pdn_reader_destroy(reader);
}

static void random_records_read_back_the_same(void **state) {
    (void)state;
    Random random = {7};
    PdnRecord record = {0};
    Text text = {0};
    for (int round = 0; round < 600; round++) {
        Rules rules = (Rules)(round % RULES_COUNT);
        record_clear(&record);
        record.start = round % 3 ? position_start(rules) : scattered_position(rules, &random);
        record.result = (Result)(RESULT_BLACK + random_below(&random, 3));
        for (int count = 0; count < 4; count++) {
            make_awkward_text(&text, &random);
            record_add_tag(&record, "Note", strlen("Note"), text_string(&text), text.length);
        }
        add_random_items(&record, &random, &text);
        assert_reads_back(&record, &text);
    }
    record_free(&record);
    text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_written_as_pdn_3),
        cmocka_unit_test(random_records_read_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
