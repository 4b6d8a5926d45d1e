#include "apps/lab/puzzles/puzzles.h"
#include "platform/assets/assets.h"
#include "platform/os/files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char text[PATH_MAX];
} Path;

typedef struct {
    const char *directory;
    Text contents;
} DirectoryReader;

static Path make_path(const char *directory, Rules rules, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s/%s", directory, rule_set(rules)->name, name);
    return path;
}

bool bank_directory_exists(const char *directory, Rules rules) {
    return access(make_path(directory, rules, BANK_INDEX_NAME).text, F_OK) == 0;
}

static Bytes read_file(void *context, Rules rules, const char *name) {
    DirectoryReader *reader = context;
    text_clear(&reader->contents);
    if (!file_read(make_path(reader->directory, rules, name).text, &reader->contents)) {
        return (Bytes){0};
    }
    return (Bytes){text_string(&reader->contents), reader->contents.length};
}

static bool read_days(const Bank *index, WholeBank *bank, BankError *error) {
    for (int offset = 0; offset < index->days; offset++) {
        PuzzleDay day;
        if (!bank_day(index, index->first + offset, &day, error)) {
            return false;
        }
        for (int tier = 0; tier < TIER_COUNT; tier++) {
            list_add(&bank->puzzles[POOL_DAILY][tier], &day.puzzles[tier]);
        }
    }
    return true;
}

static bool read_practice(const Bank *index, Theme theme, Tier tier, PuzzleList *list,
                          BankError *error) {
    int count = index->practice[theme][tier];
    Puzzle *puzzles = require_allocation(calloc((size_t)count + 1, sizeof *puzzles));
    bool read = bank_practice(index, theme, tier, puzzles, error);
    for (int number = 0; read && number < count; number++) {
        list_add(list, &puzzles[number]);
    }
    free(puzzles);
    return read;
}

bool bank_directory_read(const char *directory, Rules rules, WholeBank *bank, BankError *error) {
    DirectoryReader reader = {.directory = directory};
    Bank index;
    bool read = bank_open(rules, (BankFiles){&reader, read_file}, &index, error);
    *bank = (WholeBank){.rules = rules, .first = index.first, .cycle = index.cycle};
    read = read && read_days(&index, bank, error);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        for (int theme = 0; read && theme < THEME_COUNT; theme++) {
            read = read_practice(&index, (Theme)theme, (Tier)tier,
                                 &bank->puzzles[POOL_PRACTICE][tier], error);
        }
    }
    text_free(&reader.contents);
    return read;
}

typedef struct {
    const char *directory;
    const WholeBank *bank;
    Text index;
    Text rows;
    BankError *error;
} DirectoryWriter;

// Writes the rows under the version line, and empties them.
static bool write_file(DirectoryWriter *writer, const char *name, Text *rows) {
    Text contents = {0};
    text_format(&contents, "%s\n%s", RECORD_VERSION_LINE, text_string(rows));
    require_allocation(contents.failed || rows->failed ? NULL : contents.bytes);
    Rules rules = writer->bank->rules;
    bool written = directory_create(make_path(writer->directory, rules, "puzzles").text) &&
                   file_write_atomic(make_path(writer->directory, rules, name).text, contents.bytes,
                                     contents.length);
    if (!written) {
        snprintf(writer->error->message, sizeof writer->error->message, "cannot write %s/%s: %s",
                 rule_set(rules)->name, name, strerror(errno));
    }
    text_free(&contents);
    text_clear(rows);
    return written;
}

static bool write_days(DirectoryWriter *writer) {
    const WholeBank *bank = writer->bank;
    int days = whole_bank_days(bank);
    text_format(&writer->index, "days\t%s\t%d\t%d\n", date_write(bank->first).text, days,
                bank->cycle);
    for (int offset = 0; offset < days; offset++) {
        Date date = bank->first + offset;
        for (int tier = 0; tier < TIER_COUNT; tier++) {
            const Puzzle *puzzle = &bank->puzzles[POOL_DAILY][tier].items[offset];
            text_append(&writer->rows, record_write(date_write(date).text, puzzle).text);
        }
        BankFileName month = bank_month_name(date);
        bool ends = offset + 1 == days || strcmp(month.text, bank_month_name(date + 1).text) != 0;
        if (ends && !write_file(writer, month.text, &writer->rows)) {
            return false;
        }
    }
    return true;
}

