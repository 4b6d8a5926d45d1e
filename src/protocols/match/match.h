// A match between two players: pairs of games, each opening from both sides.
#pragma once

#include "protocols/match/openings.h"
#include "protocols/match/results.h"

#include <stdatomic.h>

typedef struct {
    PlayerSettings players[2];
    Openings openings; // with the rules and the seed
    Adjudication adjudication;
    int pairs;
    int concurrency;
    int64_t timeout_ms;
    bool sequential; // ends as soon as sprt has a verdict
    Sprt sprt;
    const char *results_path; // either may be NULL
    const char *pdn_path;
    const atomic_bool *stop; // once set, no new pair begins
} Match;

// Shows progress and forfeits on standard error. The tally includes what was resumed.
bool match_run(const Match *match, Tally *tally, Text *error);

// Appends the result for people, or as a JSON object.
void match_report(const Match *match, const Tally *tally, Text *text);
void match_report_json(const Match *match, const Tally *tally, Text *text);
