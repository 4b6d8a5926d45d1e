// Knockouts. Every division has a bracket of the same size, so that all finals fall in one round. A
// player whose neighbouring slot is empty has a bye.
#include "domain/tournament/bracket.h"

#include "domain/tournament/standings.h"

#include <stdlib.h>

static void mark_eligible(const Tournament *t, bool *eligible) {
    for (int i = 0; i < t->entrant_count; i++)
        eligible[i] = !t->entrants[i].withdrawn;
    for (int i = 0; i < t->pairing_count; i++) {
        const Pairing *pairing = &t->pairings[i];
        for (int which = 0; which < 2 - is_bye(pairing); which++)
            eligible[pairing->players[which]] |= t->rounds[pairing->round].knockout;
    }
}

// The runners-up come in an order that puts each in the other half of the bracket from the winner
// of their group.
static int list_group_qualifiers(const Tournament *t, const StandingRow *rows, const bool *eligible,
                                 int *seeds) {
    int count = 0;
    int groups = count_groups(t);
    for (int rank = 0; rank < t->settings.advance; rank++) {
        for (int step = 0; step < groups; step++) {
            int group = rank % 2 && groups % 2 == 0 ? (groups - 1 - step) ^ 1 : step;
            for (int i = 0, above = 0; i < t->entrant_count; i++)
                if (rows[i].group == group && eligible[rows[i].entrant] && above++ == rank)
                    seeds[count++] = rows[i].entrant;
        }
    }
    return count;
}

int list_qualifiers(const Tournament *t, int *seeds) {
    // Without its knockout rounds, the standings are in the order of qualification.
    Tournament preliminary = *t;
    while (preliminary.round_count && get_latest_round(&preliminary)->knockout)
        preliminary.pairing_count = preliminary.rounds[--preliminary.round_count].first;
    StandingRow *rows = compute_standings(&preliminary);
    if (!rows)
        return -1;
    bool eligible[TOURNAMENT_MAX_PLAYERS] = {0};
    mark_eligible(t, eligible);
    int count = 0;
    int sizes[TOURNAMENT_MAX_DIVISIONS] = {0};
    int max = t->settings.system == SYSTEM_KNOCKOUT ? t->entrant_count : t->settings.qualifiers;
    if (t->settings.system == SYSTEM_GROUPS)
        count = list_group_qualifiers(t, rows, eligible, seeds);
    else
        for (const StandingRow *row = rows; row < rows + t->entrant_count; row++)
            if (eligible[row->entrant] && sizes[row->division]++ < max)
                seeds[count++] = row->entrant;
    free(rows);
    return count;
}

static bool should_not_meet(const Tournament *t, int first, int second) {
    return must_keep_apart(t, first, second) ||
           (t->settings.system == SYSTEM_GROUPS &&
            t->entrants[first].group == t->entrants[second].group);
}

// Seed i meets seed size - 1 - i. A lower seed who would meet a teammate, or someone from their own
// group, is swapped with the nearest seed that avoids it.
static void separate_first_round(const Tournament *t, int *seeds, int count, int size) {
    for (int low = size / 2; low < count; low++) {
        int high = seeds[size - 1 - low];
        for (int step = 2; step < size && should_not_meet(t, high, seeds[low]); step++) {
            int other = low + (step % 2 ? -step / 2 : step / 2);
            if (other < size / 2 || other >= count || should_not_meet(t, high, seeds[other]) ||
                should_not_meet(t, seeds[size - 1 - other], seeds[low]))
                continue;
            int moved = seeds[other];
            seeds[other] = seeds[low];
            seeds[low] = moved;
        }
    }
}

static void fill_slot(const Field *field, int slot, int first, int second, Draw *draw) {
    if (first == NOBODY && second == NOBODY)
        return;
    draw->slots[draw->count] = slot;
    if (first == NOBODY || second == NOBODY)
        add_board(draw, first == NOBODY ? second : first, NOBODY);
    else
        add_colored_board(draw, &field->all[first], &field->all[second]);
}

static void fill_bracket(const Field *field, int *seeds, int count, int size, Draw *draw) {
    separate_first_round(field->t, seeds, count, size);
    for (int slot = 0; slot < size / 2; slot++) {
        // Each halving of the bracket sets a seed against its mirror, so the best meet last.
        int high = 0;
        for (int bit = size / 4, width = 2; bit; bit /= 2, width *= 2)
            high = slot & bit ? width - 1 - high : high;
        int low = size - 1 - high;
        fill_slot(field, slot, high < count ? seeds[high] : NOBODY,
                  low < count ? seeds[low] : NOBODY, draw);
    }
}

bool draw_bracket(const Field *field, Draw *draw, DomainError *error) {
    const Tournament *t = field->t;
    int seeds[TOURNAMENT_MAX_PLAYERS];
    int count = list_qualifiers(t, seeds);
    if (count < 0)
        return reject_no_memory(error);
    int sizes[TOURNAMENT_MAX_DIVISIONS] = {0};
    int size = 2;
    for (int i = 0; i < count; i++)
        if (++sizes[t->entrants[seeds[i]].division] > size)
            size *= 2;
    for (int division = 0, first = 0; first < count; first += sizes[division++])
        if (sizes[division] > 1)
            fill_bracket(field, seeds + first, sizes[division], size, draw);
    draw->slot_count = size / 2;
    draw->last = size == 2;
    return draw->count || REJECT(error, "too-few-players");
}

static void draw_division_winners(const Field *field, const Round *round, int division,
                                  Draw *draw) {
    const Tournament *t = field->t;
    int winners[TOURNAMENT_MAX_PLAYERS];
    int losers[2] = {NOBODY, NOBODY};
    for (int slot = 0; slot < TOURNAMENT_MAX_PLAYERS; slot++)
        winners[slot] = NOBODY;
    for (int i = round->first; i < round->first + round->count; i++) {
        const Pairing *pairing = &t->pairings[i];
        int winner = get_pairing_winner(t, pairing);
        if (get_pairing_division(t, pairing) != division || winner == NOBODY)
            continue;
        winners[pairing->slot] = winner;
        losers[pairing->slot % 2] = pairing->players[pairing->players[0] == winner];
    }
    for (int slot = 0; slot < round->slot_count; slot += 2) {
        int *pair = &winners[slot];
        int only = pair[0] == NOBODY ? pair[1] : pair[1] == NOBODY ? pair[0] : NOBODY;
        if (only == NOBODY || !t->entrants[only].withdrawn)
            fill_slot(field, slot / 2, pair[0], pair[1], draw);
    }
    if (draw->last && t->settings.third_place && losers[0] != NOBODY && losers[1] != NOBODY)
        fill_slot(field, 1, losers[0], losers[1], draw);
}

bool draw_winners(const Field *field, const Round *round, Draw *draw, DomainError *error) {
    draw->slot_count = round->slot_count / 2;
    draw->last = draw->slot_count == 1;
    for (int division = 0; division < count_divisions(&field->t->settings); division++)
        draw_division_winners(field, round, division, draw);
    return draw->count || REJECT(error, "too-few-players");
}
