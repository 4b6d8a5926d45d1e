#include "domain/room/name.h"

#include <stdbool.h>
#include <string.h>
#include <utf8proc.h>

// Room for a line of the greatest length while it is decomposed.
enum { MAX_DECOMPOSED_POINTS = 8 * LINE_MAX_GRAPHEMES };

// Joiners stay, since emoji and several scripts need them.
static bool is_control(int32_t point) {
    utf8proc_category_t category = utf8proc_category(point);
    bool is_bidi_control = point == 0x061c || point == 0x200e || point == 0x200f ||
                           (point >= 0x202a && point <= 0x202e) ||
                           (point >= 0x2066 && point <= 0x2069);
    return is_bidi_control || category == UTF8PROC_CATEGORY_CC ||
           category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

static bool is_blank(int32_t point) {
    return utf8proc_category(point) == UTF8PROC_CATEGORY_ZS || point == 0x200b || point == 0xfeff;
}

static NameError encode(const int32_t *points, ssize_t count, int max, char *line) {
    if (count > 2 * (ssize_t)max)
        return NAME_TOO_LONG;
    int graphemes = 0;
    int32_t state = 0;
    uint8_t *end = (uint8_t *)line;
    for (ssize_t i = 0; i < count; i++) {
        if (is_control(points[i]))
            return NAME_CONTROL;
        graphemes += i == 0 || utf8proc_grapheme_break_stateful(points[i - 1], points[i], &state);
        end += utf8proc_encode_char(points[i], end);
    }
    *end = 0;
    return graphemes > max ? NAME_TOO_LONG : NAME_OK;
}

NameError line_read(const char *text, int max, char *line) {
    const utf8proc_option_t nfc = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    int32_t points[MAX_DECOMPOSED_POINTS];
    ssize_t count = utf8proc_decompose((const uint8_t *)text, (ssize_t)strlen(text), points,
                                       MAX_DECOMPOSED_POINTS, nfc);
    if (count < 0)
        return NAME_NOT_TEXT;
    if (count > MAX_DECOMPOSED_POINTS)
        return NAME_TOO_LONG;
    count = utf8proc_normalize_utf32(points, count, nfc);
    ssize_t first = 0;
    while (first < count && is_blank(points[first]))
        first++;
    while (count > first && is_blank(points[count - 1]))
        count--;
    return encode(points + first, count - first, max, line);
}

NameError name_read(const char *text, PlayerName *name) {
    *name = (PlayerName){0};
    return line_read(text, NAME_MAX_GRAPHEMES, name->text);
}
