#include "engine/search/evaluation.h"

#include "engine/search/score.h"

// In hundredths of a man.
enum { SHORT_KING = 135, FLYING_KING = 280, BACK_ROW = 9, CENTER = 5, ADVANCED = 3, CHASE = 3 };

#define CENTER_SQUARES 0x198cc00ULL

static int get_material(const Position *position, Side side) {
    int king = position_rule_set(position)->flying_kings ? FLYING_KING : SHORT_KING;
    return SCORE_MAN * count_squares(position_men(position, side)) +
           king * count_squares(position_kings(position, side));
}

static int evaluate_placement(const Position *position, Side side) {
    Bitboard men = position_men(position, side);
    int value = CENTER * count_squares(position->pieces[side] & CENTER_SQUARES);
    if (position_men(position, opponent(side))) {
        value += BACK_ROW * count_squares(men & back_row(side));
    }
    // With few pieces left, men should run for the crown.
    if (position_piece_count(position) <= position_rule_set(position)->men) {
        while (men) {
            int row = square_row(pop_square(&men));
            value += ADVANCED * (side == BLACK ? row : 7 - row);
        }
    }
    return value;
}

// Sums the distances from a side's kings to the nearest enemy piece, so that the kings approach.
static int sum_king_distances(const Position *position, Side side) {
    Bitboard kings = position_kings(position, side);
    Bitboard near = position->pieces[opponent(side)];
    int total = 0;
    near |= neighbors(near);
    while (near && kings) {
        near |= neighbors(near);
        kings &= ~near;
        total += count_squares(kings);
    }
    return total;
}

int evaluate_classical(const Position *position) {
    Side side = position->turn;
    int own = get_material(position, side);
    int enemy = get_material(position, opponent(side));
    // A lead is worth more as the board empties, which makes the leader trade.
    int value = own - enemy + (own - enemy) * 2 * SCORE_MAN / (own + enemy);
    value += evaluate_placement(position, side) - evaluate_placement(position, opponent(side));
    if (own > enemy) {
        value -= CHASE * sum_king_distances(position, side);
    } else if (own < enemy) {
        value += CHASE * sum_king_distances(position, opponent(side));
    }
    return value * EVAL_PER_SCORE;
}
