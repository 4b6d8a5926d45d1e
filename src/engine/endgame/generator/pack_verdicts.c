// Packs a table of verdicts: finds the runs of each stretch, then codes them in pages.
#include "engine/endgame/generator/packing.h"
#include "engine/endgame/generator/spill.h"
#include "engine/endgame/verdict_table.h"
#include "game/rules/movegen.h"

#include <stdlib.h>
#include <string.h>

// Cells that are never probed may join either neighbor, so a run's end has some freedom.
typedef struct {
    Verdict verdict;
    uint32_t earliest_end;
    uint32_t latest_end;
} Run;

typedef struct {
    uint32_t count; // at least 1
    Run runs[STRETCH_CELLS];
} Runs;

typedef struct {
    const Packing *packing;
    const PlacementIndex *placements; // of the rows
    uint32_t rows;
    uint32_t column;
    Placement across; // the column's, turned
    Column spilled;
} Line;

static bool is_probed(const Line *line, uint32_t row) {
    const Grid *grid = &line->packing->grid;
    Address address = line->placements->addresses[row];
    if (!line->across.pieces || (row && !address.group && !address.member)) {
        return false;
    }
    Placement own = line->placements->groups[address.group].members[address.member];
    Position position = position_between(grid->rules, own, line->across);
    return !(own.pieces & line->across.pieces) &&
           !capturing_pieces(&position, grid_rows_move(grid) ? BLACK : RED);
}

static inline Verdict get_verdict(const Line *line, uint32_t row) {
    if (line->packing->spilled) {
        return column_verdict(&line->spilled, line->placements->addresses[row]);
    }
    Cell cell = packing_cell(line->packing, row, line->column);
    return block_verdict(cell.block, cell.mover, cell.waiter);
}

// Rows from first to end are the stretch's cells from the offset on. Telling whether a cell is
// probed takes longer than reading it, so it is asked only where a run may end.
static void extend_runs(const Line *line, uint32_t first, uint32_t end, uint32_t offset,
                        Runs *runs) {
    Run *run = &runs->runs[runs->count - 1];
    uint32_t unseen = first;
    for (uint32_t row = first; row <= end; row++) {
        Verdict verdict = VERDICT_UNKNOWN;
        if (row < end) {
            verdict = get_verdict(line, row);
            if (verdict == run->verdict || !is_probed(line, row)) {
                continue;
            }
        }
        uint32_t gap = row;
        while (gap > unseen && !is_probed(line, gap - 1)) {
            gap--;
        }
        run->earliest_end = gap > unseen ? offset + gap - first : run->earliest_end;
        run->latest_end = offset + row - first;
        if (row < end) {
            run += run->verdict != VERDICT_UNKNOWN;
            *run = (Run){verdict, offset + row - first + 1};
            unseen = row + 1;
        }
    }
    runs->count = (uint32_t)(run - runs->runs) + 1;
}

static bool find_runs(const Packing *packing, uint32_t stretch, Runs *runs) {
    const Grid *grid = &packing->grid;
    Line line = {packing, packing->solution->placement_indexes[grid_row_pieces(grid)],
                 grid_rows(grid)};
    const Address *columns =
        packing->solution->placement_indexes[grid_column_pieces(grid)]->addresses;
    uint64_t start = (uint64_t)stretch << STRETCH_BITS;
    uint64_t rest = grid_cells(grid) - start;
    uint32_t cells = rest < STRETCH_CELLS ? (uint32_t)rest : STRETCH_CELLS;
    bool read = true;
    runs->count = 1;
    runs->runs[0] = (Run){VERDICT_UNKNOWN, 1, 1};
    for (uint32_t offset = 0; offset < cells;) {
        line.column = (uint32_t)((start + offset) / line.rows);
        line.across = placement_turned(placement_unrank(grid_column_pieces(grid), line.column));
        read = !packing->spilled ||
               spill_read_column(packing->solution, grid, columns[line.column], &line.spilled);
        if (!read) {
            break;
        }
        uint32_t first = (uint32_t)((start + offset) % line.rows);
        uint32_t count = line.rows - first < cells - offset ? line.rows - first : cells - offset;
        extend_runs(&line, first, first + count, offset, runs);
        offset += count;
    }
    if (runs->runs[0].verdict == VERDICT_UNKNOWN) {
        runs->runs[0].verdict = VERDICT_DRAW;
    }
    free(line.spilled.words);
    return read;
}

