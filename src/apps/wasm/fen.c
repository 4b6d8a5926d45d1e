// FEN for the pages: see web/platform/core/position.ts. A FEN names squares by number, so these
// calls give the same answer under every rule set.
#include "apps/wasm/call.h"
#include "game/notation/notation.h"

static const char *const PIECE_NAMES[2][2] = {{"black-man", "black-king"}, {"red-man", "red-king"}};

// fen
WASM_LIGHT_EXPORT(read_fen) {
    Position position;
    NotationError error;
    if (!fen_read_draft(RULES_AMERICAN, call_text(call), &position, &error))
        return call_reject(call, &error.message);
    JsonWriter *json = &call->reply;
    json_open_object(json, NULL);
    json_write_string(json, "turn", side_name(position.turn));
    json_open_array(json, "pieces");
    for (int side = RED; side >= BLACK; side--) {
        for (int number = 1; number <= SQUARE_COUNT; number++) {
            Bitboard square = square_bit(square_from_number(RULES_AMERICAN, number));
            if (!(position.pieces[side] & square))
                continue;
            json_open_array(json, NULL);
            json_write_number(json, NULL, number);
            json_write_string(json, NULL, PIECE_NAMES[side][(position.kings & square) != 0]);
            json_close_array(json);
        }
    }
    json_close_array(json);
    json_close_object(json);
    return true;
}

// Converts the next argument, in which bit n - 1 stands for square number n.
static Bitboard read_square_set(Call *call) {
    uint64_t numbers = (uint64_t)call_number(call);
    Bitboard squares = 0;
    for (int number = 1; number <= SQUARE_COUNT; number++)
        if (numbers >> (number - 1) & 1)
            squares |= square_bit(square_from_number(RULES_AMERICAN, number));
    return squares;
}

// turn, then the square sets of Black, Red and the kings
WASM_EXPORT(write_fen) {
    Position position = {.rules = RULES_AMERICAN};
    Side turn = BLACK;
    if (!call_side(call, &turn))
        return false;
    position.turn = turn;
    position.pieces[BLACK] = read_square_set(call);
    position.pieces[RED] = read_square_set(call) & ~position.pieces[BLACK];
    position.kings = read_square_set(call);
    json_write_string(&call->reply, NULL, fen_write(&position).text);
    return true;
}
