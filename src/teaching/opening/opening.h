// The names of American openings, the three-move ballots, and what the book plays.
#pragma once

#include "base/json.h"
#include "engine/book/book.h"

// The American Checker Federation's deck, in its own numbering.
enum { BALLOT_COUNT = 174, BALLOT_PLIES = 3 };

typedef struct {
    int number;
    bool accepted;     // the others are barred as lost
    char moves[24];    // "9-13 21-17 5-9"
    Position position; // after them
} Ballot;

// The number is from 1 to BALLOT_COUNT.
Ballot ballot_numbered(int number);

// Evenly among the accepted ones; the same seed gives the same ballot.
Ballot ballot_drawn(uint64_t seed);

typedef struct {
    const char *name; // or NULL
    int ballot;       // or 0
} Opening;

// Goes by positions, so the order of the moves does not matter. Thai openings have no names.
Opening opening_of(History history);

// The moves that lead to a named opening, by an index from 0. NULL past the last.
const char *opening_named_line(int index);

// [{"move", "score", "sound"}], best first; empty out of book.
void opening_write_book(JsonWriter *json, const char *key, const Book *book,
                        const Position *position);
