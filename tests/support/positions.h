// Positions for tests, and cmocka with the headers that it needs before it.
#pragma once

#include "game/notation/notation.h"
#include "game/rules/movegen.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// These fail the test if the text is refused. A NULL FEN is the start.
Position position_of_fen(Rules rules, const char *fen);
Game game_of_text(Rules rules, const char *fen, const char *moves);

// Any valid position with a piece on each side, whether or not a game could reach it.
Position scattered_position(Rules rules, Random *random);
