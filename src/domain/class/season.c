#include "domain/class/season.h"

#include <stdlib.h>

static void add_game(SeasonRecord *record, const SeasonGame *game, Side side) {
    if (game->is_bye) {
        record->wins++;
        record->bye_count++;
        return;
    }
    record->color_balance += side == BLACK ? 1 : -1;
    record->wins += game->result == win_for(side);
    record->draws += game->result == RESULT_DRAW;
    record->losses += game->result == win_for(opponent(side));
}

void season_tally(SeasonRecord *records, int pupil_count, const SeasonGame *games, int game_count) {
    for (int i = 0; i < game_count; i++) {
        if (games[i].black != NO_PUPIL)
            add_game(&records[games[i].black], &games[i], BLACK);
        if (games[i].red != NO_PUPIL)
            add_game(&records[games[i].red], &games[i], RED);
    }
    for (int i = 0; i < pupil_count; i++) {
        records[i].rank = 1;
        for (int other = 0; other < pupil_count; other++)
            records[i].rank += get_half_points(&records[other]) > get_half_points(&records[i]);
    }
}

typedef struct {
    int pupil;
    int half_points;
    uint64_t tie_break;
} Candidate;

static int compare_candidates(const void *first_pointer, const void *second_pointer) {
    const Candidate *first = first_pointer;
    const Candidate *second = second_pointer;
    if (first->half_points != second->half_points)
        return second->half_points - first->half_points;
    return (first->tie_break > second->tie_break) - (first->tie_break < second->tie_break);
}

typedef struct {
    int pupil_count;
    uint16_t *counts; // games between each two pupils
} MeetingCounts;

// A rematch outweighs any difference in points.
static int64_t get_pair_cost(const MeetingCounts *meetings, Candidate first, Candidate second) {
    int64_t gap = first.half_points - second.half_points;
    int64_t count = meetings->counts[first.pupil * meetings->pupil_count + second.pupil];
    return (count * count << 32) + gap * gap;
}

static void swap_candidates(Candidate *first, Candidate *second) {
    Candidate saved = *first;
    *first = *second;
    *second = saved;
}

// 2-opt: exchanges players between two boards while that lowers the total cost.
static void improve_pairs(const MeetingCounts *meetings, Candidate *order, int count) {
    enum { MAX_PASSES = 20 };
    bool improved = true;
    for (int pass = 0; improved && pass < MAX_PASSES; pass++) {
        improved = false;
        for (int i = 0; i < count; i += 2)
            for (int other = i + 2; other < count; other++) {
                int64_t before = get_pair_cost(meetings, order[i], order[i + 1]) +
                                 get_pair_cost(meetings, order[other], order[other ^ 1]);
                int64_t after = get_pair_cost(meetings, order[i], order[other]) +
                                get_pair_cost(meetings, order[i + 1], order[other ^ 1]);
                if (after < before) {
                    swap_candidates(&order[i + 1], &order[other]);
                    improved = true;
                }
            }
    }
}

static void move_bye_to_end(const Season *season, Candidate *order, int count) {
    int chosen = count - 1;
    for (int i = count - 2; i >= 0; i--)
        if (season->records[order[i].pupil].bye_count <
            season->records[order[chosen].pupil].bye_count)
            chosen = i;
    for (int i = chosen; i < count - 1; i++)
        swap_candidates(&order[i], &order[i + 1]);
}

bool season_pair(const Season *season, const int *present, int present_count, uint64_t seed,
                 SeasonGame *pairings) {
    int pupil_count = season->pupil_count;
    Candidate *order = calloc((size_t)present_count + 1, sizeof *order);
    MeetingCounts meetings = {
        pupil_count, calloc((size_t)pupil_count * (size_t)pupil_count + 1, sizeof(uint16_t))};
    bool allocated = order && meetings.counts;
    if (allocated) {
        for (int i = 0; i < season->game_count; i++) {
            SeasonGame game = season->games[i];
            if (game.black != NO_PUPIL && game.red != NO_PUPIL) {
                meetings.counts[game.black * pupil_count + game.red]++;
                meetings.counts[game.red * pupil_count + game.black]++;
            }
        }
        for (int i = 0; i < present_count; i++)
            order[i] = (Candidate){present[i], get_half_points(&season->records[present[i]]),
                                   mix64(seed + (uint64_t)present[i])};
        qsort(order, (size_t)present_count, sizeof *order, compare_candidates);
        if (present_count % 2) {
            move_bye_to_end(season, order, present_count);
            pairings[present_count / 2] =
                (SeasonGame){order[present_count - 1].pupil, NO_PUPIL, .is_bye = true};
        }
        improve_pairs(&meetings, order, present_count / 2 * 2);
        for (int i = 0; i + 1 < present_count; i += 2) {
            int first = order[i].pupil;
            int second = order[i + 1].pupil;
            bool swap =
                season->records[first].color_balance > season->records[second].color_balance;
            pairings[i / 2] = (SeasonGame){swap ? second : first, swap ? first : second};
        }
    }
    free(meetings.counts);
    free(order);
    return allocated;
}
