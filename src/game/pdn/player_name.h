// Compares a typed name with the ways that game files write one.
#pragma once

#include <stdbool.h>

// Whether `query` may name the player `name`: "Marion Tinsley" matches "Tinsley, M" and "MF
// Tinsley", and "tinsley" matches both. Order and ASCII case are ignored. At least one word must
// match in full, and each other word of `query`, except a middle name, by its initial.
bool player_name_matches(const char *query, const char *name);
