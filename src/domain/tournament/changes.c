#include "domain/tournament/changes.h"

#include <stdlib.h>
#include <string.h>

static void free_table(TrackedTable *table) {
    free(table->rows);
    free(table->changed_seqs);
    *table = (TrackedTable){0};
}

void tracker_free(ChangeTracker *tracker) {
    free_table(&tracker->players);
    free_table(&tracker->teams);
    *tracker = (ChangeTracker){0};
}

// Compares everything that is shown or that affects the order, except the rank.
static bool is_same_row(const StandingRow *first, const StandingRow *second) {
    return !compare_scores(first, second) && first->is_tied == second->is_tied &&
           first->place == second->place && first->progress == second->progress &&
           first->is_no_show == second->is_no_show && first->wins == second->wins &&
           first->draws == second->draws && first->losses == second->losses;
}

// Takes ownership of `rows`, which may be NULL after a failed allocation.
static bool update_table(TrackedTable *table, StandingRow *rows, int count, int seq) {
    const StandingRow *previous[TOURNAMENT_MAX_PLAYERS] = {0};
    for (int i = 0; i < table->count; i++)
        previous[table->rows[i].entrant] = &table->rows[i];
    if (!table->changed_seqs)
        table->changed_seqs = calloc(TOURNAMENT_MAX_PLAYERS, sizeof *table->changed_seqs);
    bool allocated = rows && table->changed_seqs;
    for (int i = 0; allocated && i < count; i++)
        if (!previous[rows[i].entrant] || !is_same_row(previous[rows[i].entrant], &rows[i]))
            table->changed_seqs[rows[i].entrant] = seq;
    free(table->rows);
    table->rows = rows;
    table->count = allocated ? count : 0;
    return allocated;
}

bool tracker_update(ChangeTracker *tracker, const Tournament *t) {
    if (tracker->seq == t->seq)
        return true;
    // Version 1 orders tied teams by their best player, which no row records.
    if (t->structure_seq > tracker->seq || t->version < 2)
        tracker->seq_count = 0;
    int team_count = 0;
    StandingRow *rows = compute_standings(t);
    StandingRow *teams = rows ? compute_team_standings(t, rows, &team_count) : NULL;
    bool updated = update_table(&tracker->players, rows, t->entrant_count, t->seq);
    if (!update_table(&tracker->teams, teams, team_count, t->seq) || !updated) {
        tracker_free(tracker);
        return false;
    }
    tracker->previous_seq = tracker->seq;
    tracker->seq = tracker->seqs[tracker->seq_count++ % TRACKED_SEQ_COUNT] = t->seq;
    return true;
}

// Between two updates a row may have changed and changed back, so only their seqs are known.
static bool is_tracked(const ChangeTracker *tracker, int seq) {
    for (int i = 0; i < tracker->seq_count && i < TRACKED_SEQ_COUNT; i++)
        if (tracker->seqs[i] == seq)
            return true;
    return false;
}

static bool has_changed(const Pairing *pairing, int after) {
    return pairing->changed_seq > after || pairing->touched_seq > after;
}

// Each is [round number, pairing] or [round number, match].
static void write_changed_boards(JsonWriter *json, const Tournament *t, int after) {
    json_open_array(json, "pairings");
    for (int i = 0; i < t->pairing_count; i++) {
        if (!has_changed(&t->pairings[i], after))
            continue;
        json_open_array(json, NULL);
        json_write_number(json, NULL, t->pairings[i].round + 1);
        write_pairing(json, t, &t->pairings[i]);
        json_close_array(json);
    }
    json_close_array(json);
    json_open_array(json, "matches");
    for (const TeamMatch *match = t->matches; match < t->matches + t->match_count; match++) {
        bool changed = false;
        for (int i = match->first; i < match->first + match->count; i++)
            changed |= has_changed(&t->pairings[i], after);
        if (!changed)
            continue;
        json_open_array(json, NULL);
        json_write_number(json, NULL, match->round + 1);
        write_team_match(json, t, match);
        json_close_array(json);
    }
    json_close_array(json);
}

// [player number, points, place, wins, draws, losses, no-show, tie-breaks...]
static void write_compact_standing(JsonWriter *json, const Tournament *t, const StandingRow *row) {
    json_write_number(json, NULL, row->entrant + 1);
    write_score(json, NULL, row->points);
    write_place(json, NULL, row);
    json_write_number(json, NULL, row->wins);
    json_write_number(json, NULL, row->draws);
    json_write_number(json, NULL, row->losses);
    json_write_number(json, NULL, row->is_no_show);
    for (int i = 0; i < t->settings.tie_break_count; i++)
        write_score(json, NULL, row->tie_breaks[i]);
}

// Each is [new index, 1 if tied with the previous row, the row's values...].
static void write_changed_rows(JsonWriter *json, const char *key, const Tournament *t,
                               const TrackedTable *table, int after,
                               void (*write_row)(JsonWriter *, const Tournament *,
                                                 const StandingRow *)) {
    json_open_array(json, key);
    for (int i = 0; i < table->count; i++) {
        const StandingRow *row = &table->rows[i];
        if (table->changed_seqs[row->entrant] <= after || t->entrants[row->entrant].removed)
            continue;
        json_open_array(json, NULL);
        json_write_number(json, NULL, i);
        json_write_number(json, NULL, row->is_tied);
        write_row(json, t, row);
        json_close_array(json);
    }
    json_close_array(json);
}

void tracker_write_changes(const ChangeTracker *tracker, const Tournament *t, int after,
                           Text *text) {
    JsonWriter *json = &(JsonWriter){text};
    json_open_object(json, NULL);
    write_progress(json, t);
    if (tracker->seq == t->seq && is_tracked(tracker, after)) {
        json_write_number(json, "after", after);
        write_changed_boards(json, t, after);
        write_changed_rows(json, "standings", t, &tracker->players, after, write_compact_standing);
        write_changed_rows(json, "teamStandings", t, &tracker->teams, after, write_team_standing);
    } else {
        json_write_null(json, "after");
    }
    json_close_object(json);
}
