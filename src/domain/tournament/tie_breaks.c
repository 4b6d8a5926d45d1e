// In a Swiss, unplayed games follow article 16 of FIDE's tie-break regulations (2023). In the other
// systems the opponents are fixed in advance, so a forfeit counts as an ordinary game.
#include "domain/tournament/tie_breaks.h"

#include <stdlib.h>

static bool adjusts_unplayed_games(const Tournament *t) {
    return t->version >= 2 && t->settings.system == SYSTEM_SWISS;
}

// What each entrant did in one round.
typedef struct {
    const Pairing *pairings[TOURNAMENT_MAX_PLAYERS];
    int skip_points[TOURNAMENT_MAX_PLAYERS];
    bool has_division[TOURNAMENT_MAX_DIVISIONS]; // a small division may have fewer rounds
} RoundIndex;

static void index_round(const Tournament *t, int round, RoundIndex *index) {
    *index = (RoundIndex){0};
    for (int i = 0; i < t->rounds[round].count; i++) {
        const Pairing *pairing = &t->pairings[t->rounds[round].first + i];
        if (!counts_for_points(t, pairing))
            return;
        index->has_division[get_pairing_division(t, pairing)] = true;
        for (int which = 0; which < 2 - is_bye(pairing); which++)
            index->pairings[pairing->players[which]] = pairing;
    }
    for (int i = 0; i < t->skip_count; i++)
        if (t->skips[i].round == round)
            index->skip_points[t->skips[i].entrant] = t->skips[i].points;
}

// Computes each entrant's score as their opponents count it: a round missed after their last
// pairing counts as a draw.
static void compute_adjusted_scores(const Tournament *t, const StandingRow *rows, int *scores) {
    const TournamentSettings *settings = &t->settings;
    bool has_later_round[TOURNAMENT_MAX_PLAYERS] = {0};
    for (int i = 0; i < t->entrant_count; i++)
        scores[i] = rows[i].points;
    for (int round = t->round_count - 1; round >= 0 && adjusts_unplayed_games(t); round--) {
        RoundIndex index;
        index_round(t, round, &index);
        for (int i = 0; i < t->entrant_count; i++) {
            has_later_round[i] |= index.pairings[i] ||
                                  index.skip_points[i] >= scale_to_pairing(settings, settings->win);
            if (!has_later_round[i] && index.has_division[rows[i].division])
                scores[i] += scale_to_pairing(settings, settings->draw) - index.skip_points[i];
        }
    }
}

// One round's share of an entrant's Buchholz and Sonneborn-Berger scores.
typedef struct {
    bool counts;
    bool is_voluntary; // the entrant chose not to play
    int opponent_score;
    int result_halves; // 2 for a win, 1 for a draw, 0 for a loss
} Contribution;

// An unplayed round counts as a game against a dummy who has the entrant's own score.
static Contribution get_unplayed_contribution(const Tournament *t, const StandingRow *row,
                                              int points, bool is_voluntary) {
    int halves = points >= scale_to_pairing(&t->settings, t->settings.win) ? 2 : points > 0;
    return (Contribution){adjusts_unplayed_games(t), is_voluntary && halves < 2, row->points,
                          halves};
}

static Contribution get_contribution(const Tournament *t, const RoundIndex *index,
                                     const int *scores, const StandingRow *row) {
    const Pairing *pairing = index->pairings[row->entrant];
    if (!index->has_division[row->division] || (pairing && !pairing_is_over(t, pairing)))
        return (Contribution){0};
    if (!pairing)
        return get_unplayed_contribution(t, row, index->skip_points[row->entrant], true);
    int which = pairing->players[1] == row->entrant;
    if (is_bye(pairing) || (adjusts_unplayed_games(t) && pairing_is_forfeited(pairing)))
        return get_unplayed_contribution(t, row, get_pairing_points(t, pairing, which),
                                         !is_bye(pairing));
    int lead =
        count_results(pairing, (GameResult)which) - count_results(pairing, (GameResult)!which);
    bool both_absent = count_results(pairing, LOST_BY_BOTH) == pairing->count;
    int halves = lead > 0 ? 2 : lead == 0 && !both_absent;
    return (Contribution){true, false, scores[pairing->players[!which]], halves};
}

