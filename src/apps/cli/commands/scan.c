#include "teaching/scan/scan.h"

#include "apps/command/command.h"
#include "game/notation/notation.h"
#include "platform/assets/assets.h"
#include "platform/i18n/catalog.h"
#include "platform/image/decode.h"
#include "platform/os/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int print_result(const Arguments *arguments, const ScanResult *result) {
    Text text = {0};
    if (flag_on(arguments, "json")) {
        JsonWriter json = {.text = &text};
        json_open_object(&json, NULL);
        scan_write_json(&json, result);
        json_close_object(&json);
        return command_print(arguments, &text);
    }
    text_append(&text, fen_write(&result->position).text);
    text_append(&text, result->uncertain ? "\nUncertain squares:" : "");
    for (int number = 1; number <= SQUARE_COUNT; number++)
        if (result->uncertain & square_bit(square_from_number(arguments->rules, number)))
            text_format(&text, " %d", number);
    return command_print(arguments, &text);
}

static int run(const Arguments *arguments) {
    const char *path = arguments->operands[0];
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > IMAGE_MAX_FILE_MEGABYTES << 20) {
        Message error =
            MESSAGE("scan.errors.fileTooLarge", WITH_NUMBER("limit", IMAGE_MAX_FILE_MEGABYTES));
        return command_fail(arguments, "%s: %s", path, english(&error).text);
    }
    Text file = {0};
    if (!file_read(path, &file)) {
        int exit_status = command_fail(arguments, "cannot read %s: %s", path, strerror(errno));
        text_free(&file);
        return exit_status;
    }
    const char *bottom_name = flag_text(arguments, "bottom");
    Side bottom = bottom_name && strcmp(bottom_name, side_name(RED)) == 0 ? RED : BLACK;
    ScanOptions options = {arguments->rules, embedded_scan_model(), NULL,
                           bottom_name ? &bottom : NULL};
    Raster raster;
    ScanResult result;
    Message error;
    bool ok = image_decode((Bytes){file.bytes, file.length}, SCAN_WORKING_PIXELS * 2 / 3, &raster,
                           &error) &&
              scan_image(&raster, &options, &result, &error);
    free(raster.pixels);
    text_free(&file);
    return ok ? print_result(arguments, &result)
              : command_fail(arguments, "%s: %s", path, english(&error).text);
}

const Command scan_command = {
    .name = "scan",
    .summary = "Read a position from an image of a board",
    .details =
        "Takes a PNG or JPEG of up to 50 MB and 110 megapixels, and prints a FEN with Black to "
        "move. The darker pieces are Black's. If the pieces stand on the other color of "
        "square than usual, the board is read mirrored. With no board, the exit status is 1.",
    .example = "makhos scan --json --rules thai --bottom black problem.jpg",
    .operands = "IMAGE",
    .flags =
        FLAGS({"bottom", "black|red", "the side at the bottom; by default, inferred from the men"},
              JSON_FLAG),
    .takes = TAKES_RULES,
    .run = run,
};
