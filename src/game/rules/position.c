// What move.h and position.h do not have inline.
#include "game/rules/position.h"

Route move_route(Move move) {
    Route route = {.length = 1, .squares = {move_from(move)}, .victims = {NO_SQUARE}};
    Bitboard victims = move_victims(move);
    Bitboard here = square_bit(move_from(move));
    uint64_t turns = move >> MOVE_TURNS_SHIFT;
    for (; count_squares(victims) > 1; turns >>= 2) {
        int direction = (int)(turns & 3);
        while (here && !(here & victims)) {
            here = board_shift(here, direction);
        }
        route.victims[route.length - 1] = first_square(here);
        victims ^= here;
        here = board_shift(here, direction);
        route.squares[route.length++] = first_square(here);
    }
    if (victims) {
        route.victims[route.length - 1] = first_square(victims);
    }
    route.squares[route.length++] = move_to(move);
    return route;
}

Position position_start(Rules rules) {
    Bitboard black = board_unpack((1U << rule_set(rules)->men) - 1);
    return (Position){
        .pieces = {black, board_turned(black)}, .turn = BLACK, .rules = (uint8_t)rules};
}

Position position_swapped(const Position *position) {
    Position swapped = *position;
    swapped.pieces[BLACK] = board_turned(position->pieces[RED]);
    swapped.pieces[RED] = board_turned(position->pieces[BLACK]);
    swapped.kings = board_turned(position->kings);
    swapped.turn = opponent(position->turn);
    return swapped;
}

static bool side_is_valid(const Position *position, Side side) {
    return count_squares(position->pieces[side]) <= position_rule_set(position)->men &&
           !(position_men(position, side) & crowning_row(side));
}

bool position_is_valid(const Position *position) {
    Bitboard occupied = position_occupied(position);
    return position->rules < RULES_COUNT && position->turn <= RED && !(occupied & ~ALL_SQUARES) &&
           !(position->pieces[BLACK] & position->pieces[RED]) && !(position->kings & ~occupied) &&
           side_is_valid(position, BLACK) && side_is_valid(position, RED);
}
