// The pairings of one round, before they are stored.
#pragma once

#include "domain/tournament/progress.h"

typedef struct {
    int boards[TOURNAMENT_MAX_PLAYERS][2]; // Black and Red; Red is NOBODY for a bye
    int slots[TOURNAMENT_MAX_PLAYERS];     // each board's Pairing.slot
    int count;
    // In a team event: the two team indexes, and how many of the next boards the match has.
    int matches[TOURNAMENT_MAX_PLAYERS][3];
    int match_count;
    int repeats; // second meetings and second byes: 0 unless no legal Swiss pairing exists
    bool knockout;
    bool last;
    int slot_count;                     // see Round
    int groups[TOURNAMENT_MAX_PLAYERS]; // each entrant's
} Draw;
