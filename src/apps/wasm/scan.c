// Positions from images: see web/pages/scan/scan.ts.
#include "teaching/scan/scan.h"

#include "apps/wasm/call.h"

#include <stdlib.h>

static void write_result(JsonWriter *json, const ScanResult *result) {
    scan_write_json(json, result);
    json_write_string(json, "bottom", side_name(result->bottom));
    json_write_bool(json, "mirrored", result->is_mirrored);
    json_open_array(json, "corners");
    for (int i = 0; i < 8; i++)
        json_write_number(
            json, NULL,
            (int64_t)(0.5F + (i % 2 ? result->corners[i / 2].y : result->corners[i / 2].x)));
    json_close_array(json);
}

// rules, model, RGBA pixels, width, and eight coordinates with spaces between, or "" to find them
WASM_EXPORT(scan_image) {
    ScanOptions options = {0};
    if (!call_rules(call, &options.rules))
        return false;
    Argument model = call_take(call);
    Argument pixels = call_take(call);
    int64_t width = call_number(call);
    char *coordinates = (char *)call_text(call);
    Point corners[4];
    options.model = (Bytes){model.bytes, model.size};
    options.corners = *coordinates ? corners : NULL;
    for (int i = 0; i < 4; i++) {
        corners[i].x = (float)strtol(coordinates, &coordinates, 10);
        corners[i].y = (float)strtol(coordinates, &coordinates, 10);
    }
    Raster raster = {(uint8_t *)pixels.bytes, (int)width,
                     width > 0 ? (int)((int64_t)pixels.size / 4 / width) : 0};
    ScanResult result;
    Message error;
    json_open_object(&call->reply, NULL);
    if (scan_image(&raster, &options, &result, &error))
        write_result(&call->reply, &result);
    else
        message_write_json(&call->reply, "error", &error);
    json_close_object(&call->reply);
    free(model.bytes);
    free(pixels.bytes);
    return true;
}
