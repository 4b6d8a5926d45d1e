// The outcome of one pairing: whether it is over, who won it, and what each player earned.
#pragma once

#include "domain/tournament/tournament.h"

int get_round_game_count(const Tournament *t, const Round *round);
int count_results(const Pairing *pairing, GameResult result);
bool pairing_is_over(const Tournament *t, const Pairing *pairing);

// Whether it has results and all of them are forfeits.
bool pairing_is_forfeited(const Pairing *pairing);

// Returns who advances from a knockout match, or who won more games in any other. NOBODY if it is
// open, level, or missed by both.
int get_pairing_winner(const Tournament *t, const Pairing *pairing);

// Returns the points earned so far by `pairing->players[which]`.
int get_pairing_points(const Tournament *t, const Pairing *pairing, int which);

// Returns what a whole pairing is worth when each of its games is worth `points`.
static inline int scale_to_pairing(const TournamentSettings *settings, int points) {
    return points * (settings->scores_matches ? 1 : settings->games);
}

// Returns the first pairing that lacks a result, or NULL.
const Pairing *find_open_pairing(const Tournament *t);

// A game that follows a level match under TIE_RULE_PLAY_OFF.
typedef struct {
    int number; // from 1; 0 if the game is no play-off
    // The index in `Pairing.players` of whoever loses a drawn game. NOBODY in the last game, which
    // has twelve men a side and is played on a real board.
    int draw_loser;
    TimeControl clock;
} PlayOffGame;

// `game` counts from 0 and includes the match's regular games.
PlayOffGame get_play_off_game(const Tournament *t, const Pairing *pairing, int game);
