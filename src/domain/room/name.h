// A player's name, as it is stored and shown.
#pragma once

#include <stddef.h>

enum { NAME_MAX_GRAPHEMES = 30, NAME_MAX_CODE_POINTS = 60, LINE_MAX_GRAPHEMES = 100 };

typedef struct {
    char text[4 * NAME_MAX_CODE_POINTS + 1]; // empty for no name
} PlayerName;

typedef enum { NAME_OK, NAME_TOO_LONG, NAME_CONTROL, NAME_NOT_TEXT } NameError;

// Trims spaces and composes to NFC. (NFKC would rewrite the Thai vowel in น้ำ.)
NameError name_read(const char *text, PlayerName *name);

// The same for at most `max` graphemes and 2 * `max` code points. `line` needs 8 * `max` + 1 bytes.
NameError line_read(const char *text, int max, char *line);
