#include "domain/tournament/rounds.h"

#include "domain/tournament/results.h"
#include "domain/tournament/roster.h"

#include <stdlib.h>
#include <string.h>

static Pairing *add_pairing(Tournament *t, int black, int red, DomainError *error) {
    Pairing *pairings = realloc(t->pairings, (t->pairing_count + 1) * sizeof *pairings);
    if (!pairings) {
        reject_no_memory(error);
        return NULL;
    }
    t->pairings = pairings;
    pairings[t->pairing_count] = (Pairing){.players = {black, red},
                                           .round = t->round_count - 1,
                                           .slot = t->rounds[t->round_count - 1].count++,
                                           .chosen = NOBODY,
                                           .online = t->settings.online,
                                           .changed_seq = t->seq};
    return &pairings[t->pairing_count++];
}

static bool is_index(int64_t index, int count) {
    return index >= 0 && index < count;
}

// "boards" lists each board's Black and Red by index, and "slots" each board's Pairing.slot.
static bool add_boards(Tournament *t, const json_t *event, DomainError *error) {
    const json_t *boards = json_object_get(event, "boards");
    const json_t *slots = json_object_get(event, "slots");
    for (size_t i = 0; i < json_array_size(boards); i++) {
        int black = 0;
        int red = 0;
        int64_t slot = slots ? json_integer_value(json_array_get(slots, i)) : (int64_t)i;
        if (json_unpack(json_array_get(boards, i), "[ii]", &black, &red) != 0 ||
            !is_index(black, t->entrant_count) ||
            (red != NOBODY && !is_index(red, t->entrant_count)) ||
            !is_index(slot, TOURNAMENT_MAX_PLAYERS))
            return REJECT(error, "bad-request.board-damaged", WITH_NUMBER("board", i + 1));
        Pairing *pairing = add_pairing(t, black, red, error);
        if (!pairing)
            return false;
        pairing->slot = (int)slot;
        // A table or bracket still pairs those who withdrew, so that their opponents get the
        // points.
        bool absent[2] = {t->entrants[black].withdrawn,
                          red != NOBODY && t->entrants[red].withdrawn};
        pairing->walkover = red != NOBODY && (absent[0] || absent[1]);
        if (pairing->walkover)
            forfeit_remaining_games(t, pairing, absent);
    }
    return true;
}

// "matches" is as Draw.matches.
static bool add_matches(Tournament *t, const json_t *event, DomainError *error) {
    const json_t *list = json_object_get(event, "matches");
    TeamMatch *matches =
        realloc(t->matches, (t->match_count + json_array_size(list) + 1) * sizeof *matches);
    if (!matches)
        return reject_no_memory(error);
    t->matches = matches;
    int next = get_latest_round(t)->first;
    for (size_t i = 0; i < json_array_size(list); i++) {
        TeamMatch match = {.round = t->round_count - 1, .first = next};
        if (json_unpack(json_array_get(list, i), "[iii]", &match.teams[0], &match.teams[1],
                        &match.count) != 0 ||
            !is_index(match.teams[0], t->team_count) ||
            !is_index(match.teams[1] + 1L, t->team_count + 1) ||
            !is_index(match.count, t->pairing_count - next + 1))
            return REJECT(error, "bad-request.board-damaged", WITH_NUMBER("board", i + 1));
        for (; next < match.first + match.count; next++)
            t->pairings[next].unopposed = match.teams[1] != NOBODY && is_bye(&t->pairings[next]);
        matches[t->match_count++] = match;
    }
    return true;
}

static bool record_skips(Tournament *t, DomainError *error) {
    for (int i = 0; i < t->entrant_count; i++) {
        Entrant *entrant = &t->entrants[i];
        if (!entrant->skipping)
            continue;
        Skip *skips = realloc(t->skips, (t->skip_count + 1) * sizeof *skips);
        if (!skips)
            return reject_no_memory(error);
        t->skips = skips;
        // Requested points apply to the Swiss rounds only.
        bool scores = t->settings.system == SYSTEM_SWISS && !t->settings.team_boards &&
                      !get_latest_round(t)->knockout;
        skips[t->skip_count++] = (Skip){t->round_count - 1, i, scores ? entrant->skip_points : 0};
        entrant->skipping = false;
        entrant->skip_points = 0;
    }
    return true;
}

// "groups", in the first round, has each entrant's group.
bool pair_round(Tournament *t, json_t *event, DomainError *error) {
    if (t->round_count == TOURNAMENT_MAX_ROUNDS)
        return REJECT(error, "too-many-rounds.limit", WITH_NUMBER("max", TOURNAMENT_MAX_ROUNDS));
    t->paired_seq = t->seq;
    t->due_count = 0;
    Round *round = &t->rounds[t->round_count++];
    *round = (Round){.first = t->pairing_count,
                     .version = t->version,
                     .slot_count = (int)get_number(event, "slotCount"),
                     .knockout = json_is_true(body_field(event, "knockout")),
                     .last = json_is_true(body_field(event, "last")),
                     .ballot = (int)get_number(event, "ballot"),
                     .opening = get_text(event, "opening"),
                     .started_at = get_number(event, "at")};
    if (!add_boards(t, event, error) || !add_matches(t, event, error) || !record_skips(t, error))
        return false;
    // A version 1 bracket has a pairing in every slot.
    if (round->knockout && !round->slot_count)
        round->slot_count = round->last ? 1 : round->count;
    const json_t *groups = json_object_get(event, "groups");
    for (int i = 0; i < t->entrant_count; i++) {
        if (t->round_count == 1)
            t->entrants[i].is_starter = !t->entrants[i].withdrawn;
        if (groups)
            t->entrants[i].group = (int)json_integer_value(json_array_get(groups, i));
    }
    return true;
}

