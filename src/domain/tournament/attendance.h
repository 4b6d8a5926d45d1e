// The actions that change which entrants play, and in which order.
#pragma once

#include "domain/tournament/action.h"

Change withdraw_entrant, rejoin_entrant, skip_round, expel_entrant, set_line_up, enter_play_off;
