#include "engine/endgame/verdict_table.h"

#include <stdlib.h>
#include <string.h>

bool run_code_assign(const uint8_t bits[RUN_SYMBOLS], uint16_t codes[RUN_SYMBOLS]) {
    int next = 0;
    int assigned = 0;
    for (int length = 1; length <= MAX_CODE_BITS; length++) {
        for (int symbol = 0; symbol < RUN_SYMBOLS; symbol++) {
            if (bits[symbol] == length) {
                codes[symbol] = (uint16_t)next;
                next += 1 << (MAX_CODE_BITS - length);
                assigned++;
            }
        }
    }
    return assigned == RUN_SYMBOLS && next <= 1 << MAX_CODE_BITS;
}

typedef struct {
    uint8_t bits; // the code's and the extra ones
    uint8_t next_context;
    uint8_t bracket;
    uint8_t extra_bits;
} Decoded;

struct RunDecoder {
    Decoded by_prefix[RUN_CONTEXTS][1 << MAX_CODE_BITS];
    uint32_t shortest[LENGTH_BRACKETS];
};

static bool fill_decoder(RunDecoder *decoder, const RunCode *code) {
    for (int context = 0; context < RUN_CONTEXTS; context++) {
        uint16_t codes[RUN_SYMBOLS];
        if (!run_code_assign(code->bits[context], codes)) {
            return false;
        }
        for (int symbol = 0; symbol < RUN_SYMBOLS; symbol++) {
            int bits = code->bits[context][symbol];
            int extra = bracket_extra_bits(symbol / 2);
            Decoded decoded = {(uint8_t)(bits + extra), (uint8_t)context_after(context, symbol),
                               (uint8_t)(symbol / 2), (uint8_t)extra};
            for (int rest = 0; rest < 1 << (MAX_CODE_BITS - bits); rest++) {
                decoder->by_prefix[context][codes[symbol] + rest] = decoded;
            }
        }
    }
    for (int bracket = 0; bracket < LENGTH_BRACKETS; bracket++) {
        decoder->shortest[bracket] = bracket_shortest(bracket);
    }
    return true;
}

size_t verdict_table_head(const Grid *grid) {
    return sizeof(RunCode) + grid_group_pairs(grid) + sizeof(uint32_t) * stretch_count(grid);
}

const char *verdict_table_open(VerdictTable *table, const Section *section) {
    const Grid *grid = &section->grid;
    size_t head_size = verdict_table_head(grid);
    const uint8_t *payload = source_get_range(&section->source, section->payload_offset, head_size);
    size_t prefix = sizeof(RunCode) + grid_group_pairs(grid);
    if (grid->kings_only || !payload || section->payload_size < head_size) {
        return TABLE_DAMAGED;
    }
    *table = (VerdictTable){*grid,
                            calloc(1, sizeof(RunDecoder)),
                            payload + sizeof(RunCode),
                            payload + prefix,
                            section->payload_offset + prefix,
                            section->source};
    if (!table->decoder) {
        return TABLE_NO_MEMORY;
    }
    if (!are_parts_valid((Bytes){table->stretches, section->payload_size - prefix},
                         stretch_count(grid)) ||
        !fill_decoder(table->decoder, (const RunCode *)payload)) {
        verdict_table_close(table);
        return TABLE_DAMAGED;
    }
    return NULL;
}

void verdict_table_close(VerdictTable *table) {
    free(table->decoder);
    *table = (VerdictTable){0};
}

static uint64_t read_bits(const uint8_t *page, unsigned bit) {
    uint64_t word = 0;
    for (size_t i = 0; i < sizeof word; i++) {
        word = word << 8 | page[bit / 8 + i];
    }
    return word << bit % 8;
}

// `page` is padded with a word of zeros.
static Verdict find_in_page(const RunDecoder *decoder, const uint8_t *page, uint32_t cell) {
    Verdict first = (Verdict)(page[0] >> (8 - PAGE_VERDICT_BITS));
    if (first == VERDICT_UNKNOWN) {
        return VERDICT_UNKNOWN;
    }
    int context = page_context(first);
    for (unsigned bit = PAGE_VERDICT_BITS; bit < 8 * PAGE_BYTES;) {
        // The window has at least 57 bits, and a run takes at most 24.
        uint64_t window = read_bits(page, bit);
        for (unsigned last = bit + 32; bit <= last;) {
            Decoded run = decoder->by_prefix[context][window >> (64 - MAX_CODE_BITS)];
            if (!run.bits) {
                return VERDICT_UNKNOWN;
            }
            uint32_t extra = (uint32_t)(window >> (64 - run.bits)) & ((1U << run.extra_bits) - 1);
            uint32_t length = decoder->shortest[run.bracket] + extra;
            if (cell < length) {
                return context_verdict(context);
            }
            cell -= length;
            context = run.next_context;
            window <<= run.bits;
            bit += run.bits;
        }
    }
    return VERDICT_UNKNOWN;
}

// Returns the first cell of a page in the stretch at `offset`.
static inline uint32_t read_page_start(const TableSource *source, size_t offset, size_t page) {
    uint8_t bytes[PAGE_START_BYTES] = {0};
    if (page) {
        source_read(source, offset + PAGE_START_BYTES * (page - 1), sizeof bytes, bytes);
    }
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

Verdict verdict_table_find(const VerdictTable *table, Placement mover, Placement waiter) {
    const Grid *grid = &table->grid;
    uint64_t column = placement_index(grid_rows_move(grid) ? waiter : mover);
    uint64_t at = column * grid_rows(grid) + placement_index(grid_rows_move(grid) ? mover : waiter);
    const TableSource *source = &table->source;
    PartRange stretch =
        get_part_range(table->stretches, stretch_count(grid), (uint32_t)(at >> STRETCH_BITS));
    size_t offset = table->stretches_offset + stretch.offset;
    if (!stretch.size || !source_has_range(source, offset, stretch.size)) {
        return VERDICT_UNKNOWN;
    }
    uint32_t cell = (uint32_t)(at % STRETCH_CELLS);
    size_t later_pages = (stretch.size - 1) / (PAGE_START_BYTES + PAGE_BYTES);
    size_t page = 0;
    for (size_t count = later_pages + 1; count > 1; count -= count / 2) {
        page += read_page_start(source, offset, page + count / 2) <= cell ? count / 2 : 0;
    }
    size_t page_offset = PAGE_START_BYTES * later_pages + PAGE_BYTES * page;
    size_t rest = stretch.size - page_offset;
    uint8_t bytes[PAGE_BYTES + sizeof(uint64_t)] = {0};
    source_read(source, offset + page_offset, rest < PAGE_BYTES ? rest : PAGE_BYTES, bytes);
    return find_in_page(table->decoder, bytes, cell - read_page_start(source, offset, page));
}

int verdict_table_longest(const VerdictTable *table, Placement mover, Placement waiter) {
    return table
        ->longest[get_group(mover) * group_count(table->grid.waiter_pieces) + get_group(waiter)];
}
