#include "platform/image/image.h"

#include "platform/assets/embedded.h"
#include "teaching/diagram/diagram.h"

#include <cgif.h>
#include <png.h>
#include <stdlib.h>

extern const EmbeddedFile ART_FILES[];

enum { WIDE_WIDTH = 1200, WIDE_HEIGHT = 630 };

// A byte a pixel. Every image has the palette of the sheet that it is copied from, so no color is
// ever blended or matched.
typedef struct {
    png_image shape;
    uint8_t palette[3 * 256];
    uint8_t *pixels;
} Bitmap;

static bool read_sheet(Bitmap *sheet) {
    Bytes file = embedded_bytes(&ART_FILES[DIAGRAM_DRAWINGS]);
    *sheet = (Bitmap){.shape.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&sheet->shape, file.data, file.size))
        return false;
    sheet->shape.format = PNG_FORMAT_RGB_COLORMAP;
    sheet->pixels = malloc((size_t)sheet->shape.width * sheet->shape.height);
    // This frees the reader even if it is given no buffer.
    return png_image_finish_read(&sheet->shape, NULL, sheet->pixels, 0, sheet->palette);
}

static uint8_t *pixel_at(const Bitmap *bitmap, int x, int y) {
    return bitmap->pixels + (size_t)y * bitmap->shape.width + x;
}

// Draws the board in the middle of the canvas.
static void paint(Bitmap *canvas, const Bitmap *sheet, const Image *image, int plies) {
    Diagram diagram = diagram_of(image->game, plies, image->bottom, image->numbers);
    diagram.numbering = image->numbering;
    Tile tiles[DIAGRAM_MAX_TILES];
    int count = diagram_tiles(&diagram, tiles);
    int left = ((int)canvas->shape.width - DIAGRAM_PIXELS) / 2;
    int top = ((int)canvas->shape.height - DIAGRAM_PIXELS) / 2;
    for (const Tile *tile = tiles; tile < tiles + count; tile++)
        for (int row = 0; row < tile->height; row++)
            memcpy(pixel_at(canvas, left + tile->x, top + tile->y + row),
                   pixel_at(sheet, tile->sheet_x, tile->sheet_y + row), (size_t)tile->width);
}

static bool write_png(Text *bytes, Bitmap *canvas) {
    size_t size = PNG_IMAGE_PNG_SIZE_MAX(canvas->shape);
    void *file = malloc(size);
    bool written = file && png_image_write_to_memory(&canvas->shape, file, &size, 0, canvas->pixels,
                                                     0, canvas->palette);
    if (written)
        text_append_bytes(bytes, file, size);
    free(file);
    return written;
}

static int append_gif_bytes(void *text, const uint8_t *bytes, size_t size) {
    text_append_bytes(text, bytes, size);
    return 0;
}

static bool write_gif(Text *bytes, Bitmap *canvas, const Bitmap *sheet, const Image *image) {
    CGIF *gif = cgif_newgif(&(CGIF_Config){
        .pGlobalPalette = canvas->palette,
        .numGlobalPaletteEntries = (uint16_t)canvas->shape.colormap_entries,
        .attrFlags = CGIF_ATTR_IS_ANIMATED,
        .width = DIAGRAM_PIXELS,
        .height = DIAGRAM_PIXELS,
        .pWriteFn = append_gif_bytes,
        .pContext = bytes,
    });
    // cgif_close reports a frame's failure.
    for (int plies = 0; gif && plies <= image->game->plies; plies++) {
        paint(canvas, sheet, image, plies);
        cgif_addframe(
            gif, &(CGIF_FrameConfig){
                     .pImageData = canvas->pixels,
                     .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                     .delay = (uint16_t)(diagram_frame_ms(image->game, plies) / 10),
                 });
    }
    return gif && cgif_close(gif) == CGIF_OK;
}

static bool draw_from_sheet(Text *bytes, const Bitmap *sheet, const Image *image) {
    bool wide = image->wide && image->format == IMAGE_PNG;
    Bitmap canvas = *sheet;
    canvas.shape.width = wide ? WIDE_WIDTH : DIAGRAM_PIXELS;
    canvas.shape.height = wide ? WIDE_HEIGHT : DIAGRAM_PIXELS;
    size_t size = (size_t)canvas.shape.width * canvas.shape.height;
    canvas.pixels = malloc(size);
    if (!canvas.pixels)
        return false;
    // The sheet's last pixel has the page's color.
    memset(canvas.pixels, pixel_at(sheet, 0, (int)sheet->shape.height)[-1], size);
    paint(&canvas, sheet, image, image->game->plies);
    bool drawn = image->format == IMAGE_PNG ? write_png(bytes, &canvas)
                                            : write_gif(bytes, &canvas, sheet, image);
    free(canvas.pixels);
    return drawn;
}

static void draw_svg(Text *bytes, const Image *image) {
    const char *drawings[DIAGRAM_DRAWINGS];
    for (int index = 0; index < DIAGRAM_DRAWINGS; index++)
        drawings[index] = ART_FILES[index].start;
    Diagram diagram = diagram_of(image->game, image->game->plies, image->bottom, image->numbers);
    diagram.numbering = image->numbering;
    diagram_write_svg(bytes, &diagram, drawings);
}

bool image_draw(Text *bytes, const Image *image, Message *error) {
    if (image->format == IMAGE_GIF && image->game->plies > IMAGE_MAX_PLIES) {
        *error = MESSAGE("pictures.tooLong", WITH_NUMBER("most", IMAGE_MAX_PLIES),
                         WITH_NUMBER("plies", image->game->plies));
        return false;
    }
    if (image->format == IMAGE_SVG) {
        draw_svg(bytes, image);
    } else {
        Bitmap sheet;
        bytes->failed |= !read_sheet(&sheet) || !draw_from_sheet(bytes, &sheet, image);
        free(sheet.pixels);
    }
    if (bytes->failed)
        *error = MESSAGE("errors.noMemory");
    return !bytes->failed;
}

static const char *const FORMATS[][2] = {
    [IMAGE_SVG] = {"svg", "image/svg+xml"},
    [IMAGE_PNG] = {"png", "image/png"},
    [IMAGE_GIF] = {"gif", "image/gif"},
};

bool image_format_named(const char *name, ImageFormat *format) {
    for (*format = IMAGE_SVG; *format <= IMAGE_GIF; (*format)++)
        if (strcmp(name, FORMATS[*format][0]) == 0)
            return true;
    return false;
}

const char *image_media_type(ImageFormat format) {
    return FORMATS[format][1];
}
