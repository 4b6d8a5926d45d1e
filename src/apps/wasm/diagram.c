// Pictures: see web/features/pictures/draw.ts.
#include "teaching/diagram/diagram.h"

#include "apps/wasm/call.h"
#include "teaching/diagram/drawing.h"

// game, the side at the bottom, the numbering to show or "", a list of drawings
static bool call_diagram(Call *call, Diagram *diagram) {
    const Game *game = call_game(call);
    Side bottom;
    if (!game || !call_side(call, &bottom))
        return false;
    *diagram = diagram_of(game, game->plies, bottom, false);
    diagram->numbers = numbering_from_name(call_text(call), &diagram->numbering);
    diagram->drawings = call_text(call);
    return true;
}

// diagram, art
WASM_EXPORT(diagram_svg) {
    Diagram diagram;
    if (!call_diagram(call, &diagram))
        return false;
    const char *art[DIAGRAM_DRAWINGS];
    for (int index = 0; index < DIAGRAM_DRAWINGS; index++)
        art[index] = call_text(call);
    Text svg = {0};
    diagram_write_svg(&svg, &diagram, art);
    json_write_string(&call->reply, NULL, text_string(&svg));
    call->reply.text->failed |= svg.failed;
    text_free(&svg);
    return true;
}

// diagram, the number of moves to show
WASM_EXPORT(diagram_frame) {
    Diagram whole;
    if (!call_diagram(call, &whole))
        return false;
    int64_t plies = call_number(call);
    if (plies < 0 || plies > call->game.plies)
        return call_fail(call, "the game has no such move");
    Diagram diagram = diagram_of(&call->game, (int)plies, whole.bottom, whole.numbers);
    diagram.numbering = whole.numbering;
    Tile tiles[DIAGRAM_MAX_TILES];
    int count = diagram_tiles(&diagram, tiles);
    JsonWriter *json = &call->reply;
    json_open_object(json, NULL);
    json_write_number(json, "size", DIAGRAM_PIXELS);
    json_write_number(json, "ms", diagram_frame_ms(&call->game, (int)plies));
    json_open_array(json, "tiles");
    for (const Tile *tile = tiles; tile < tiles + count; tile++) {
        const int parts[] = {tile->sheet_x, tile->sheet_y, tile->width,
                             tile->height,  tile->x,       tile->y};
        json_open_array(json, NULL);
        for (size_t index = 0; index < sizeof parts / sizeof *parts; index++)
            json_write_number(json, NULL, parts[index]);
        json_close_array(json);
    }
    json_close_array(json);
    json_open_array(json, "outlines");
    Rules rules = (Rules)diagram.position.rules;
    for (Outline outline; read_next_outline(&whole.drawings, rules, whole.bottom, &outline);) {
        json_open_object(json, NULL);
        json_write_string(json, "color", outline.color);
        json_write_string(json, "path", outline.path);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
    return true;
}
