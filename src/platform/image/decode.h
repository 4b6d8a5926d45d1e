// PNG and JPEG files to pixels.
#pragma once

#include "base/bytes.h"
#include "base/message.h"
#include "teaching/scan/raster.h"

enum { IMAGE_MAX_FILE_MEGABYTES = 50, IMAGE_MAX_MEGAPIXELS = 110 };

// Transparency is composited on white, and a JPEG is turned upright by its EXIF orientation. A JPEG
// may come back downscaled, to no less than `min_side` pixels on its longer side. The caller frees
// the pixels.
bool image_decode(Bytes file, int min_side, Raster *raster, Message *error);
