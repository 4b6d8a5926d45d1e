// An opening book while it grows by drop-out expansion. Scores are backed up from the leaves. The
// next leaf to search is the cheapest to reach, where one side keeps to the book's best moves and
// the other pays for each ply and for the score that it gives away. So good lines go deep, and a
// bad one drops out until nothing better is left.
#pragma once

#include "base/text.h"
#include "engine/book/book.h"

// What a search found, as the journal stores it.
typedef struct {
    Position position;
    uint8_t count;
    BookEntry entries[MAX_BOOK_MOVES]; // with no flags
} SearchRecord;

typedef struct BookTree BookTree;

// These return NULL or false when memory runs out.
BookTree *book_tree_create(Rules rules);
void book_tree_destroy(BookTree *tree);
bool book_tree_add(BookTree *tree, const SearchRecord *searched);

// The positions searched.
size_t book_tree_size(const BookTree *tree);

typedef struct {
    Position position;
    int lines; // how many of its moves to score
} Leaf;

// Backs up the scores, and gives the cheapest leaves, at most `capacity`.
size_t book_tree_leaves(BookTree *tree, Leaf *leaves, size_t capacity);

// Appends the file's entries.
void book_tree_write(BookTree *tree, Text *entries);
