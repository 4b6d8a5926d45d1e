#include "apps/cli/play/session.h"

#include "base/bytes.h"

#include <string.h>

// Of the terminal's 256 colors.
enum {
    LIGHT_SQUARE = 223,
    DARK_SQUARE = 137,
    LAST_MOVE_SQUARE = 143,
    MARKED_SQUARE = 73,
    SQUARE_NUMBER = 236,
    BLACK_PIECE = 234,
    RED_PIECE = 160,
    PIECE_NUMBER = 231,
    GOLD = 220,
};

enum { EMPTY, MAN, KING, MAX_SQUARE_LINES = 3 };

// In a sprite, "#" is a digit of the square's number, "_" is a cell filled by the piece, and "^"
// is a point of the crown. Anything else is drawn in the piece's color.
typedef struct {
    int lines;
    const char *crown;
    const char *images[KING + 1][MAX_SQUARE_LINES];
} Look;

static const Look LOOKS[] = {
    [STYLE_PLAIN] = {1},
    [STYLE_ASCII] = {2, "K", {{"  ##  ", "      "}, {" _##_ ", " ____ "}, {" _##_ ", " _^^_ "}}},
    [STYLE_SMALL] = {2, "▲", {{"  ##  ", "      "}, {" ▟##▙ ", " ▜__▛ "}, {" ▟^^▙ ", " ▜##▛ "}}},
    [STYLE_LARGE] = {3,
                     "▲",
                     {{"      ", "  ##  ", "      "},
                      {" ▗▄▄▖ ", "▐_##_▌", " ▝▀▀▘ "},
                      {" ▟^^▙ ", "▐_##_▌", " ▜__▛ "}}},
};

int board_get_line_count(BoardStyle style) {
    return 8 * LOOKS[style].lines;
}

// NO_SQUARE for a light square.
static Square get_square_at(const BoardView *view, int row, int column) {
    if ((row + column) % 2 == 0)
        return NO_SQUARE;
    Square square = square_at_index(row * 4 + column / 2);
    return view->bottom == BLACK ? square_turned(square) : square;
}

static int get_displayed_number(const BoardView *view, Square square) {
    Rules rules = (Rules)view->position->rules;
    return convert_square_number(rules, view->numbering, square_number(rules, square));
}

static int get_piece_kind(const Position *position, Square square) {
    Bitboard bit = square_bit(square);
    return ((position_occupied(position) & bit) != 0) + ((position->kings & bit) != 0);
}

static void set_colors(Text *text, int foreground, int background) {
    text_format(text, "\033[38;5;%d;48;5;%dm", foreground, background);
}

static int get_square_color(const BoardView *view, Square square) {
    if (view->marked & square_bit(square))
        return MARKED_SQUARE;
    return view->last_move & square_bit(square) ? LAST_MOVE_SQUARE : DARK_SQUARE;
}

static void draw_dark_square(Text *text, const BoardView *view, Square square, int line) {
    const Look *look = &LOOKS[view->style];
    int kind = get_piece_kind(view->position, square);
    int ground = get_square_color(view, square);
    int piece = view->position->pieces[BLACK] & square_bit(square) ? BLACK_PIECE : RED_PIECE;
    int number_color = kind == KING ? GOLD : PIECE_NUMBER;
    for (const char *cell = look->images[kind][line]; *cell;) {
        size_t length = *cell == '#' ? 2 : utf8_read(cell, strlen(cell), &(uint32_t){0});
        if (*cell == '#') {
            set_colors(text, kind ? number_color : SQUARE_NUMBER, kind ? piece : ground);
            text_format(text, "%2d", get_displayed_number(view, square));
        } else if (*cell == '_' || *cell == '^') {
            set_colors(text, GOLD, piece);
            text_append(text, *cell == '^' ? look->crown : " ");
        } else {
            set_colors(text, piece, ground);
            text_append_bytes(text, cell, length);
        }
        cell += length;
    }
}

static void draw_plain_line(Text *text, const BoardView *view, int row) {
    for (int column = 0; column < 8; column++) {
        Square square = get_square_at(view, row, column);
        if (square == NO_SQUARE) {
            text_append(text, "   ");
            continue;
        }
        const char *letters = view->position->pieces[BLACK] & square_bit(square) ? ".bB" : ".rR";
        const char *frame = (view->marked | view->last_move) & square_bit(square) ? "()" : "  ";
        text_format(text, "%c%c%c", frame[0], letters[get_piece_kind(view->position, square)],
                    frame[1]);
    }
    text_append(text, " |");
    for (int column = 0; column < 8; column++) {
        Square square = get_square_at(view, row, column);
        if (square == NO_SQUARE)
            text_append(text, "   ");
        else
            text_format(text, "%3d", get_displayed_number(view, square));
    }
}

void board_draw_line(Text *text, const BoardView *view, int line) {
    if (view->style == STYLE_PLAIN) {
        draw_plain_line(text, view, line);
        return;
    }
    int lines = LOOKS[view->style].lines;
    for (int column = 0; column < 8; column++) {
        Square square = get_square_at(view, line / lines, column);
        if (square == NO_SQUARE) {
            set_colors(text, LIGHT_SQUARE, LIGHT_SQUARE);
            text_append(text, "      ");
        } else {
            draw_dark_square(text, view, square, line % lines);
        }
    }
    text_append(text, "\033[0m");
}
