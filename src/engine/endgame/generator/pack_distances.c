// Packs a table of distances, one band at a time.
#include "engine/endgame/distance_table.h"
#include "engine/endgame/generator/packing.h"

#include <stdlib.h>

static Value get_value(const Packing *packing, uint32_t row, uint32_t column) {
    Cell cell = packing_cell(packing, row, column);
    return cell.block->values[cell.mover.member * cell.block->wins.rows + cell.waiter.member];
}

static uint64_t pack_band(void *argument, size_t task) {
    const Packing *packing = argument;
    const Grid *grid = &packing->grid;
    uint32_t band = (uint32_t)task;
    uint32_t first = band << band_shift(grid);
    uint32_t columns = grid_columns(grid);
    uint32_t count = band_rows(grid, band) * columns;
    Value *values = malloc(count);
    for (uint32_t i = 0; values && i < count; i++) {
        values[i] = get_value(packing, first + i / columns, i % columns);
    }
    bool packed = values && band_encode(grid, band, values, &packing->parts[band]);
    free(values);
    return packed ? estimate_packing_work(count) : 0;
}

GeneratorStatus pack_distances(Packing *packing, const ThreadPool *pool) {
    return thread_pool_run(pool, packing->part_count, pack_band, packing);
}
