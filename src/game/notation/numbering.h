// The two numberings of the board. Stored data, FEN, JSON and links use PDN's. The Thailand Chess
// Association (TCA) numbers the Thai board from the other end: its square n is PDN's 33 - n.
//
// Each conversion is its own inverse, so one function serves both reading and writing. With
// NUMBERING_PDN, or under rules that have one numbering, each is the identity.
#pragma once

#include "base/message.h"
#include "base/text.h"
#include "game/notation/notation.h"

typedef enum { NUMBERING_PDN, NUMBERING_TCA } Numbering;

// Parses "pdn" or "tca". Returns false for any other `name`.
bool numbering_from_name(const char *name, Numbering *numbering);
const char *numbering_name(Numbering numbering);

// Returns `number` unchanged if it is not from 1 to SQUARE_COUNT.
int convert_square_number(Rules rules, Numbering numbering, int number);

// Appends `text` to `output` with each move converted. A move is two or more square numbers joined
// by "-" or "x"; any other number, such as a date, a result or a move number, is copied.
void convert_move_text(Rules rules, Numbering numbering, const char *text, Text *output);

// Converts the moves in every value of `message`, and the numbers in "square" and "squares".
void convert_message_squares(Rules rules, Numbering numbering, Message *message);

// move_write in `numbering`.
MoveText move_write_numbered(Rules rules, Numbering numbering, Move move);