enum {
    TRAINING_ROUNDS = 3,
    TRAINING_STRETCHES = 400,
    ENDS_TRIED = 12,
    MAX_PAGES = STRETCH_CELLS / 16, // a page has room for 21 of the longest codes
};

typedef struct {
    Packing *packing;
    RunCode code;
    uint16_t codes[RUN_CONTEXTS][RUN_SYMBOLS];
    uint32_t counts[RUN_CONTEXTS][RUN_SYMBOLS];
} Packer;

typedef struct {
    Runs runs;
    uint8_t starts[MAX_PAGES * PAGE_START_BYTES];
    uint8_t pages[MAX_PAGES * PAGE_BYTES];
    size_t page_count;
    size_t bit;
} Workspace;

static int get_run_symbol(const Runs *runs, uint32_t index, uint32_t length) {
    const Run *run = &runs->runs[index];
    return run_symbol(run->verdict, length, run[index + 1 < runs->count].verdict);
}

static int symbol_bits(const RunCode *code, int context, int symbol) {
    return code->bits[context][symbol] + bracket_extra_bits(symbol / 2);
}

// The end that makes this run and the next one cheapest.
static uint32_t choose_end(const RunCode *code, const Runs *runs, uint32_t index, uint32_t start,
                           int context) {
    const Run *run = &runs->runs[index];
    uint32_t best = run->latest_end;
    if (run->earliest_end == best || index + 1 == runs->count) {
        return run->earliest_end;
    }
    int min_bits = INT32_MAX;
    for (uint32_t back = 0; back < ENDS_TRIED && run->latest_end - back >= run->earliest_end;
         back++) {
        uint32_t end = back + 1 < ENDS_TRIED ? run->latest_end - back : run->earliest_end;
        int symbol = get_run_symbol(runs, index, end - start);
        int next = context_after(context, symbol);
        int early =
            symbol_bits(code, next, get_run_symbol(runs, index + 1, run[1].earliest_end - end));
        int late =
            symbol_bits(code, next, get_run_symbol(runs, index + 1, run[1].latest_end - end));
        int bits = symbol_bits(code, context, symbol) + (early < late ? early : late);
        if (bits < min_bits) {
            min_bits = bits;
            best = end;
        }
    }
    return best;
}

static void count_symbols(Packer *packer, const Runs *runs) {
    int context = page_context(runs->runs[0].verdict);
    for (uint32_t index = 0, start = 0; index < runs->count; index++) {
        uint32_t end = choose_end(&packer->code, runs, index, start, context);
        int symbol = get_run_symbol(runs, index, end - start);
        packer->counts[context][symbol]++;
        context = context_after(context, symbol);
        start = end;
    }
}

// Builds a length-limited prefix code. Every symbol starts at MAX_CODE_BITS; the symbol with the
// best saving for its code space is shortened until no code space is left.
static void fit_code(const uint32_t counts[RUN_SYMBOLS], uint8_t bits[RUN_SYMBOLS]) {
    memset(bits, MAX_CODE_BITS, RUN_SYMBOLS);
    for (int available = (1 << MAX_CODE_BITS) - RUN_SYMBOLS;;) {
        int best = -1;
        uint64_t max = 0;
        for (int symbol = 0; symbol < RUN_SYMBOLS; symbol++) {
            uint64_t saving = ((uint64_t)counts[symbol] + 1) << bits[symbol];
            if (saving > max && 1 << (MAX_CODE_BITS - bits[symbol]) <= available) {
                max = saving;
                best = symbol;
            }
        }
        if (best < 0) {
            return;
        }
        available -= 1 << (MAX_CODE_BITS - bits[best]--);
    }
}

