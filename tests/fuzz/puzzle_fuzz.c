// The input is a bank's index, a form feed, then what every other file of the bank holds.
#include "teaching/puzzle/bank.h"
#include "teaching/puzzle/difficulty.h"
#include "teaching/puzzle/theme.h"

#include <stdlib.h>
#include <string.h>

static Bytes read_file(void *context, Rules rules, const char *path) {
    (void)rules;
    const Bytes *files = context;
    return files[strcmp(path, BANK_INDEX_NAME) != 0];
}

static void require_round_trip(Rules rules, const Puzzle *puzzle) {
    RowText written = record_write("key", puzzle);
    RowReader reader = {written.text, strlen(written.text)};
    TsvRow row;
    Puzzle again;
    if (!rows_next(&reader, &row) || record_read(rules, &row, &again) ||
        strcmp(record_write("key", &again).text, written.text) != 0 ||
        themes_detect(&again) >= theme_bit(THEME_COUNT) ||
        puzzle_difficulty(&again) < MIN_DIFFICULTY ||
        puzzle_role(&again, again.plies - 1) > ROLE_BLOCK) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *feed = size ? memchr(data, '\f', size) : NULL;
    if (!feed) {
        return 0;
    }
    size_t index_size = (size_t)(feed - data);
    Bytes files[] = {{data, index_size}, {feed + 1, size - index_size - 1}};
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        Bank bank;
        PuzzleDay day;
        BankError error;
        if (bank_open(rules, (BankFiles){files, read_file}, &bank, &error) &&
            bank_day(&bank, date_from_parts(2026, 12, 1), &day, &error)) {
            for (int tier = 0; tier < TIER_COUNT; tier++) {
                require_round_trip(rules, &day.puzzles[tier]);
            }
        }
    }
    return 0;
}
