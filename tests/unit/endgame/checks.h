// What the endgame tests share.
#pragma once

#include "engine/endgame/generator/table_specs.h"
#include "engine/endgame/tables.h"
#include "game/rules/game.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

// The tables of up to 4 pieces, in the format of the larger ones.
extern const TableSpec SMALL_VERDICTS[2];

const Tables *embedded(Rules rules);

// The caller frees it.
Text made_file(Rules rules, const TableSpec *table_spec, int threads);

Position position_from(Rules rules, const char *fen);

// Either side to move, with a no-progress count of zero.
Position random_position(Random *random, Rules rules, int first, int second, bool kings_only);

// Of 2 to 4 pieces.
Position random_ending(Random *random, Rules rules);

// Fails unless the probe is what the rules and the probes after each legal move give.
void assert_consistent(const Tables *tables, const Position *position);
