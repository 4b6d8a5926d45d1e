#include "engine/book/book.h"
#include "engine/nnue/network.h"
#include "platform/assets/assets.h"
#include "support/positions.h"

#include <stdlib.h>
#include <string.h>

static const char *get_load_error(const char *name, Rules rules, const uint8_t *bytes,
                                  size_t size) {
    const char *error = NULL;
    if (strcmp(name, "book.bin") == 0) {
        book_destroy(book_load(rules, bytes, size, &error));
    } else {
        network_destroy(network_load(rules, bytes, size, &error));
    }
    return error;
}

static void a_damaged_file_is_rejected(void **state) {
    (void)state;
    static const char *const NAMES[] = {"network.bin", "book.bin"};
    for (int index = 0; index < 2; index++) {
        const char *name = NAMES[index];
        Bytes file = embedded_file(RULES_AMERICAN, name);
        assert_non_null(file.data);
        assert_null(get_load_error(name, RULES_AMERICAN, file.data, file.size));
        assert_non_null(get_load_error(name, RULES_THAI, file.data, file.size));
        assert_non_null(get_load_error(name, RULES_AMERICAN, file.data, file.size - 1));
        assert_non_null(get_load_error(name, RULES_AMERICAN, file.data, 3));
        uint8_t *copy = malloc(file.size);
        memcpy(copy, file.data, file.size);
        for (size_t at = 0; at < file.size; at += 1 + at / 16) {
            copy[at] ^= 1;
            assert_non_null(get_load_error(name, RULES_AMERICAN, copy, file.size));
            copy[at] ^= 1;
        }
        free(copy);
    }
}

static void the_book_gives_varied_games(void **state) {
    (void)state;
    enum { GAMES = 40, PLIES = 2 };
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        uint64_t reached[GAMES];
        int different = 0;
        for (int game = 0; game < GAMES; game++) {
            Position position = position_start((Rules)rules);
            for (int ply = 0; ply < PLIES; ply++) {
                MoveList list;
                distinct_moves(&position, &list);
                const Book *book = embedded_engine_data((Rules)rules)->book;
                Move move = list.count == 1 ? list.moves[0]
                                            : book_move(book, &position, PLIES, (uint64_t)game);
                assert_int_not_equal(move, NO_MOVE);
                position = position_after(&position, move);
            }
            reached[game] = position_key(&position);
            int earlier = 0;
            while (reached[earlier] != reached[game]) {
                earlier++;
            }
            different += earlier == game;
        }
        assert_true(different >= GAMES / 3);
    }
}

// The best move's score is the reply's, turned round, wherever the book goes on.
static void the_books_scores_are_backed_up(void **state) {
    (void)state;
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        const Book *book = embedded_engine_data((Rules)rules)->book;
        Random random = {5};
        int compared = 0;
        for (int game = 0; game < 200; game++) {
            Position position = position_start((Rules)rules);
            BookMove moves[MAX_BOOK_MOVES];
            for (int count = book_moves(book, &position, moves); count > 0;) {
                BookMove chosen = moves[random_below(&random, (uint32_t)count)];
                assert_true(moves[0].sound && chosen.score <= moves[0].score);
                assert_true(chosen.sound || !chosen.played);
                position = position_after(&position, chosen.move);
                count = book_moves(book, &position, moves);
                if (count > 0) {
                    assert_int_equal(moves[0].score, -chosen.score);
                    compared++;
                }
            }
        }
        assert_true(compared > 200);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_file_is_rejected),
        cmocka_unit_test(the_book_gives_varied_games),
        cmocka_unit_test(the_books_scores_are_backed_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
