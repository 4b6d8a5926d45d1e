#include "domain/tournament/results.h"

#include <string.h>

void mark_changed(const Tournament *t, Pairing *pairing) {
    pairing->changed_seq = t->seq;
    pairing->room = (RoomCode){0};
    pairing->walkover = false;
}

void forfeit_remaining_games(const Tournament *t, Pairing *pairing, const bool absent[2]) {
    GameResult result = absent[0] && absent[1] ? LOST_BY_BOTH : (GameResult)absent[0];
    int games = get_round_game_count(t, &t->rounds[pairing->round]);
    while (pairing->count < games || !pairing_is_over(t, pairing))
        pairing->games[pairing->count++] = (PairingGame){result, .forfeit = true};
}

Pairing *read_pairing(const Tournament *t, const json_t *event, DomainError *error) {
    int round = 0;
    int board = 0;
    if (!body_number(event, "round", 1, INT32_MAX, &round, error) ||
        !body_number(event, "board", 1, INT32_MAX, &board, error))
        return NULL;
    if (!round || !board) {
        REJECT(error, "bad-request.round-and-board");
    } else if (round > t->round_count || board > t->rounds[round - 1].count) {
        REJECT(error, "no-board", WITH_NUMBER("board", board), WITH_NUMBER("round", round));
    } else {
        Pairing *pairing = &t->pairings[t->rounds[round - 1].first + board - 1];
        if (!is_bye(pairing))
            return pairing;
        REJECT(error, "bye", WITH_NUMBER("board", board));
    }
    return NULL;
}

// Returns the index of `id` in `pairing->players`, or NOBODY.
static int find_side(const Tournament *t, const Pairing *pairing, const json_t *id) {
    int entrant = find_entrant(t, json_string_value(id));
    return entrant == pairing->players[0] ? 0 : entrant == pairing->players[1] ? 1 : NOBODY;
}

static bool reject_not_on_board(const Pairing *pairing, DomainError *error) {
    return REJECT(error, "not-on-board", WITH_NUMBER("first", pairing->players[0] + 1),
                  WITH_NUMBER("second", pairing->players[1] + 1));
}

EntrantId format_result(const Pairing *pairing, int game) {
    GameResult result = pairing->games[game].result;
    if (result < DRAWN)
        return format_entrant_id(pairing->players[result]);
    return result == DRAWN ? (EntrantId){"draw"} : (EntrantId){"none"};
}

json_t *results_to_json(const Pairing *pairing) {
    json_t *results = json_array();
    for (int game = 0; game < pairing->count; game++)
        json_array_append_new(results, json_string(format_result(pairing, game).text));
    return results;
}

// Replaces `pairing` with `next`, if the sender saw the current results.
static bool replace_results(Tournament *t, Pairing *pairing, const Pairing *next,
                            const json_t *event, DomainError *error) {
    if (!check_seen(event, pairing->changed_seq, error))
        return false;
    if (t->rounds[pairing->round].knockout && pairing->round < t->round_count - 1 &&
        get_pairing_winner(t, next) != get_pairing_winner(t, pairing))
        return REJECT(error, "later-round", WITH_NUMBER("round", pairing->round + 2));
    *pairing = *next;
    mark_changed(t, pairing);
    return true;
}

bool enter_results(Tournament *t, json_t *event, DomainError *error) {
    Pairing *pairing = read_pairing(t, event, error);
    const json_t *results = json_object_get(event, "results");
    if (!pairing)
        return false;
    if (!json_is_array(results))
        return REJECT(error, "bad-request.results");
    const Round *round = &t->rounds[pairing->round];
    Pairing next = *pairing;
    next.chosen = NOBODY;
    next.count = 0;
    bool same = (size_t)pairing->count == json_array_size(results);
    for (size_t i = 0; i < json_array_size(results); i++) {
        if (next.count >= get_round_game_count(t, round) && pairing_is_over(t, &next))
            return REJECT(error, "too-many-results", WITH_NUMBER("game", next.count));
        const json_t *entry = json_array_get(results, i);
        const char *word = json_is_string(entry) ? json_string_value(entry) : "";
        int result = !strcmp(word, "draw")   ? DRAWN
                     : !strcmp(word, "none") ? LOST_BY_BOTH
                                             : find_side(t, pairing, entry);
        if (result == NOBODY)
            return reject_not_on_board(pairing, error);
        PairingGame *game = &next.games[next.count];
        if (next.count++ >= pairing->count)
            *game = (PairingGame){result, .forfeit = result == LOST_BY_BOTH};
        else if (game->result != result)
            *game = (PairingGame){result, result == LOST_BY_BOTH, game->played};
        same &= pairing->games[i].result == result;
    }
    return same ? mark_unchanged(t) : replace_results(t, pairing, &next, event, error);
}

