// Rows and matrices of bits.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Word;

enum { WORD_BITS = 64 };

typedef struct {
    Word *bits;
    size_t rows;
    size_t words; // a row
} Matrix;

static inline size_t count_words(size_t bits) {
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

static inline bool bit_get(const Word *row, size_t column) {
    return row[column / WORD_BITS] >> column % WORD_BITS & 1;
}

static inline void bit_set(Word *row, size_t column) {
    row[column / WORD_BITS] |= (Word)1 << column % WORD_BITS;
}

static inline Word *matrix_row(const Matrix *matrix, size_t row) {
    return matrix->bits + row * matrix->words;
}

// All clear. Its bits are NULL when memory runs out, and are the caller's to free.
Matrix matrix_create(size_t rows, size_t columns);

// Moves each set bit to the other matrix, with row and column exchanged. Returns whether there
// was any.
bool matrix_drain_transposed(Matrix *from, Matrix *to);
