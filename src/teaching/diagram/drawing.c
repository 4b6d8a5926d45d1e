#include "teaching/diagram/drawing.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    double x;
    double y;
} Point;

// The colors are those of web/ui/styles/tokens.css.
static const char *get_color(char letter) {
    return letter == 'G' ? "#12804a" : letter == 'R' ? "#e01e1e" : "#1668c9";
}

static bool read_center(const char *digits, Rules rules, Side bottom, Point *center) {
    if (strspn(digits, "0123456789") < 2) {
        return false;
    }
    int number = (digits[0] - '0') * 10 + digits[1] - '0';
    Square square = square_from_number(rules, number);
    if (square == NO_SQUARE) {
        return false;
    }
    Square shown = bottom == BLACK ? square_turned(square) : square;
    *center = (Point){100 * square_column(shown) + 50, 100 * square_row(shown) + 50};
    return true;
}

static void write_ring(Outline *outline, Point center) {
    (void)snprintf(outline->path, sizeof outline->path,
                   "M%d %dm-48 0a48 48 0 1 0 96 0a48 48 0 1 0-96 0z"
                   "m8 0a40 40 0 1 0 80 0a40 40 0 1 0-80 0z",
                   (int)center.x, (int)center.y);
}

static void write_arrow(Outline *outline, Point from, Point to) {
    enum { TAIL_GAP = 30, HEAD_LENGTH = 42, HEAD_HALF_WIDTH = 26, SHAFT_HALF_WIDTH = 9 };
    double length = hypot(to.x - from.x, to.y - from.y);
    Point unit = {(to.x - from.x) / length, (to.y - from.y) / length};
    double neck = length - HEAD_LENGTH;
    // Along the arrow, and across it.
    const Point corners[] = {
        {TAIL_GAP, SHAFT_HALF_WIDTH},  {neck, SHAFT_HALF_WIDTH},
        {neck, HEAD_HALF_WIDTH},       {length, 0},
        {neck, -HEAD_HALF_WIDTH},      {neck, -SHAFT_HALF_WIDTH},
        {TAIL_GAP, -SHAFT_HALF_WIDTH},
    };
    size_t size = 0;
    for (size_t index = 0; index < sizeof corners / sizeof *corners; index++) {
        Point corner = corners[index];
        size += (size_t)snprintf(outline->path + size, sizeof outline->path - size, "%c%ld %ld",
                                 index ? 'L' : 'M',
                                 lround(from.x + unit.x * corner.x - unit.y * corner.y),
                                 lround(from.y + unit.y * corner.x + unit.x * corner.y));
    }
}

bool read_next_outline(const char **cursor, Rules rules, Side bottom, Outline *outline) {
    enum { RING_SIZE = 3, ARROW_SIZE = 5 };
    while (*(*cursor += strspn(*cursor, ","))) {
        const char *entry = *cursor;
        size_t size = strcspn(entry, ",");
        *cursor += size;
        Point from;
        Point to;
        if ((size != RING_SIZE && size != ARROW_SIZE) ||
            !read_center(entry + 1, rules, bottom, &from) ||
            !read_center(entry + size - 2, rules, bottom, &to)) {
            continue;
        }
        outline->color = get_color(*entry);
        if (strncmp(entry + 1, entry + size - 2, 2) == 0) {
            write_ring(outline, from);
        } else {
            write_arrow(outline, from, to);
        }
        return true;
    }
    return false;
}
