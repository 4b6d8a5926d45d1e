// Who plays whom next. A draw is stored in the log, so the algorithm can change without changing
// old events.
#pragma once

#include "domain/tournament/draw.h"

// Requires every result to be in. It does not read the log, so a copy of `t` can be drawn on
// another thread.
bool draw_round(const Tournament *t, Draw *draw, DomainError *error);
