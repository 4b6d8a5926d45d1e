#include "engine/endgame/distance_table.h"

#include "engine/endgame/bit_coder.h"
#include "game/rules/movegen.h"

#include <stdlib.h>
#include <string.h>

const char *distance_table_open(DistanceTable *table, const Section *section) {
    const Grid *grid = &section->grid;
    const uint8_t *payload =
        source_get_range(&section->source, section->payload_offset, section->payload_size);
    if (!payload || !are_parts_valid((Bytes){payload, section->payload_size}, band_count(grid))) {
        return TABLE_DAMAGED;
    }
    _Atomic(Value *) *bands = calloc(band_count(grid), sizeof *bands);
    if (!bands) {
        return TABLE_NO_MEMORY;
    }
    *table = (DistanceTable){*grid, payload, grid_columns(grid), band_shift(grid), bands};
    return NULL;
}

void distance_table_close(DistanceTable *table) {
    for (uint32_t band = 0; table->bands && band < band_count(&table->grid); band++) {
        free(table->bands[band]);
    }
    free((void *)table->bands);
    *table = (DistanceTable){0};
}

const Value *distance_table_decode(const DistanceTable *table, uint32_t band) {
    const Grid *grid = &table->grid;
    Value *values = malloc((size_t)band_rows(grid, band) * table->columns);
    PartRange range = get_part_range(table->payload, band_count(grid), band);
    Bytes input = {table->payload + range.offset, range.size};
    if (!values || !band_decode(grid, band, input, values)) {
        free(values);
        return NULL;
    }
    // Another thread may have been faster.
    Value *first = NULL;
    if (!atomic_compare_exchange_strong(&table->bands[band], &first, values)) {
        free(values);
        return first;
    }
    return values;
}

// Neighbors in a table mostly differ by one piece's square, and often have the same value. So a
// value is coded as "same as the left", else "same as above", else in full.

enum { BAND_VALUES = 1 << 16, VALUE_BITS = 8, NEAR_VALUES = 64, PATTERNS = 32 };

typedef struct {
    Probability as_left[NEAR_VALUES][PATTERNS];
    Probability as_above[NEAR_VALUES][PATTERNS];
    Probability digits[NEAR_VALUES][1 << VALUE_BITS];
} Model;

// Skipped positions are passed over, so a neighbor is the nearest one that was coded.
typedef struct {
    Value left;
    Value far_left;
    Value above;
    Value far_above;
    Value above_left;
} Neighbors;

typedef struct {
    Placement placement;
    Value above;
    Value far_above;
} Column;

typedef struct {
    Model model;
    Column columns[];
} Workspace;

int band_shift(const Grid *grid) {
    int shift = 0;
    while (grid_columns(grid) << (shift + 1) <= BAND_VALUES) {
        shift++;
    }
    return shift;
}

uint32_t band_count(const Grid *grid) {
    return ((grid_rows(grid) - 1) >> band_shift(grid)) + 1;
}

uint32_t band_rows(const Grid *grid, uint32_t band) {
    int shift = band_shift(grid);
    uint32_t rest = grid_rows(grid) - (band << shift);
    return rest >> shift ? 1U << shift : rest;
}

static Placement placement_on_board(int pieces, uint32_t index, bool moves) {
    Placement placement = placement_unrank(pieces, index);
    if (!placement.pieces) {
        return (Placement){ALL_SQUARES, 0}; // overlaps every other, so it is skipped
    }
    return moves ? placement : placement_turned(placement);
}

static Workspace *workspace_create(const Grid *grid) {
    Workspace *space = malloc(sizeof *space + grid_columns(grid) * sizeof(Column));
    if (!space) {
        return NULL;
    }
    Probability *probabilities = (Probability *)&space->model;
    for (size_t i = 0; i < sizeof space->model / sizeof *probabilities; i++) {
        probabilities[i] = HALF_PROBABILITY;
    }
    for (uint32_t column = 0; column < grid_columns(grid); column++) {
        space->columns[column] = (Column){
            placement_on_board(grid_column_pieces(grid), column, !grid_rows_move(grid)), 0, 0};
    }
    return space;
}

