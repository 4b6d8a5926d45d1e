// The opening book: for each position, its best few moves with scores backed up from the end of
// the book's lines.
#pragma once

#include "game/rules/game.h"

#include <stddef.h>

typedef struct Book Book;

enum { MAX_BOOK_MOVES = 12, MAX_BOOK_SCORE = 127, WHOLE_BOOK = 255 };

typedef struct {
    Move move;
    int score;   // for the mover
    bool sound;  // about as good as the best
    bool played; // sound, and followed far enough to be trusted over a search
} BookMove;

// Copies the entries out of `bytes`. On failure returns NULL and sets `error`.
Book *book_load(Rules rules, const void *bytes, size_t size, const char **error);
void book_destroy(Book *book);

// Lists the moves, best first, and returns their count: 0 if out of book or `book` is NULL.
int book_moves(const Book *book, const Position *position, BookMove moves[MAX_BOOK_MOVES]);

// A played move chosen by the seed, or NO_MOVE. Only the book's first plies count.
Move book_move(const Book *book, const Position *position, int plies, uint64_t seed);

// The file is a header, then each position's moves, breadth first from the start. It stores no
// positions or keys, which would not compress: the loader finds them by playing the moves.
typedef struct {
    char magic[4];
    uint16_t version;
    uint16_t rules;
    uint32_t count;
    uint32_t checksum;
} BookHeader;

typedef struct {
    uint8_t choice; // the move's index in distinct_moves, and the flags below
    int8_t score;
} BookEntry;

enum {
    BOOK_MOVE_INDEX = 15,
    BOOK_SOUND = 16,
    BOOK_PLAYED = 32,
    BOOK_OPENS = 64, // it is the first way to a position whose moves come later in the file
    BOOK_LAST = 128, // of this position's moves
};

BookHeader book_header(Rules rules, const BookEntry *entries, size_t count);
