// The actions that change one board.
#pragma once

#include "domain/tournament/action.h"

Change enter_results, enter_forfeit, enter_scoresheet, enter_played_game;
Change advance_player, set_board_venue, reopen_board;

// Returns the pairing that `event` names by "round" and "board", or NULL after setting `error`.
Pairing *read_pairing(const Tournament *t, const json_t *event, DomainError *error);

// Records that `pairing` changed in the current event, and closes its room.
void mark_changed(const Tournament *t, Pairing *pairing);

// Each player whose entry in `absent` is true loses every remaining game.
void forfeit_remaining_games(const Tournament *t, Pairing *pairing, const bool absent[2]);

// Results as actions give them and the API shows them: the winner's id, "draw" or "none".
EntrantId format_result(const Pairing *pairing, int game);
json_t *results_to_json(const Pairing *pairing);
