#include "engine/endgame/generator/bits.h"

#include <stdlib.h>

// Up to this many bits in a square of 64 by 64, moving them one by one is faster.
enum { FEW_BITS = 48 };

Matrix matrix_create(size_t rows, size_t columns) {
    size_t words = count_words(columns);
    return (Matrix){calloc(rows * words, sizeof(Word)), rows, words};
}

static void transpose_square(Word square[WORD_BITS]) {
    Word mask = 0xffffffffULL;
#pragma GCC unroll 6
    for (int half = WORD_BITS / 2; half > 0; half /= 2, mask ^= mask << half) {
        for (int first = 0; first < WORD_BITS; first += 2 * half) {
            for (int row = first; row < first + half; row++) {
                Word swapped = (square[row] >> half ^ square[row + half]) & mask;
                square[row] ^= swapped << half;
                square[row + half] ^= swapped;
            }
        }
    }
}

static size_t clamp_to_word(size_t bits) {
    return bits < WORD_BITS ? bits : WORD_BITS;
}

static bool drain_square(Matrix *from, size_t down, size_t across, Matrix *to) {
    Word square[WORD_BITS];
    size_t rows = clamp_to_word(from->rows - down * WORD_BITS);
    size_t from_words = from->words;
    size_t to_words = to->words;
    Word *source = matrix_row(from, down * WORD_BITS) + across;
    Word *target = matrix_row(to, across * WORD_BITS) + down;
    int count = 0;
    Word used_rows = 0;
    for (size_t row = 0; row < rows; row++) {
        square[row] = source[row * from_words];
        count += __builtin_popcountll(square[row]);
        used_rows |= (Word)(square[row] != 0) << row;
    }
    if (count <= FEW_BITS) {
        for (; used_rows; used_rows &= used_rows - 1) {
            size_t row = (size_t)__builtin_ctzll(used_rows);
            source[row * from_words] = 0;
            for (Word rest = square[row]; rest; rest &= rest - 1) {
                target[(size_t)__builtin_ctzll(rest) * to_words] |= (Word)1 << row;
            }
        }
        return count > 0;
    }
    for (size_t row = 0; row < rows; row++) {
        source[row * from_words] = 0;
    }
    for (size_t row = rows; row < WORD_BITS; row++) {
        square[row] = 0;
    }
    transpose_square(square);
    size_t columns = clamp_to_word(to->rows - across * WORD_BITS);
    for (size_t column = 0; column < columns; column++) {
        target[column * to_words] |= square[column];
    }
    return true;
}

bool matrix_drain_transposed(Matrix *from, Matrix *to) {
    bool any = false;
    for (size_t down = 0; down < to->words; down++) {
        for (size_t across = 0; across < from->words; across++) {
            any |= drain_square(from, down, across, to);
        }
    }
    return any;
}
