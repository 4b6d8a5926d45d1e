#include "game/notation/characters.h"

#include "base/bytes.h"

#include <string.h>

typedef struct {
    uint16_t first;
    uint16_t last;
    char means;
} Lookalike;

static const Lookalike LOOKALIKES[] = {
    {0x0080, 0x00a0, ' '},
    {0x00ab, 0x00ab, '"'},
    {0x00ad, 0x00ad, '-'},
    {0x00bb, 0x00bb, '"'},
    {0x00bd, 0x00bd, MEANS_HALF},
    {0x00d7, 0x00d7, 'x'},
    {0x0425, 0x0425, 'x'}, // Cyrillic
    {0x0445, 0x0445, 'x'},
    {0x0e02, 0x0e02, MEANS_THAI_KEY}, // ข, on the key for a dash
    {0x0e1b, 0x0e1b, MEANS_THAI_KEY}, // ป, on the key for x
    {0x2000, 0x200f, ' '},
    {0x2010, 0x2015, '-'},
    {0x2018, 0x201b, '\''},
    {0x201c, 0x201f, '"'},
    {0x2022, 0x2022, ' '}, // a list's bullet
    {0x2026, 0x2026, '.'},
    {0x2028, 0x202f, ' '},
    {0x2033, 0x2033, '"'},
    {0x2044, 0x2044, '/'},
    {0x205f, 0x2069, ' '},
    {0x2212, 0x2212, '-'},
    {0x2715, 0x2716, 'x'},
    {0x2a2f, 0x2a2f, 'x'},
    {0x3000, 0x3000, ' '},
    {0xfe0f, 0xfe0f, ' '}, // follows an emoji's cross
    {0xfe63, 0xfe63, '-'},
    {0xfeff, 0xfeff, ' '},
};

Character wide_character_at(const char *text) {
    enum { THAI_ZERO = 0x0e50, FULL_WIDTH_FIRST = 0xff01, FULL_WIDTH_LAST = 0xff5e };
    uint32_t code = 0;
    int width = (int)utf8_read(text, 4, &code);
    if (width == 0) {
        return (Character){MEANS_LETTER, 1};
    }
    if (code >= THAI_ZERO && code <= THAI_ZERO + 9) {
        return (Character){(char)('0' + code - THAI_ZERO), width};
    }
    if (code >= FULL_WIDTH_FIRST && code <= FULL_WIDTH_LAST) {
        char narrow = (char)('!' + code - FULL_WIDTH_FIRST);
        // Brackets are matched byte by byte, so their wide forms stay ordinary text.
        return (Character){(char)(strchr("[]{}()", narrow) ? MEANS_LETTER : narrow), width};
    }
    for (size_t index = 0; index < sizeof LOOKALIKES / sizeof *LOOKALIKES; index++) {
        if (code >= LOOKALIKES[index].first && code <= LOOKALIKES[index].last) {
            return (Character){LOOKALIKES[index].means, width};
        }
    }
    return (Character){MEANS_LETTER, width};
}

const char *read_integer(const char *text, int *value) {
    *value = 0;
    for (Character next; means_digit((next = character_at(text)).means); text += next.width) {
        *value = *value > LARGEST_INTEGER ? *value : *value * 10 + next.means - '0';
    }
    return text;
}

bool starts_with_word(const char *text, const char *word) {
    for (; *word; text++, word++) {
        if (lower_case(*text) != lower_case(*word)) {
            return false;
        }
    }
    return true;
}

bool same_word(const char *first, const char *second) {
    return starts_with_word(first, second) && first[strlen(second)] == '\0';
}

Excerpt excerpt_of(const char *text, size_t size) {
    enum { SHOWN = 32 };
    Excerpt excerpt = {0};
    char *at = excerpt.text;
    for (size_t width = 0; size > 0 && at < excerpt.text + SHOWN; text += width, size -= width) {
        uint32_t code = 0;
        width = utf8_read(text, size, &code);
        if (width <= 1) {
            width = 1;
            *at++ = (char)(*text >= ' ' && *text <= '~' ? *text : '?');
            continue;
        }
        memcpy(at, "<U+", sizeof "<U+");
        at += strlen("<U+");
        for (int digit = 3 + (code > 0xffff) + (code > 0xfffff); digit >= 0; digit--) {
            *at++ = "0123456789ABCDEF"[code >> (4 * digit) & 0xf];
        }
        *at++ = '>';
    }
    memset(at, '.', size > 0 ? strlen("...") : 0);
    return excerpt;
}

void make_plain(char *line) {
    const char *end = line + strlen(line);
    char *kept = line;
    bool after_digit = false;
    for (const char *cursor = line; cursor < end;) {
        Character next = character_at(cursor);
        if (next.means == MEANS_THAI_KEY && after_digit) {
            *kept++ = '-';
        } else if (next.means >= ' ') {
            *kept++ = next.means;
        } else {
            memmove(kept, cursor, (size_t)next.width);
            kept += next.width;
        }
        after_digit = means_digit(next.means) || (after_digit && next.means == ' ');
        cursor += next.width;
    }
    *kept = '\0';
}

static bool is_blank(uint32_t code) {
    return code <= ' ' || (code >= 0x7f && code <= 0xa0) || (code >= 0x2000 && code <= 0x200a) ||
           code == 0x2028 || code == 0x2029 || code == 0x202f || code == 0x3000;
}

static bool is_unwanted(uint32_t code) {
    return code == 0x061c || code == 0x200b || code == 0x200e || code == 0x200f ||
           (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xfeff;
}

void append_clean(Text *text, const char *bytes, size_t size) {
    size_t first = text->length;
    bool space_due = false;
    for (size_t index = 0; index < size;) {
        uint32_t code = 0;
        size_t width = utf8_read(bytes + index, size - index, &code);
        code = width ? code : 0xfffd;
        if (is_blank(code)) {
            space_due = text->length > first;
        } else if (!is_unwanted(code)) {
            if (space_due) {
                text_append_char(text, ' ');
            }
            space_due = false;
            text_append_bytes(text, width ? bytes + index : "\xef\xbf\xbd", width ? width : 3);
        }
        index += width ? width : 1;
    }
}