static void compute_opponent_scores(const Tournament *t, TieBreak kind, int column,
                                    StandingRow *rows) {
    int scores[TOURNAMENT_MAX_PLAYERS];
    Contribution cuts[TOURNAMENT_MAX_PLAYERS] = {0};
    compute_adjusted_scores(t, rows, scores);
    for (int round = 0; round < t->round_count; round++) {
        RoundIndex index;
        index_round(t, round, &index);
        for (int i = 0; i < t->entrant_count; i++) {
            Contribution each = get_contribution(t, &index, scores, &rows[i]);
            if (!each.counts)
                continue;
            int halves = kind == TIE_SONNEBORN_BERGER ? each.result_halves : 2;
            rows[i].tie_breaks[column] += each.opponent_score * halves / 2;
            // A round that the entrant chose not to play is cut before any lower value.
            if (!cuts[i].counts || each.is_voluntary ||
                (!cuts[i].is_voluntary && each.opponent_score < cuts[i].opponent_score))
                cuts[i] = each;
        }
    }
    for (int i = 0; i < t->entrant_count && kind == TIE_BUCHHOLZ_CUT; i++)
        rows[i].tie_breaks[column] -= cuts[i].opponent_score;
}

static int compare_within_group(const void *first, const void *second) {
    const StandingRow *one = *(const StandingRow *const *)first;
    const StandingRow *other = *(const StandingRow *const *)second;
    if (one->division != other->division)
        return one->division - other->division;
    return one->group != other->group ? one->group - other->group : compare_scores(one, other);
}

// The points from the games among players who are tied so far, if every two of them have met.
static void compute_head_to_head(const Tournament *t, int column, StandingRow *rows) {
    const StandingRow *sorted[TOURNAMENT_MAX_PLAYERS];
    int tie_of[TOURNAMENT_MAX_PLAYERS] = {0};
    int points[TOURNAMENT_MAX_PLAYERS] = {0};
    struct {
        int size, meeting_count;
    } ties[TOURNAMENT_MAX_PLAYERS] = {0};
    for (int i = 0; i < t->entrant_count; i++)
        sorted[i] = &rows[i];
    qsort((void *)sorted, t->entrant_count, sizeof(const StandingRow *), compare_within_group);
    for (int i = 0, tie = 0; i < t->entrant_count; i++) {
        tie += i && compare_within_group((const void *)&sorted[i - 1], (const void *)&sorted[i]);
        tie_of[sorted[i]->entrant] = tie;
        ties[tie].size += !sorted[i]->exclusion;
    }
    for (int i = 0; i < t->pairing_count; i++) {
        const Pairing *pairing = &t->pairings[i];
        const int *players = pairing->players;
        if (is_bye(pairing) || tie_of[players[0]] != tie_of[players[1]] ||
            !counts_for_points(t, pairing) || !pairing_is_over(t, pairing) ||
            (adjusts_unplayed_games(t) && pairing_is_forfeited(pairing)))
            continue;
        ties[tie_of[players[0]]].meeting_count++;
        for (int which = 0; which < 2; which++)
            points[players[which]] += get_pairing_points(t, pairing, which);
    }
    for (int i = 0; i < t->entrant_count; i++) {
        int size = ties[tie_of[i]].size;
        if (ties[tie_of[i]].meeting_count >= size * (size - 1) / 2)
            rows[i].tie_breaks[column] = points[i];
    }
}

static int64_t get_own_tie_break(const Tournament *t, TieBreak kind, const StandingRow *row) {
    switch (kind) {
    case TIE_WINS:
        return (int64_t)POINT * (row->wins + row->bye_wins);
    case TIE_DIFFERENCE:
        return (int64_t)POINT * (row->wins + row->bye_wins - row->losses);
    case TIE_MINOR:
        return get_minor_score(row);
    default:
        return (int64_t)POINT * t->entrants[row->entrant].play_off_score;
    }
}

void compute_tie_break(const Tournament *t, int column, const StandingRow *given,
                       StandingRow *rows) {
    TieBreak kind = t->settings.tie_breaks[column];
    if (kind == TIE_HEAD_TO_HEAD)
        compute_head_to_head(t, column, rows);
    else if (kind == TIE_BUCHHOLZ || kind == TIE_BUCHHOLZ_CUT || kind == TIE_SONNEBORN_BERGER)
        compute_opponent_scores(t, kind, column, rows);
    else
        for (int i = 0; i < t->entrant_count; i++)
            rows[i].tie_breaks[column] = kind == TIE_GIVEN && given
                                             ? given[i].tie_breaks[column]
                                             : get_own_tie_break(t, kind, &rows[i]);
}
