// The output formats of `makhos review`. Each appends whole lines, with PDN's square numbers.
#pragma once

#include "game/pdn/record.h"
#include "teaching/review/player_summary.h"

typedef struct {
    int number; // in its file
    const PdnRecord *record;
    const Game *game; // the record's main line
    const MoveReview *reviews;
    ReviewSummary summary;
} GameReport;

// A row a move, then each side's accuracy and the key moments.
void write_review_table(Text *text, const GameReport *report);

// A JSON object a move. With `has_game_number` each starts with "game".
void write_review_json(Text *text, const GameReport *report, bool has_game_number);

// One line for the whole game. Names are not converted, so this takes the numbering itself.
void write_review_line(Text *text, const GameReport *report, Numbering numbering);

// The game with a glyph, a reason and the better move at each blamed move.
void write_annotated_pdn(Text *text, const GameReport *report, Numbering numbering);

void write_player_summary(Text *text, const PlayerSummary *summary, const char *player,
                          Numbering numbering);
