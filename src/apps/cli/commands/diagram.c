#include "apps/command/command.h"
#include "platform/i18n/catalog.h"
#include "platform/image/image.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int run_diagram(const Arguments *arguments) {
    const char *format = flag_text(arguments, "format");
    Image image = {
        .game = &arguments->game,
        .bottom = strcmp(flag_text(arguments, "side"), side_name(RED)) == 0 ? RED : BLACK,
        .numbers = flag_on(arguments, "numbers"),
        .numbering = arguments->numbering,
    };
    image_format_named(format, &image.format);
    if (image.format != IMAGE_SVG && isatty(STDOUT_FILENO))
        return command_misused(arguments, "a terminal cannot show it: add > board.%s", format);
    Text bytes = {0};
    Message error;
    int status = STATUS_OK;
    if (image_draw(&bytes, &image, &error))
        (void)fwrite(bytes.bytes, 1, bytes.length, stdout);
    else
        status = command_fail(arguments, "%s", english(&error).text);
    text_free(&bytes);
    return status;
}

const Command diagram_command = {
    .name = "diagram",
    .summary = "Draw a position as SVG or PNG, or a game as a GIF",
    .details = "The image goes to standard output. A GIF plays --moves; the others show the "
               "position after them, with the last one marked.",
    .example = "makhos diagram --format gif --moves \"11-15 22-18 15x22 25x18\" > game.gif",
    .flags = FLAGS({"format", "svg|png|gif", "the kind of file", "svg"},
                   {"side", "black|red", "the side at the bottom", "black"},
                   {"numbers", "on|off", "show the squares' numbers", "off"}),
    .takes = TAKES_RECORD,
    .run = run_diagram,
};
