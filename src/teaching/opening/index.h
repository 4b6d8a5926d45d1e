// Finds the games of a library that reach a position. The index is each game's main line as a line
// of text, about two bytes a move, which a search replays without generating moves. So it is
// exact, a tenth of the size of a table of keys, and indexes can be joined end to end.
//
// A line is "1 NUMBER RULES FEN MOVES", where 1 is the format's version and the FEN is empty for
// the usual start. A move is a letter for its start, one for each victim, and one for its end.
#pragma once

#include "base/text.h"
#include "game/rules/game.h"
#include "game/rules/movegen.h"

void index_add(Text *index, int number, const Game *game);

typedef struct {
    int game;
    bool is_reversed; // the game has the position with the colors swapped and the board turned
    int ply;          // the moves played when it first reaches the position
    Move next;        // as played from the target position, or NO_MOVE at the game's end
} IndexHit;

enum { INDEX_CHECKED_ROWS = 4 };

// Fill it with index_search_start.
typedef struct {
    const char *cursor;
    Position targets[2]; // by the side to move: the position, and its reversal
    Side turn;           // of the position itself
    // By target and side: the men that it needs within each number of rows from their back row.
    int min_men[2][2][INDEX_CHECKED_ROWS];
    Position usual_start;
    MoveList moves; // of the position
} IndexSearch;

void index_search_start(IndexSearch *search, const char *index, const Position *target);

// Finds the next game that reaches the position, in either colors. False if there is none.
bool index_find(IndexSearch *search, IndexHit *hit);
