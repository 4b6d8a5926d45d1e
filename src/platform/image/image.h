// A position as SVG or PNG, or a game as a GIF. Safe from many threads.
#pragma once

#include "base/message.h"
#include "game/notation/numbering.h"

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_GIF } ImageFormat;

typedef struct {
    ImageFormat format;
    const Game *game; // a GIF plays it; the others show its last position and move
    Side bottom;
    bool numbers;
    bool wide; // a PNG of 1200 by 630, the shape that link previews do not crop
    Numbering numbering;
} Image;

// Of a GIF. It bounds the time that one image can take.
enum { IMAGE_MAX_PLIES = 400 };

// Appends the file's bytes.
bool image_draw(Text *bytes, const Image *image, Message *error);

// From "svg", "png" or "gif".
bool image_format_named(const char *name, ImageFormat *format);
const char *image_media_type(ImageFormat format);
