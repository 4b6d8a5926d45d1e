#pragma once

#include "domain/tournament/field.h"

// Draws a round of every group. A round robin has one group for each division.
bool draw_groups(Field *field, Draw *draw, DomainError *error);
