// Points, tie-breaks and ranks.
#pragma once

#include "domain/tournament/standing_row.h"

// Returns a row for each entrant, by division and best first, with removed entrants at the end. The
// caller frees it. Returns NULL if memory runs out.
StandingRow *compute_standings(const Tournament *t);

// The same, where `given[entrant].tie_breaks` has the value of each TIE_GIVEN column.
StandingRow *compute_standings_with(const Tournament *t, const StandingRow *given);
