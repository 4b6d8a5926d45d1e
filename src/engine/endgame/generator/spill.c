#include "engine/endgame/generator/spill.h"

#include <stdlib.h>

static bool transpose(Matrix *matrix, size_t columns) {
    Matrix turned = matrix_create(columns, matrix->rows);
    if (!turned.bits) {
        return false;
    }
    matrix_drain_transposed(matrix, &turned);
    free(matrix->bits);
    *matrix = turned;
    return true;
}

bool spill_block(Solution *solution, const Grid *grid, Block *block) {
    size_t number = (size_t)(block - solution->blocks[grid->mover_pieces][grid->waiter_pieces]);
    size_t mover_group = number / (size_t)group_count(grid->waiter_pieces);
    size_t movers = solution->placement_indexes[grid->mover_pieces]->groups[mover_group].size;
    if (!grid_rows_move(grid) &&
        !(transpose(&block->wins, movers) && transpose(&block->losses, movers))) {
        return false;
    }
    size_t count = block->wins.rows * block->wins.words;
    size_t size = 2 * count * sizeof(Word);
    Word *pairs = malloc(size);
    for (size_t word = 0; pairs && word < count; word++) {
        pairs[2 * word] = block->wins.bits[word];
        pairs[2 * word + 1] = block->losses.bits[word];
    }
    block->spilled_at = (solution->spilled_bytes += size) - size;
    const Spill *spill = &solution->spill;
    bool written = pairs && spill->write(spill->context, block->spilled_at, pairs, size);
    free(pairs);
    free(block->wins.bits);
    free(block->losses.bits);
    block->wins.bits = block->losses.bits = NULL;
    return written;
}

bool spill_read_column(const Solution *solution, const Grid *grid, Address across, Column *column) {
    const PlacementIndex *placements = solution->placement_indexes[grid_row_pieces(grid)];
    if (!column->words) {
        column->words = malloc(2 * sizeof(Word) * (count_words(grid_rows(grid)) + MAX_GROUPS));
    }
    Word *next = column->words;
    for (int group = 0; next && group < placements->group_count; group++) {
        const Block *block = solution_block(
            solution, grid->mover_pieces, grid_rows_move(grid) ? group : across.group,
            grid->waiter_pieces, grid_rows_move(grid) ? across.group : group);
        size_t size = 2 * sizeof(Word) * block->wins.words;
        const Spill *spill = &solution->spill;
        if (!spill->read(spill->context, block->spilled_at + across.member * size, next, size)) {
            return false;
        }
        column->groups[group] = next;
        next += size / sizeof(Word);
    }
    return next != NULL;
}
