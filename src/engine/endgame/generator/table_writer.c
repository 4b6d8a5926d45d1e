#include "engine/endgame/generator/table_writer.h"

#include "base/bytes.h"
#include "engine/endgame/distance_table.h"
#include "engine/endgame/generator/packing.h"
#include "engine/endgame/verdict_table.h"

#include <stdlib.h>

static void append_u32(Text *text, size_t number) {
    for (int shift = 0; shift < 32; shift += 8) {
        text_append_char(text, (char)(number >> shift));
    }
}

static void append_section(SectionKind kind, const Packing *packing, Text *file) {
    const Grid *grid = &packing->grid;
    const uint8_t header[] = {(uint8_t)kind, (uint8_t)grid->mover_pieces,
                              (uint8_t)grid->waiter_pieces, grid->kings_only};
    size_t size = packing->prefix.length + sizeof(uint32_t) * packing->part_count;
    for (uint32_t i = 0; i < packing->part_count; i++) {
        size += packing->parts[i].length;
    }
    text_append_bytes(file, header, sizeof header);
    append_u32(file, size);
    text_append_bytes(file, text_string(&packing->prefix), packing->prefix.length);
    size_t end = 0;
    for (uint32_t i = 0; i < packing->part_count; i++) {
        end += packing->parts[i].length;
        append_u32(file, end);
    }
    for (uint32_t i = 0; i < packing->part_count; i++) {
        text_append_bytes(file, text_string(&packing->parts[i]), packing->parts[i].length);
    }
}

static GeneratorStatus write_section(const Solution *solution, Grid grid, SectionKind kind,
                                     const ThreadPool *pool, Text *file) {
    bool distances = kind == SECTION_DISTANCES;
    uint32_t count = distances ? band_count(&grid) : stretch_count(&grid);
    bool spilled = !solution->blocks[grid.mover_pieces][grid.waiter_pieces]->wins.bits;
    Packing packing = {solution, grid, count, calloc(count, sizeof(Text)), spilled};
    if (!packing.parts) {
        return GENERATOR_NO_MEMORY;
    }
    GeneratorStatus status =
        distances ? pack_distances(&packing, pool) : pack_verdicts(&packing, pool);
    append_section(kind, &packing, file);
    for (uint32_t i = 0; i < count; i++) {
        text_free(&packing.parts[i]);
    }
    free(packing.parts);
    text_free(&packing.prefix);
    return status;
}

GeneratorStatus write_table_file(const Solution *solution, const Split *splits, int count,
                                 SectionKind kind, const ThreadPool *pool, Text *file) {
    Grid grids[MAX_SECTIONS];
    uint8_t sections = 0;
    for (const Split *split = splits; split < splits + count; split++) {
        for (int side = 0; side < split_tables(*split); side++) {
            grids[sections++] = (Grid){solution->rules, split->pieces[side],
                                       split->pieces[1 - side], split->kings_only};
        }
    }
    const uint8_t header[] = {TABLE_FORMAT_VERSION, (uint8_t)solution->rules,
                              (uint8_t)rule_set(solution->rules)->no_progress_plies, sections};
    text_append(file, TABLE_MAGIC);
    text_append_bytes(file, header, sizeof header);
    GeneratorStatus status = GENERATOR_DONE;
    for (int i = 0; i < sections && status == GENERATOR_DONE; i++) {
        status = write_section(solution, grids[i], kind, pool, file);
    }
    append_u32(file, crc32_of(text_string(file), file->length));
    return file->failed ? GENERATOR_NO_MEMORY : status;
}
