// The retrograde analysis itself, for one pair of groups.
#pragma once

#include "engine/endgame/generator/solution.h"

// Solves the positions between two groups, with either to move. All that a capture or a man's move
// leads to must be solved. Returns false when memory runs out.
bool solve_groups(Solution *solution, const int pieces[2], const int groups[2], bool distances);