bool enter_forfeit(Tournament *t, json_t *event, DomainError *error) {
    Pairing *pairing = read_pairing(t, event, error);
    const json_t *ids = json_object_get(event, "absent");
    if (!pairing)
        return false;
    if (!json_array_size(ids) || json_array_size(ids) > 2)
        return REJECT(error, "bad-request.absent");
    bool absent[2] = {false, false};
    for (size_t i = 0; i < json_array_size(ids); i++) {
        int side = find_side(t, pairing, json_array_get(ids, i));
        if (side == NOBODY)
            return reject_not_on_board(pairing, error);
        absent[side] = true;
    }
    // The games of an unfinished match stand; a finished one is being corrected.
    Pairing next = *pairing;
    next.count = pairing_is_over(t, pairing) ? 0 : pairing->count;
    next.chosen = NOBODY;
    forfeit_remaining_games(t, &next, absent);
    return replace_results(t, pairing, &next, event, error);
}

bool advance_player(Tournament *t, json_t *event, DomainError *error) {
    Pairing *pairing = read_pairing(t, event, error);
    if (!pairing)
        return false;
    int side = find_side(t, pairing, json_object_get(event, "player"));
    if (side == NOBODY)
        return reject_not_on_board(pairing, error);
    Pairing next = *pairing;
    next.chosen = pairing->players[side];
    if (!t->rounds[pairing->round].knockout || get_pairing_winner(t, &next) != next.chosen)
        return REJECT(error, "not-level");
    return replace_results(t, pairing, &next, event, error);
}

bool set_board_venue(Tournament *t, json_t *event, DomainError *error) {
    Pairing *pairing = read_pairing(t, event, error);
    bool online = pairing && pairing->online;
    if (!pairing || !read_venue(event, &online, error))
        return false;
    if (online == pairing->online)
        return mark_unchanged(t);
    pairing->online = online;
    pairing->room = (RoomCode){0};
    pairing->touched_seq = t->seq;
    return true;
}

// A room's game has ended: "result" is a GameResult, or "absent" has a bit for each who never came.
bool enter_played_game(Tournament *t, json_t *event, DomainError *error) {
    Pairing *pairing = read_pairing(t, event, error);
    if (!pairing || pairing_is_over(t, pairing))
        return false;
    int64_t bits = get_number(event, "absent");
    const bool absent[2] = {bits & 1, bits & 2};
    if (bits)
        forfeit_remaining_games(t, pairing, absent);
    else
        pairing->games[pairing->count++] =
            (PairingGame){get_number(event, "result") % LOST_BY_BOTH, .played = event};
    // The host's events withdraw a no-show, or each round would wait for them again.
    if (bits && t->settings.starts_at)
        t->structure_seq = t->seq;
    for (int i = 0; i < 2 && t->settings.starts_at; i++)
        t->entrants[pairing->players[i]].withdrawn |= absent[i];
    t->played_at = get_number(event, "at");
    t->played_clock = get_number(event, "clock");
    mark_changed(t, pairing);
    return true;
}

// The moves were validated when the event was made. They include any ballot.
bool enter_scoresheet(Tournament *t, json_t *event, DomainError *error) {
    Pairing *pairing = read_pairing(t, event, error);
    int number = 1;
    if (!pairing || !body_number(event, "game", 1, PAIRING_MAX_GAMES, &number, error))
        return false;
    PairingGame *game = &pairing->games[number - 1];
    if (number > pairing->count || game->forfeit)
        return REJECT(error, "no-result", WITH_NUMBER("game", number));
    if (game->played && !has_type(game->played, "scoresheet"))
        return REJECT(error, "played-online", WITH_NUMBER("game", number));
    if (json_equal(json_object_get(game->played, "moves"), json_object_get(event, "moves")))
        return mark_unchanged(t);
    game->played = event;
    pairing->touched_seq = t->seq;
    return true;
}

// The board's room was deleted during its game, so the game starts again in a new room.
bool reopen_board(Tournament *t, json_t *event, DomainError *error) {
    Pairing *pairing = read_pairing(t, event, error);
    if (pairing)
        mark_changed(t, pairing);
    return pairing != NULL;
}
