// A circle is a group of players, such as a class. A closed member plays only those who share a
// circle with them, and strangers see them neither in the lobby nor on the leaderboard.
#pragma once

#include "server/api/players/players.h"

// SQL conditions on player ids.
#define IS_RESTRICTED(id) "EXISTS (SELECT 1 FROM circles c WHERE c.player = " id " AND closed = 1)"
#define SHARE_CIRCLE(first, second)                                                                \
    "EXISTS (SELECT 1 FROM circles c JOIN circles d ON d.circle = c.circle"                        \
    " WHERE c.player = " first " AND d.player = " second ")"

// Either blocks the other, or a circle keeps them apart.
// clang-format off
#define ARE_SEPARATED(first, second)                                                               \
    "(EXISTS (SELECT 1 FROM blocks b WHERE b.player IN (" first ", " second ")"                    \
    " AND b.other IN (" first ", " second "))"                                                     \
    " OR ((" IS_RESTRICTED(first) " OR " IS_RESTRICTED(second) ")"                                 \
    " AND NOT " SHARE_CIRCLE(first, second) "))"
// clang-format on

// Adds or updates a member. `circle` is any id of the caller's choice.
void circle_set_member(Database *database, const char *circle, const char *player, bool closed);
void circle_remove_member(Database *database, const char *circle, const char *player);
void circle_delete(Database *database, const char *circle);

// Whether `player` is a closed member of any circle.
bool player_is_restricted(Database *database, const char *player);

bool players_are_separated(Database *database, const char *first, const char *second);
