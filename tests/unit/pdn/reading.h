// Reads text whole, for tests to compare.
#pragma once

#include "game/pdn/reader.h"
#include "platform/i18n/catalog.h"
#include "support/positions.h"

#define COUNT(list) (sizeof(list) / sizeof *(list))

typedef struct {
    int games;
    int errors;
    int notes;
    int omissions;     // games with omits_moves
    int damaged_games; // games with has_damaged_text
    Message encoding_error;
    PdnError error; // the first, of a game or else of the file
    int error_game;
    PdnError note;    // the first
    int plies;        // of the first game
    char pdn[8192];   // the games without errors, as we write them
    char moves[8192]; // the same, without tags and on one line
} Reading;

Reading read_bytes(Rules rules, const void *bytes, size_t size);

// `encoding` may be NULL.
Reading read_with_encoding(Rules rules, const char *encoding, Bytes bytes);

// Under American rules.
Reading read_text(const char *text);

// Fails unless the text reads without an error as these moves.
void assert_moves(const char *text, const char *moves);
