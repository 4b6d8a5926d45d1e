// The terminal or console of standard output.
#pragma once

#include <stdbool.h>

// Prepares the standard streams for UTF-8 and escape sequences. Call it first in main.
void terminal_initialize(void);

// Selects the user's character encoding, or UTF-8 if that is not installed or `needs_utf8` is set.
void terminal_select_encoding(bool needs_utf8);

bool terminal_is_utf8(void);

// Whether standard output is a terminal that interprets ANSI escape sequences.
bool terminal_has_escapes(void);

typedef struct {
    int rows;
    int columns;
} TerminalSize;

// Returns 24 by 80 when the size is unknown.
TerminalSize terminal_get_size(void);