// Only the latest round's pairings can change.
static Round *read_latest_round(Tournament *t, const json_t *event, DomainError *error) {
    int number = t->round_count;
    if (!body_number(event, "round", 1, TOURNAMENT_MAX_ROUNDS, &number, error))
        return NULL;
    if (t->round_count && number == t->round_count)
        return &t->rounds[number - 1];
    REJECT(error, "not-latest");
    return NULL;
}

static bool check_unplayed(const Tournament *t, const Pairing *pairing, DomainError *error) {
    return !pairing || !pairing->count || pairing->walkover ||
           REJECT(error, "has-results", WITH_NUMBER("board", get_board_number(t, pairing)));
}

bool undo_round(Tournament *t, json_t *event, DomainError *error) {
    const Round *round = read_latest_round(t, event, error);
    if (!round || !check_seen(event, t->paired_seq, error))
        return false;
    for (int i = round->first; i < t->pairing_count; i++)
        if (!check_unplayed(t, &t->pairings[i], error))
            return false;
    t->pairing_count = round->first;
    t->round_count--;
    t->paired_seq = t->seq;
    t->ended = false;
    while (t->match_count && t->matches[t->match_count - 1].round == t->round_count)
        t->match_count--;
    while (t->skip_count && t->skips[t->skip_count - 1].round == t->round_count) {
        const Skip *skip = &t->skips[--t->skip_count];
        Entrant *entrant = &t->entrants[skip->entrant];
        entrant->skipping = !entrant->withdrawn;
        entrant->skip_points = skip->points;
    }
    for (int i = 0; i < t->entrant_count && !t->round_count; i++)
        t->entrants[i].group = NOBODY;
    return true;
}

bool set_round_clock(Tournament *t, json_t *event, DomainError *error) {
    int minutes = 0;
    Round *round = read_latest_round(t, event, error);
    if (!round || !body_number(event, "minutes", 0, 24 * 60, &minutes, error))
        return false;
    round->ends_at = minutes ? get_number(event, "at") + minutes * 60000 : 0;
    return true;
}

static bool check_first_meeting(const Tournament *t, const Pairing *pairing, bool repeats,
                                DomainError *error) {
    const int *players = pairing->players;
    if (t->rounds[pairing->round].knockout || (repeats && t->settings.system == SYSTEM_SWISS))
        return true;
    if (!is_bye(pairing) && t->entrants[players[0]].group != t->entrants[players[1]].group)
        return REJECT(error, "other-group");
    if (is_bye(pairing) && t->settings.system != SYSTEM_SWISS)
        return true;
    for (int round = 0; round < pairing->round; round++) {
        const Pairing *old = find_pairing(t, &t->rounds[round], players[0]);
        if (old && old->players[old->players[0] == players[0]] == players[1])
            return REJECT(error, "met-before", WITH_NUMBER("round", round + 1));
    }
    return true;
}

// A player who is seated after all does not keep the points of a requested bye.
static void cancel_skip_points(Tournament *t, const int players[2]) {
    for (Skip *skip = t->skips; skip < t->skips + t->skip_count; skip++)
        if (skip->round == t->round_count - 1 &&
            (skip->entrant == players[0] || skip->entrant == players[1]))
            skip->points = 0;
}

// Exchanges two players' seats, which on one board exchanges their colors. If neither has an
// opponent, they play each other instead.
bool swap_players(Tournament *t, json_t *event, DomainError *error) {
    const json_t *ids = json_object_get(event, "players");
    int swapped[2];
    bool repeats = false;
    const Round *round = read_latest_round(t, event, error);
    if (!round || !read_entrant(t, json_array_get(ids, 0), &swapped[0], error) ||
        !read_entrant(t, json_array_get(ids, 1), &swapped[1], error) ||
        !body_flag(event, "repeats", &repeats, error))
        return false;
    if (json_array_size(ids) != 2 || swapped[0] == swapped[1])
        return REJECT(error, "bad-request.two-players");
    if (t->settings.team_boards)
        return REJECT(error, "team-event");
    if (t->entrants[swapped[0]].division != t->entrants[swapped[1]].division)
        return REJECT(error, "other-group.division");
    cancel_skip_points(t, swapped);
    Pairing *boards[2] = {find_pairing(t, round, swapped[0]), find_pairing(t, round, swapped[1])};
    for (int i = 0; i < 2; i++) {
        if (boards[i] && (!check_seen(event, boards[i]->changed_seq, error) ||
                          !check_unplayed(t, boards[i], error)))
            return false;
        if (t->entrants[swapped[i]].withdrawn && !boards[i])
            return REJECT(error, "withdrawn");
    }
    if (round->knockout && (!boards[0] || !boards[1]))
        return REJECT(error, "bracket-full.not-entered");
    if (!boards[0] && !boards[1] && !(boards[0] = add_pairing(t, swapped[0], NOBODY, error)))
        return false;
    int present = !boards[0];
    int *seats[2] = {0};
    for (int i = 0; i < 2; i++)
        seats[i] = boards[i] ? &boards[i]->players[boards[i]->players[1] == swapped[i]] : NULL;
    if (!boards[!present] && is_bye(boards[present])) {
        boards[present]->players[1] = swapped[!present];
        seats[present] = NULL;
    }
    for (int i = 0; i < 2; i++)
        if (seats[i])
            *seats[i] = swapped[!i];
    for (int i = 0; i < 2; i++) {
        if (!boards[i])
            continue;
        boards[i]->count = 0;
        mark_changed(t, boards[i]);
        if (boards[0] != boards[1] && !check_first_meeting(t, boards[i], repeats, error))
            return false;
    }
    return true;
}
