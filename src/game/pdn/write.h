// Writes PDN 3.0. Each game ends with a blank line, so that more can follow. When memory runs out
// the text is marked failed.
#pragma once

#include "game/pdn/record.h"

typedef struct {
    const char *name;  // letters, digits and underscores; Red is "White"
    const char *value; // any bytes; a tag that is NULL or empty is left out
} PdnTag;

// Adds the Result, GameType and FEN tags itself.
void pdn_write_game(Text *text, const Game *game, const PdnTag *tags, int tag_count, Result result);

// False if the game is past one of the limits, so that the text would not be read back.
bool pdn_write_record(Text *text, const PdnRecord *record);

// The same in `numbering`. In the association's, the first player is White, the FEN is turned to
// match the moves, and a Numbering tag says so.
bool pdn_write_numbered(Text *text, const PdnRecord *record, Numbering numbering);

// "1-0" when Black has won, "0-1", "1/2-1/2" or "*".
const char *pdn_result_text(Result result);