// The best run ends depend on the code and the code on the ends, so this iterates.
static bool train_code(Packer *packer) {
    Runs *runs = malloc(sizeof *runs);
    bool found = runs != NULL;
    uint32_t stretches = packer->packing->part_count;
    for (int round = 0; found && round < TRAINING_ROUNDS; round++) {
        memset(packer->counts, 0, sizeof packer->counts);
        for (uint32_t at = 0; found && at < stretches; at += stretches / TRAINING_STRETCHES + 1) {
            found = find_runs(packer->packing, at, runs);
            count_symbols(packer, runs);
        }
        for (int context = 0; context < RUN_CONTEXTS; context++) {
            fit_code(packer->counts[context], packer->code.bits[context]);
            run_code_assign(packer->code.bits[context], packer->codes[context]);
        }
    }
    free(runs);
    return found;
}

static void put_bits(Workspace *space, uint32_t value, int count) {
    for (; count > 0; count--, space->bit++) {
        space->pages[space->bit / 8] |=
            (uint8_t)((value >> (count - 1) & 1) << (7 - space->bit % 8));
    }
}

static void open_page(Workspace *space, uint32_t start, Verdict verdict) {
    if (space->page_count) {
        uint8_t *entry = &space->starts[(space->page_count - 1) * PAGE_START_BYTES];
        entry[0] = (uint8_t)start;
        entry[1] = (uint8_t)(start >> 8);
    }
    memset(&space->pages[space->page_count * PAGE_BYTES], 0, PAGE_BYTES);
    space->bit = space->page_count++ * PAGE_BYTES * 8;
    put_bits(space, verdict, PAGE_VERDICT_BITS);
}

static void write_pages(const Packer *packer, Workspace *space) {
    const Runs *runs = &space->runs;
    int context = 0;
    space->page_count = 0;
    space->bit = 0;
    for (uint32_t index = 0, start = 0; index < runs->count; index++) {
        uint32_t length = choose_end(&packer->code, runs, index, start, context) - start;
        int symbol = get_run_symbol(runs, index, length);
        if (space->bit + (size_t)symbol_bits(&packer->code, context, symbol) >
            space->page_count * PAGE_BYTES * 8) {
            open_page(space, start, runs->runs[index].verdict);
            context = page_context(runs->runs[index].verdict);
        }
        int bits = packer->code.bits[context][symbol];
        put_bits(space, packer->codes[context][symbol] >> (MAX_CODE_BITS - bits), bits);
        put_bits(space, length - bracket_shortest(symbol / 2), bracket_extra_bits(symbol / 2));
        context = context_after(context, symbol);
        start += length;
    }
}

static uint64_t pack_stretch(void *argument, size_t stretch) {
    const Packer *packer = argument;
    Workspace *space = malloc(sizeof *space);
    if (!space || !find_runs(packer->packing, (uint32_t)stretch, &space->runs)) {
        free(space);
        return 0;
    }
    write_pages(packer, space);
    Text *part = &packer->packing->parts[stretch];
    text_append_bytes(part, space->starts, (space->page_count - 1) * PAGE_START_BYTES);
    text_append_bytes(part, space->pages, (space->bit + 7) / 8);
    free(space);
    return part->failed ? 0 : estimate_packing_work(STRETCH_CELLS);
}

GeneratorStatus pack_verdicts(Packing *packing, const ThreadPool *pool) {
    Packer packer = {.packing = packing};
    if (!train_code(&packer)) {
        return GENERATOR_NO_MEMORY;
    }
    const Grid *grid = &packing->grid;
    const Block *blocks = packing->solution->blocks[grid->mover_pieces][grid->waiter_pieces];
    text_append_bytes(&packing->prefix, &packer.code, sizeof packer.code);
    for (size_t i = 0; i < grid_group_pairs(grid); i++) {
        text_append_char(&packing->prefix, (char)blocks[i].longest);
    }
    return packing->prefix.failed
               ? GENERATOR_NO_MEMORY
               : thread_pool_run(pool, packing->part_count, pack_stretch, &packer);
}
