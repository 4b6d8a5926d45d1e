#include "engine/endgame/placement.h"

#define CHOOSE_0(n) 1
#define CHOOSE_1(n) (n)
#define CHOOSE_2(n) (CHOOSE_1(n) * (-1 + (n)) / 2)
#define CHOOSE_3(n) (CHOOSE_2(n) * (-2 + (n)) / 3)
#define CHOOSE_4(n) (CHOOSE_3(n) * (-3 + (n)) / 4)
#define CHOOSE_5(n) (CHOOSE_4(n) * (-4 + (n)) / 5)
#define FOUR(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define SIXTEEN(f, n) FOUR(f, n), FOUR(f, (n) + 4), FOUR(f, (n) + 8), FOUR(f, (n) + 12)
#define TWENTY(f, n) SIXTEEN(f, n), FOUR(f, (n) + 16)
#define ROW(f) TWENTY(f, 0), TWENTY(f, 20), TWENTY(f, 40), f(60)

const uint32_t CHOOSE[MAX_SIDE_PIECES + 1][SLOT_COUNT + 1] = {
    {ROW(CHOOSE_0)}, {ROW(CHOOSE_1)}, {ROW(CHOOSE_2)},
    {ROW(CHOOSE_3)}, {ROW(CHOOSE_4)}, {ROW(CHOOSE_5)},
};

Placement placement_unrank(int pieces, uint32_t index) {
    uint64_t slots = 0;
    int slot = SLOT_COUNT - 1;
    for (int piece = pieces; piece > 0; piece--) {
        while (CHOOSE[piece][slot] > index) {
            slot--;
        }
        index -= CHOOSE[piece][slot];
        slots |= 1ULL << slot;
    }
    Bitboard kings = board_unpack((uint32_t)slots);
    Bitboard men = board_unpack((uint32_t)(slots >> SQUARE_COUNT));
    return kings & men ? (Placement){0, 0} : (Placement){kings | men, kings};
}

static Bitboard board_flipped(Bitboard squares) {
    Bitboard flipped = 0;
    while (squares) {
        Square square = pop_square(&squares);
        flipped |= square_bit(square_at_index(4 * square_column(square) + square_row(square) / 2));
    }
    return flipped;
}

Placement placement_transform(Placement kings, int symmetry) {
    Bitboard image = symmetry & 1 ? board_turned(kings.kings) : kings.kings;
    image = symmetry & 2 ? board_flipped(image) : image;
    return (Placement){image, image};
}

int placement_lowest_symmetry(Placement kings) {
    int best = 0;
    Bitboard lowest = kings.kings;
    for (int symmetry = 1; symmetry < SYMMETRY_COUNT; symmetry++) {
        Bitboard image = placement_transform(kings, symmetry).kings;
        if (image < lowest) {
            lowest = image;
            best = symmetry;
        }
    }
    return best;
}
