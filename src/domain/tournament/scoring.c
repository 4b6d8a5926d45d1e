#include "domain/tournament/scoring.h"

#include <stdlib.h>

enum { MAX_GAMES_WITH_EXTRA = 20 };

int get_round_game_count(const Tournament *t, const Round *round) {
    const TournamentSettings *settings = &t->settings;
    return round->knockout && settings->knockout_games ? settings->knockout_games : settings->games;
}

int count_results(const Pairing *pairing, GameResult result) {
    int count = 0;
    for (int game = 0; game < pairing->count; game++)
        count += pairing->games[game].result == result;
    return count;
}

bool pairing_is_forfeited(const Pairing *pairing) {
    for (int game = 0; game < pairing->count; game++)
        if (!pairing->games[game].forfeit)
            return false;
    return pairing->count > 0;
}

// Pairs of games at the standard, rapid and blitz clocks. At each clock a draw loses for the first
// mover in one pair, and for the second mover in the next.
PlayOffGame get_play_off_game(const Tournament *t, const Pairing *pairing, int game) {
    static const TimeControl CLOCKS[] = {{.seconds = 720, .increment = 5},
                                         {.seconds = 300, .increment = 3},
                                         {.seconds = 180, .increment = 2}};
    const Round *round = &t->rounds[pairing->round];
    int index = game - get_round_game_count(t, round);
    if (!round->knockout || t->settings.tie_rule != TIE_RULE_PLAY_OFF || index < 0)
        return (PlayOffGame){0, NOBODY};
    int pair = index / 2;
    if (pair >= PLAY_OFF_PAIR_COUNT)
        return (PlayOffGame){index + 1, NOBODY};
    return (PlayOffGame){index + 1, get_black_index(game) ^ (pair % 2), CLOCKS[pair / 2]};
}

// Returns the first player's wins less the second's. A drawn play-off game has a winner.
static int get_lead(const Tournament *t, const Pairing *pairing) {
    int lead = 0;
    for (int game = 0; game < pairing->count; game++) {
        int result = pairing->games[game].result;
        int draw_loser = result == DRAWN ? get_play_off_game(t, pairing, game).draw_loser : NOBODY;
        int winner = draw_loser == NOBODY ? result : !draw_loser;
        lead += (winner == WON_BY_FIRST) - (winner == WON_BY_SECOND);
    }
    return lead;
}

// Returns whether a knockout match is over, and if so sets `winner`.
static bool decide_knockout(const Tournament *t, const Pairing *pairing, int *winner) {
    const int *players = pairing->players;
    const Round *round = &t->rounds[pairing->round];
    int lead = get_lead(t, pairing);
    int games_left = get_round_game_count(t, round) - pairing->count;
    PlayOffGame last = get_play_off_game(t, pairing, pairing->count - 1);
    bool is_mid_pair = last.draw_loser != NOBODY && last.number % 2;
    if (lead && abs(lead) > games_left && !is_mid_pair) {
        *winner = players[lead < 0];
        return true;
    }
    if (games_left > 0)
        return false;
    *winner = pairing->chosen;
    if (pairing->chosen != NOBODY)
        return true;
    bool both_absent = pairing->games[pairing->count - 1].result == LOST_BY_BOTH;
    if (both_absent && round->version >= 2)
        return true;
    bool is_exhausted = last.number ? last.draw_loser == NOBODY
                                    : t->settings.tie_rule == TIE_RULE_SEED ||
                                          pairing->count == MAX_GAMES_WITH_EXTRA;
    if (both_absent || is_exhausted)
        *winner = players[players[1] < players[0]];
    return *winner != NOBODY;
}

bool pairing_is_over(const Tournament *t, const Pairing *pairing) {
    if (is_bye(pairing))
        return true;
    return t->rounds[pairing->round].knockout ? decide_knockout(t, pairing, &(int){0})
                                              : pairing->count >= t->settings.games;
}

int get_pairing_winner(const Tournament *t, const Pairing *pairing) {
    int winner = NOBODY;
    if (!t->rounds[pairing->round].knockout) {
        int lead = pairing_is_over(t, pairing) ? get_lead(t, pairing) : 0;
        return lead ? pairing->players[lead < 0] : NOBODY;
    }
    if (is_bye(pairing))
        return pairing->players[0];
    return decide_knockout(t, pairing, &winner) ? winner : NOBODY;
}

int get_pairing_points(const Tournament *t, const Pairing *pairing, int which) {
    const TournamentSettings *s = &t->settings;
    if (pairing->unopposed)
        return scale_to_pairing(s, s->win);
    if (is_bye(pairing))
        return s->system == SYSTEM_SWISS && !t->rounds[pairing->round].knockout
                   ? scale_to_pairing(s, get_bye_points(s))
                   : 0;
    int won = count_results(pairing, (GameResult)which);
    int lost = count_results(pairing, (GameResult)!which);
    int drawn = count_results(pairing, DRAWN);
    int played_losses = 0; // a forfeit does not earn the points of a loss
    for (int game = 0; game < pairing->count; game++)
        played_losses += pairing->games[game].result == !which && !pairing->games[game].forfeit;
    if (!s->scores_matches)
        return won * s->win + drawn * s->draw + played_losses * s->loss;
    if (!pairing_is_over(t, pairing) || won + drawn + played_losses == 0)
        return 0;
    return won > lost ? s->win : won == lost ? s->draw : s->loss;
}

const Pairing *find_open_pairing(const Tournament *t) {
    for (int i = 0; i < t->pairing_count; i++)
        if (!pairing_is_over(t, &t->pairings[i]))
            return &t->pairings[i];
    return NULL;
}
