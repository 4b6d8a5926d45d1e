// A distance table in use. Each band is decoded when it is first probed, and then kept.
#pragma once

#include "base/bytes.h"
#include "base/text.h"
#include "engine/endgame/placement.h"
#include "engine/endgame/table_file.h"
#include "engine/endgame/value.h"

#include <stdatomic.h>

typedef struct {
    Grid grid;
    const uint8_t *payload;
    uint32_t columns; // 0 for no table
    int band_shift;
    _Atomic(Value *) *bands;
} DistanceTable;

// Returns NULL, or an error message.
const char *distance_table_open(DistanceTable *table, const Section *section);
void distance_table_close(DistanceTable *table);

// Returns NULL if memory runs out.
const Value *distance_table_decode(const DistanceTable *table, uint32_t band);

// Returns NULL if the table does not have it.
static inline const Value *distance_table_find(const DistanceTable *table, Placement row_side,
                                               Placement column_side) {
    if (!table->columns) {
        return NULL;
    }
    if (table->grid.kings_only) {
        if (row_side.pieces != row_side.kings || column_side.pieces != column_side.kings) {
            return NULL;
        }
        int symmetry = placement_lowest_symmetry(row_side);
        row_side = placement_transform(row_side, symmetry);
        column_side = placement_transform(column_side, symmetry);
    }
    uint32_t row = placement_index(row_side);
    uint32_t column = placement_index(column_side);
    uint32_t band = row >> table->band_shift;
    const Value *values = atomic_load_explicit(&table->bands[band], memory_order_acquire);
    values = values ? values : distance_table_decode(table, band);
    uint32_t index = (row - (band << table->band_shift)) * table->columns + column;
    return values ? &values[index] : NULL;
}

// Compression for a distance table, a band of rows at a time.

// A band has 1 << shift rows, and takes about a millisecond to decode.
int band_shift(const Grid *grid);
uint32_t band_count(const Grid *grid);
uint32_t band_rows(const Grid *grid, uint32_t band);

// A band's values run row by row. Both return false when memory runs out.
bool band_encode(const Grid *grid, uint32_t band, Value *values, Text *output);
bool band_decode(const Grid *grid, uint32_t band, Bytes input, Value *values);
