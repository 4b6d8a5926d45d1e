#include "teaching/diagram/diagram.h"

#include "teaching/diagram/drawing.h"

#include <string.h>

enum { PIECE_KINDS = 4, NO_PIECE = -1 };

// A dark square as it is seen.
typedef struct {
    int column; // from the left
    int row;    // from the top
    int piece;  // the number of its drawing, or NO_PIECE
    int number; // PDN's
    int label;  // the number shown
    bool marked;
} Cell;

Diagram diagram_of(const Game *game, int plies, Side bottom, bool numbers) {
    return (Diagram){game->positions[plies], plies ? game->moves[plies - 1] : NO_MOVE, bottom,
                     numbers};
}

static Cell get_cell(const Diagram *diagram, int index) {
    const Position *position = &diagram->position;
    Square square = square_at_index(index);
    Square seen = diagram->bottom == BLACK ? square_turned(square) : square;
    Cell cell = {square_column(seen), square_row(seen), NO_PIECE,
                 square_number((Rules)position->rules, square)};
    cell.label = convert_square_number((Rules)position->rules, diagram->numbering, cell.number);
    for (Side side = BLACK; side <= RED; side++)
        if (position->pieces[side] & square_bit(square))
            cell.piece = 2 * (int)side + (int)(position->kings >> square & 1);
    Route route = diagram->last == NO_MOVE ? (Route){0} : move_route(diagram->last);
    for (int step = 0; step < route.length; step++)
        cell.marked |= route.squares[step] == square;
    return cell;
}

// The drawings reuse their gradients' names, so each gets its own number in front of them.
static void write_drawing(Text *svg, int number, const char *drawing) {
    text_format(svg, "<svg id=\"art%d\"", number);
    for (const char *at = drawing + strcspn(drawing, " "); *at; at++) {
        text_append_char(svg, *at);
        bool starts_name = at - drawing >= 4 &&
                           (strncmp(at - 4, " id=\"", 5) == 0 || strncmp(at - 4, "url(#", 5) == 0);
        if (starts_name)
            text_format(svg, "art%d", number);
    }
}

static void write_use(Text *svg, int drawing, int x, int y, int width, int height) {
    text_format(svg, "<use xlink:href=\"#art%d\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>",
                drawing, x, y, width, height);
}

// The colors are those of web/ui/styles/tokens.css.
static void write_wood(Text *svg, const char *name, const char *color, bool across) {
    int width = across ? 800 : 300;
    text_format(svg,
                "<pattern id=\"%s\" width=\"%d\" height=\"300\" patternUnits=\"userSpaceOnUse\">"
                "<rect width=\"%d\" height=\"300\" fill=\"%s\"/>",
                name, width, width, color);
    write_use(svg, PIECE_KINDS + across, 0, 0, width, 300);
    text_append(svg, "</pattern>\n");
}

static void write_cell(Text *svg, Cell cell, bool numbers) {
    int x = 100 * cell.column;
    int y = 100 * cell.row;
    text_format(svg,
                "<g data-square=\"%d\"><rect x=\"%d\" y=\"%d\" width=\"100\" height=\"100\" "
                "fill=\"url(#%s)\"/>",
                cell.number, x, y, cell.marked ? "last" : "dark");
    if (cell.piece != NO_PIECE)
        write_use(svg, cell.piece, x, y, 100, 100);
    if (numbers)
        text_format(svg,
                    "<rect x=\"%d\" y=\"%d\" width=\"25\" height=\"21\" fill=\"#52361f\"/>"
                    "<text x=\"%d.5\" y=\"%d\" fill=\"#fff6e3\">%d</text>",
                    x, y, x + 12, y + 17, cell.label);
    text_append(svg, "</g>\n");
}

void diagram_write_svg(Text *svg, const Diagram *diagram, const char *const art[DIAGRAM_DRAWINGS]) {
    text_append(svg, "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                     "xmlns:xlink=\"http://www.w3.org/1999/xlink\" viewBox=\"-16 -16 832 832\" "
                     "width=\"600\" height=\"600\" font-family=\"sans-serif\" font-size=\"17\" "
                     "text-anchor=\"middle\">\n<defs>\n");
    for (int number = 0; number < DIAGRAM_DRAWINGS; number++)
        write_drawing(svg, number, art[number]);
    write_wood(svg, "light", "#eed7ab", true);
    write_wood(svg, "dark", "#a9764a", false);
    write_wood(svg, "last", "#cda24e", false);
    text_append(svg, "</defs>\n"
                     "<rect x=\"-16\" y=\"-16\" width=\"832\" height=\"832\" fill=\"#4d301c\"/>\n"
                     "<rect width=\"800\" height=\"800\" fill=\"url(#light)\"/>\n");
    for (int index = 0; index < SQUARE_COUNT; index++)
        write_cell(svg, get_cell(diagram, index), diagram->numbers);
    const char *cursor = diagram->drawings ? diagram->drawings : "";
    Rules rules = (Rules)diagram->position.rules;
    for (Outline outline; read_next_outline(&cursor, rules, diagram->bottom, &outline);)
        text_format(svg, "<path d=\"%s\" fill=\"%s\" fill-rule=\"evenodd\"/>\n", outline.path,
                    outline.color);
    text_append(svg, "</svg>\n");
}

// The sheet, as scripts/pictures draws it: the empty board; below it a row of squares, empty and
// then with each piece; the same row marked; and a row of the numbers.
int diagram_tiles(const Diagram *diagram, Tile tiles[DIAGRAM_MAX_TILES]) {
    enum { FRAME = 12, SQUARE = 72, LABEL_WIDTH = 18, LABEL_HEIGHT = 15 };
    int count = 0;
    tiles[count++] = (Tile){.width = DIAGRAM_PIXELS, .height = DIAGRAM_PIXELS};
    for (int index = 0; index < SQUARE_COUNT; index++) {
        Cell cell = get_cell(diagram, index);
        int x = FRAME + SQUARE * cell.column;
        int y = FRAME + SQUARE * cell.row;
        int squares_y = DIAGRAM_PIXELS + SQUARE * cell.marked;
        int labels_y = DIAGRAM_PIXELS + 2 * SQUARE;
        if (cell.piece != NO_PIECE || cell.marked)
            tiles[count++] = (Tile){SQUARE * (cell.piece + 1), squares_y, SQUARE, SQUARE, x, y};
        if (diagram->numbers)
            tiles[count++] =
                (Tile){LABEL_WIDTH * (cell.label - 1), labels_y, LABEL_WIDTH, LABEL_HEIGHT, x, y};
    }
    return count;
}

int diagram_frame_ms(const Game *game, int plies) {
    // A capture takes longer to follow, and the end should be seen before the GIF starts again.
    if (plies == game->plies)
        return 4000;
    return 900 + (plies ? 300 * count_squares(move_victims(game->moves[plies - 1])) : 600);
}
