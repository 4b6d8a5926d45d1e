#include "platform/image/decode.h"

#include <libexif/exif-data.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

static bool set_unreadable(Message *error, const char *cause) {
    *error = MESSAGE("scan.errors.undecodable", WITH_TEXT("cause", cause));
    return false;
}

static bool check_size(int64_t width, int64_t height, Message *error) {
    if (width * height <= IMAGE_MAX_MEGAPIXELS * 1000000LL)
        return true;
    *error = MESSAGE("scan.errors.tooManyPixels", WITH_NUMBER("limit", IMAGE_MAX_MEGAPIXELS));
    return false;
}

static bool allocate_raster(Raster *raster, int width, int height, Message *error) {
    *raster = (Raster){malloc((size_t)width * (size_t)height * 4), width, height};
    if (!raster->pixels)
        *error = MESSAGE("scan.errors.noMemory");
    return raster->pixels;
}

static bool decode_png(Bytes file, Raster *raster, Message *error) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file.data, file.size))
        return set_unreadable(error, image.message);
    image.format = PNG_FORMAT_RGBA;
    bool ok = check_size(image.width, image.height, error) &&
              allocate_raster(raster, (int)image.width, (int)image.height, error) &&
              (png_image_finish_read(&image, NULL, raster->pixels, 0, NULL) ||
               set_unreadable(error, image.message));
    png_image_free(&image);
    for (size_t i = 0; ok && i < (size_t)raster->width * (size_t)raster->height; i++) {
        uint8_t *pixel = &raster->pixels[4 * i];
        for (int channel = 0; pixel[3] < 255 && channel < 3; channel++)
            pixel[channel] = (uint8_t)(255 - (255 - pixel[channel]) * pixel[3] / 255);
    }
    return ok;
}

// From 1 to 8, as EXIF defines it.
static int read_orientation(Bytes file) {
    ExifData *exif = exif_data_new_from_data(file.data, (unsigned)file.size);
    ExifEntry *entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    int orientation =
        entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif)) : 1;
    exif_data_unref(exif);
    return orientation;
}

static bool apply_orientation(Raster *raster, int orientation, Message *error) {
    if (orientation < 2 || orientation > 8)
        return true;
    Raster source = *raster;
    bool is_transposed = orientation > 4;
    bool flips_x = orientation % 4 == 2 || orientation % 4 == 3;
    bool flips_y = orientation % 4 == 3 || orientation % 4 == 0;
    bool ok = allocate_raster(raster, is_transposed ? source.height : source.width,
                              is_transposed ? source.width : source.height, error);
    for (int y = 0; ok && y < raster->height; y++) {
        for (int x = 0; x < raster->width; x++) {
            size_t column = (size_t)(flips_x ? raster->width - 1 - x : x);
            size_t row = (size_t)(flips_y ? raster->height - 1 - y : y);
            size_t index = is_transposed ? column * (size_t)source.width + row
                                         : row * (size_t)source.width + column;
            memcpy(&raster->pixels[4 * ((size_t)y * (size_t)raster->width + (size_t)x)],
                   &source.pixels[4 * index], 4);
        }
    }
    free(source.pixels);
    return ok;
}

static bool decode_jpeg(Bytes file, int min_side, Raster *raster, Message *error) {
    tjhandle decoder = tjInitDecompress();
    int width = 0;
    int height = 0;
    int subsampling;
    int color_space;
    bool ok = (tjDecompressHeader3(decoder, file.data, file.size, &width, &height, &subsampling,
                                   &color_space) == 0 ||
               set_unreadable(error, tjGetErrorStr2(decoder))) &&
              check_size(width, height, error);
    tjscalingfactor scale = {1, 1};
    while (scale.denom < 8 && (width > height ? width : height) / (2 * scale.denom) >= min_side)
        scale.denom *= 2;
    ok = ok && allocate_raster(raster, TJSCALED(width, scale), TJSCALED(height, scale), error) &&
         (tjDecompress2(decoder, file.data, file.size, raster->pixels, raster->width, 0,
                        raster->height, TJPF_RGBA, TJFLAG_LIMITSCANS) == 0 ||
          set_unreadable(error, tjGetErrorStr2(decoder)));
    tjDestroy(decoder);
    return ok && apply_orientation(raster, read_orientation(file), error);
}

bool image_decode(Bytes file, int min_side, Raster *raster, Message *error) {
    *raster = (Raster){0};
    bool ok = false;
    if (file.size > (size_t)IMAGE_MAX_FILE_MEGABYTES << 20)
        *error =
            MESSAGE("scan.errors.fileTooLarge", WITH_NUMBER("limit", IMAGE_MAX_FILE_MEGABYTES));
    else if (file.size >= 8 && png_sig_cmp(file.data, 0, 8) == 0)
        ok = decode_png(file, raster, error);
    else if (file.size >= 2 && memcmp(file.data, "\xff\xd8", 2) == 0)
        ok = decode_jpeg(file, min_side, raster, error);
    else
        *error = MESSAGE("scan.errors.notPngOrJpeg");
    if (!ok) {
        free(raster->pixels);
        raster->pixels = NULL;
    }
    return ok;
}
