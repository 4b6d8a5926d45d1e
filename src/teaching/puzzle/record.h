// The text that puzzles are stored as: a version line, then rows of fields between tabs.
#pragma once

#include "teaching/puzzle/puzzle.h"

#include <stddef.h>

#define RECORD_VERSION_LINE "makhos-puzzles 1"

enum { ROW_BYTES = 768, ROW_FIELDS = 8 };

// The part of a file that is still to be read.
typedef struct {
    const char *text;
    size_t size;
} RowReader;

typedef struct {
    int count;
    const char *fields[ROW_FIELDS];
    char storage[ROW_BYTES];
} TsvRow;

typedef struct {
    char text[ROW_BYTES];
} RowText;

// Takes the version line. Returns NULL, or why the file cannot be read.
const char *rows_open(RowReader *reader);

// False at the end. A last row with no line break is taken for an interrupted write, and ignored.
// A row that is too long has no fields.
bool rows_next(RowReader *reader, TsvRow *row);

// A whole number from 0 to 999,999,999.
bool parse_field_number(const char *field, int *number);

// A puzzle's row, with its line break: key, tier, level, FEN, solution, themes, and any
// alternatives.
RowText record_write(const char *key, const Puzzle *puzzle);

// Returns NULL, or what is wrong with the row. The puzzle is legal, and passes puzzle_validate.
const char *record_read(Rules rules, const TsvRow *row, Puzzle *puzzle);

// Adds alternatives written as PLY:MOVE, separated by spaces. Returns false if one is invalid.
bool record_read_alternatives(const char *text, Puzzle *puzzle);
