// Knockout brackets.
#pragma once

#include "domain/tournament/field.h"

// Fills `seeds` with who qualifies for the knockout, by division and best first. Returns their
// count, or -1 if memory runs out. A withdrawn entrant qualifies only if already in the bracket.
int list_qualifiers(const Tournament *t, int *seeds);

bool draw_bracket(const Field *field, Draw *draw, DomainError *error);
bool draw_winners(const Field *field, const Round *round, Draw *draw, DomainError *error);