CODER_INLINE Value code_value(BitCoder *coder, Model *model, Neighbors near, int bits,
                              Value value) {
    int pattern = (near.left == near.above) | (near.left == near.above_left) << 1 |
                  (near.above == near.above_left) << 2 | (near.left == near.far_left) << 3 |
                  (near.above == near.far_above) << 4;
    if (code_adaptive_bit(coder, &model->as_left[near.left % NEAR_VALUES][pattern],
                          value == near.left)) {
        return near.left;
    }
    if (near.above != near.left &&
        code_adaptive_bit(coder, &model->as_above[near.above % NEAR_VALUES][pattern],
                          value == near.above)) {
        return near.above;
    }
    Probability *digits = model->digits[(near.left ? near.left : near.above) % NEAR_VALUES];
    unsigned node = 1;
    for (int bit = bits - 1; bit >= 0; bit--) {
        node = node << 1 | code_adaptive_bit(coder, &digits[node], value >> bit & 1);
    }
    return (Value)(node - (1U << bits));
}

CODER_INLINE void code_row(BitCoder *coder, const Grid *grid, Workspace *space, uint32_t row,
                           int bits, Value *values) {
    bool rows_move = grid_rows_move(grid);
    Placement across = placement_on_board(grid_row_pieces(grid), row, rows_move);
    if (grid->kings_only &&
        placement_lowest_symmetry(placement_unrank(grid_row_pieces(grid), row))) {
        memset(values, VALUE_LEFT_OUT, grid_columns(grid));
        return;
    }
    Neighbors near = {space->columns[0].above};
    for (uint32_t i = 0, count = grid_columns(grid); i < count; i++) {
        Column *column = &space->columns[i];
        Position position = rows_move ? position_between(grid->rules, across, column->placement)
                                      : position_between(grid->rules, column->placement, across);
        if ((across.pieces & column->placement.pieces) || capturing_pieces(&position, BLACK)) {
            values[i] = VALUE_LEFT_OUT;
            continue;
        }
        near.above_left = near.above;
        near.above = column->above;
        near.far_above = column->far_above;
        values[i] = code_value(coder, &space->model, near, bits, coder->output ? values[i] : 0);
        near.far_left = near.left;
        near.left = values[i];
        column->far_above = column->above;
        column->above = values[i];
    }
}

CODER_INLINE bool code_band(BitCoder *coder, const Grid *grid, uint32_t band, int bits,
                            Value *values) {
    Workspace *space = workspace_create(grid);
    if (!space) {
        return false;
    }
    int coded_bits = 1;
    while (coded_bits < VALUE_BITS && code_bit(coder, HALF_PROBABILITY, coded_bits < bits)) {
        coded_bits++;
    }
    uint32_t first = band << band_shift(grid);
    for (uint32_t row = 0, rows = band_rows(grid, band); row < rows; row++) {
        code_row(coder, grid, space, first + row, coded_bits,
                 values + (size_t)row * grid_columns(grid));
    }
    free(space);
    return true;
}

bool band_encode(const Grid *grid, uint32_t band, Value *values, Text *output) {
    unsigned all = 1;
    for (uint32_t i = 0, count = band_rows(grid, band) * grid_columns(grid); i < count; i++) {
        all |= values[i];
    }
    BitCoder coder = coder_writing(output);
    bool coded = code_band(&coder, grid, band, 32 - __builtin_clz(all), values);
    coder_finish(&coder);
    return coded && !output->failed;
}

bool band_decode(const Grid *grid, uint32_t band, Bytes input, Value *values) {
    BitCoder coder = coder_reading(input.data, input.size);
    return code_band(&coder, grid, band, 0, values);
}
