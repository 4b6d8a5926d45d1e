// What changed in a tournament's view since an earlier seq, so that one result does not send the
// whole state to every phone in a hall.
//
// The tracker remembers the standings at its last update, and the seq at which each row last
// changed. A row's rank is not part of that comparison, since one result shifts hundreds of ranks:
// a row carries whether it is tied with the previous one, and the reader counts.
#pragma once

#include "domain/tournament/view.h"

enum { TRACKED_SEQ_COUNT = 256 };

typedef struct {
    StandingRow *rows; // in rank order
    int count;
    int *changed_seqs; // by StandingRow.entrant
} TrackedTable;

// Start from {0}.
typedef struct {
    TrackedTable players, teams;
    int seq;                     // of the last update
    int previous_seq;            // of the update before it
    int seqs[TRACKED_SEQ_COUNT]; // a ring of the updates since the last structural change
    int seq_count;
} ChangeTracker;

// Call it before giving a reader any state of `t`. Returns false if memory runs out.
bool tracker_update(ChangeTracker *tracker, const Tournament *t);

// Appends a TournamentChanges object for a reader whose state is at the seq `after`. If the changes
// are not known, or more than pairings and standings changed, its "after" is null.
void tracker_write_changes(const ChangeTracker *tracker, const Tournament *t, int after,
                           Text *text);

void tracker_free(ChangeTracker *tracker);