static bool write_practice(DirectoryWriter *writer, Theme theme, Tier tier) {
    const PuzzleList *list = &writer->bank->puzzles[POOL_PRACTICE][tier];
    int count = 0;
    for (int index = 0; index < list->count; index++) {
        if (main_theme(list->items[index].themes) == theme) {
            char key[16];
            snprintf(key, sizeof key, "%d", ++count);
            text_append(&writer->rows, record_write(key, &list->items[index]).text);
        }
    }
    if (count == 0) {
        return true;
    }
    text_format(&writer->index, "practice\t%s\t%s\t%d\n", theme_name(theme), tier_name(tier),
                count);
    return write_file(writer, bank_practice_name(theme, tier).text, &writer->rows);
}

// The index comes last, so that an interrupted write leaves the bank as it was.
bool bank_directory_write(const char *directory, const WholeBank *bank, BankError *error) {
    DirectoryWriter writer = {.directory = directory, .bank = bank, .error = error};
    bool written = write_days(&writer);
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        for (int tier = 0; written && tier < TIER_COUNT; tier++) {
            written = write_practice(&writer, (Theme)theme, (Tier)tier);
        }
    }
    written = written && write_file(&writer, BANK_INDEX_NAME, &writer.index);
    text_free(&writer.index);
    text_free(&writer.rows);
    return written;
}

void whole_bank_free(WholeBank *bank) {
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        list_free(&bank->puzzles[POOL_DAILY][tier]);
        list_free(&bank->puzzles[POOL_PRACTICE][tier]);
    }
}

int whole_bank_size(const WholeBank *bank) {
    int size = 0;
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        size += bank->puzzles[POOL_DAILY][tier].count + bank->puzzles[POOL_PRACTICE][tier].count;
    }
    return size;
}

Puzzle *whole_bank_puzzle(const WholeBank *bank, int index, PuzzleLabel *label) {
    int list_index = 0;
    while (index >= bank->puzzles[list_index / TIER_COUNT][list_index % TIER_COUNT].count) {
        index -= bank->puzzles[list_index / TIER_COUNT][list_index % TIER_COUNT].count;
        list_index++;
    }
    Puzzle *puzzle = &bank->puzzles[list_index / TIER_COUNT][list_index % TIER_COUNT].items[index];
    if (label) {
        DateText date = date_write(bank->first + index);
        bool daily = list_index / TIER_COUNT == POOL_DAILY;
        snprintf(label->text, sizeof label->text, "%s-%s",
                 daily ? date.text : theme_name(main_theme(puzzle->themes)),
                 tier_name(puzzle->tier));
    }
    return puzzle;
}

int count_theme(const PuzzleList *list, Theme theme) {
    int count = 0;
    for (int index = 0; index < list->count; index++) {
        count += (list->items[index].themes & theme_bit(theme)) != 0;
    }
    return count;
}

Prover prover_create(Rules rules, size_t hash_bytes) {
    Prover prover = {.engine = require_allocation(engine_create(hash_bytes)),
                     .engine_data = *embedded_engine_data(rules)};
    prover.engine_data.book = NULL;
    return prover;
}

void prover_destroy(Prover *prover) {
    engine_destroy(prover->engine);
}

int run_with_bank(const Arguments *arguments, int (*use)(const Arguments *, WholeBank *)) {
    WholeBank bank;
    BankError error;
    int status = bank_directory_read(flag_text(arguments, "data"), arguments->rules, &bank, &error)
                     ? use(arguments, &bank)
                     : command_fail(arguments, "%s", error.message);
    whole_bank_free(&bank);
    return status;
}
