#pragma once

#include "domain/tournament/standing_row.h"

// Fills `tie_breaks[column]` in `rows`, which is indexed by entrant and has the points and the
// earlier columns. `given` is as for compute_standings_with.
void compute_tie_break(const Tournament *t, int column, const StandingRow *given,
                       StandingRow *rows);
