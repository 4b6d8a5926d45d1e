#include "support/positions.h"

Position position_of_fen(Rules rules, const char *fen) {
    Position position = position_start(rules);
    NotationError error;
    if (fen && !fen_read(rules, fen, &position, &error)) {
        fail_msg("%s: %s", fen, error.message.code);
    }
    return position;
}

Game game_of_text(Rules rules, const char *fen, const char *moves) {
    Position start = position_of_fen(rules, fen);
    Game game;
    NotationError error;
    assert_true(game_init(&game, &start));
    if (!game_play_text(&game, moves, &error)) {
        fail_msg("%s", error.message.code);
    }
    return game;
}

Position scattered_position(Rules rules, Random *random) {
    for (;;) {
        Position position = {.turn = (Side)random_below(random, 2), .rules = (uint8_t)rules};
        uint32_t pieces = 2 + random_below(random, 2 * (uint32_t)rule_set(rules)->men - 1);
        uint32_t king_share = random_below(random, 4);
        for (; pieces > 0; pieces--) {
            Bitboard square = square_bit(square_at_index((int)random_below(random, SQUARE_COUNT)));
            Side side = (Side)random_below(random, 2);
            bool king = (square & crowning_row(side)) || random_below(random, 4) < king_share;
            if (!(position_occupied(&position) & square)) {
                position.pieces[side] |= square;
                position.kings |= king ? square : 0;
            }
        }
        if (position_is_valid(&position) && position.pieces[BLACK] && position.pieces[RED]) {
            return position;
        }
    }
}
