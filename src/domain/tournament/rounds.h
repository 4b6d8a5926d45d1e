// The actions that change a round.
#pragma once

#include "domain/tournament/action.h"

Change pair_round, undo_round, set_round_clock, swap_players;
