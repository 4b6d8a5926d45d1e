// Sums up one player's reviewed games: openings, recurring mistakes, and where they leave the book.
#pragma once

#include "teaching/review/review.h"

typedef struct {
    int number; // in its file
    const Game *game;
    Side side; // the player's
    Result result;
    const MoveReview *reviews; // one a ply; only `grade`, `best` and `why.code` are read
    int accuracy;              // or NO_ACCURACY
    const Book *book;          // may be NULL
} ReviewedGame;

typedef enum {
    TOPIC_OPENING,
    TOPIC_MISTAKE_KIND,     // mistakes and blunders with one reason
    TOPIC_REPEATED_MISTAKE, // the same mistake in the same position
    TOPIC_BOOK_EXIT,        // the first move that the book lacks or finds unsound
    TOPIC_COUNT,
} SummaryTopic;

typedef struct {
    int games;
    int wins;
    int draws;
    int losses;
} Tally;

typedef struct {
    SummaryTopic topic;
    Rules rules;
    Side side;
    uint64_t position_key;
    char name[48]; // an opening's name or first moves, a reason's code, or the move played
    Move better;   // for a repeated mistake or a book exit; otherwise NO_MOVE
    Tally tally;   // a game counts once
    int game;      // the number of the first such game...
    int ply;       // ...and the moves played in it before that point
    int move_number;
} SummaryEntry;

// Start from {0}.
typedef struct {
    Tally tally;
    int accuracy_sum;
    int accuracy_count;
    SummaryEntry *entries;
    int entry_count;
    int entry_capacity;
    bool out_of_memory;
} PlayerSummary;

void player_summary_add(PlayerSummary *summary, const ReviewedGame *reviewed);

// Call once, after the last game. Orders the entries by topic, the most frequent first, and keeps
// at most `max_per_topic` of each. The result does not depend on the order of the games.
void player_summary_finish(PlayerSummary *summary, int max_per_topic);

// The mean over the games, or NO_ACCURACY.
int player_summary_get_accuracy(const PlayerSummary *summary);

void player_summary_free(PlayerSummary *summary);
