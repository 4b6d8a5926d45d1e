// Lays out an image of a position, for the page and the program alike. Both kinds of image are
// made of the board's own art, in web/ui/art/: an SVG holds its drawings, and a PNG or a frame of a
// GIF is copied together from tiles.png, so that nothing here needs to rasterize.
#pragma once

#include "base/text.h"
#include "game/notation/numbering.h"

typedef struct {
    Position position;
    Move last; // to mark, or NO_MOVE
    Side bottom;
    bool numbers;
    Numbering numbering;  // of the numbers shown
    const char *drawings; // for an SVG: a list for read_next_outline, or NULL
} Diagram;

// The game after that many moves.
Diagram diagram_of(const Game *game, int plies, Side bottom, bool numbers);

// A black man, a black king, a red man, a red king, the grain along, and the grain across.
enum { DIAGRAM_DRAWINGS = 6 };

// The SVG has no script, style or outside reference.
void diagram_write_svg(Text *svg, const Diagram *diagram, const char *const art[DIAGRAM_DRAWINGS]);

// A rectangle of tiles.png, and where it goes. In pixels from the top left.
typedef struct {
    int sheet_x;
    int sheet_y;
    int width;
    int height;
    int x;
    int y;
} Tile;

enum { DIAGRAM_PIXELS = 600, DIAGRAM_MAX_TILES = 1 + 2 * SQUARE_COUNT };

// Returns their number. They are to be copied in order, and the first covers the whole image.
int diagram_tiles(const Diagram *diagram, Tile tiles[DIAGRAM_MAX_TILES]);

// How long a GIF shows the position after that many of its moves.
int diagram_frame_ms(const Game *game, int plies);
