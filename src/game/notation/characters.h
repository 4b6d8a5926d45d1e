// What a character stands for in a FEN or a game, whatever a word processor or a keyboard made of
// it.
#pragma once

#include "base/text.h"

// Meanings with no ASCII character of their own.
enum { MEANS_HALF = 1, MEANS_LETTER = 2, MEANS_THAI_KEY = 3 };

typedef struct {
    char means; // an ASCII character, or one of the above
    int width;  // in bytes
} Character;

Character wide_character_at(const char *text);

static inline Character character_at(const char *text) {
    return (unsigned char)*text < 0x80 ? (Character){*text, 1} : wide_character_at(text);
}

static inline bool means_digit(char means) {
    return means >= '0' && means <= '9';
}

static inline bool means_letter(char means) {
    return ((means | 0x20) >= 'a' && (means | 0x20) <= 'z') || means == MEANS_LETTER ||
           means == MEANS_THAI_KEY;
}

static inline bool means_space(char means) {
    return means == ' ' || (means >= '\t' && means <= '\r');
}

static inline char lower_case(char means) {
    return (char)(means >= 'A' && means <= 'Z' ? means - 'A' + 'a' : means);
}

static inline bool means_quote(char means) {
    return means == '"' || means == '\'';
}

// Moves past the character if it has this meaning.
static inline bool take_character(const char **cursor, char means) {
    Character next = character_at(*cursor);
    *cursor += next.means == means ? next.width : 0;
    return next.means == means;
}

// Within the line.
static inline const char *skip_spaces(const char *text) {
    while (take_character(&text, ' ')) {
    }
    return text;
}

// Returns the end of the digits. A number past LARGEST_INTEGER stops growing.
enum { LARGEST_INTEGER = 99999999 };
const char *read_integer(const char *text, int *value);

// Whether the text starts with this ASCII word, in either case.
bool starts_with_word(const char *text, const char *word);

bool same_word(const char *first, const char *second);

typedef struct {
    char text[48];
} Excerpt;

// The start of the user's text, in printable ASCII. A character beyond ASCII is shown as <U+2013>,
// since it may look just like the right one; a control or a stray byte is '?'.
Excerpt excerpt_of(const char *text, size_t size);

// Rewrites a typed line of any bytes in place, with each lookalike as its ASCII character. The Thai
// keys become dashes only after a digit, since they are letters too.
void make_plain(char *line);

// Appends any bytes as one line that is safe in a terminal: valid UTF-8 with single spaces, and
// no control characters or changes of writing direction.
void append_clean(Text *text, const char *bytes, size_t size);
