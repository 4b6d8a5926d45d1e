// Searches the whole bank for second solutions, and stores them as accepted alternatives.
#include "apps/lab/puzzles/generator.h"
#include "platform/os/clock.h"

// The journal has one row for each searched puzzle, with the alternatives that were found.
static const char *read_journal(Journal *journal, Rules rules, PuzzleList *searched,
                                PositionMap *indexes) {
    for (TsvRow row; rows_next(&journal->rows, &row);) {
        Puzzle puzzle;
        const char *error = record_read(rules, &row, &puzzle);
        if (error) {
            return error;
        }
        list_add(searched, &puzzle);
        map_set(indexes, &puzzle.start, searched->count);
    }
    return journal_cut(journal, journal->rows.text);
}

static const char *search_bank(WholeBank *bank, Journal *journal) {
    PuzzleList searched = {0};
    PositionMap indexes = {0};
    const char *error = read_journal(journal, bank->rules, &searched, &indexes);
    Prover prover = prover_create(bank->rules, PROOF_HASH_BYTES);
    Progress progress = progress_start("puzzles", (uint64_t)whole_bank_size(bank));
    for (int index = 0; !error && index < whole_bank_size(bank); index++) {
        PuzzleLabel label;
        Puzzle *puzzle = whole_bank_puzzle(bank, index, &label);
        int number = map_get(&indexes, &puzzle->start);
        if (themes_are_one_move(puzzle->themes)) {
            continue;
        }
        if (number > 0 && number <= searched.count) {
            *puzzle = searched.items[number - 1];
        } else {
            error = puzzle_find_alternatives(&prover, puzzle)
                        ? journal_append(journal, record_write(label.text, puzzle).text)
                        : "a puzzle has more alternatives than a row can store";
        }
        if (puzzle->alternative_count > 0) {
            fputs(record_write(label.text, puzzle).text, stdout);
        }
        progress_update(&progress, (uint64_t)index + 1);
    }
    progress_finish(&progress);
    prover_destroy(&prover);
    map_free(&indexes);
    list_free(&searched);
    return error;
}

static int update_bank(const Arguments *arguments, WholeBank *bank) {
    const char *path = arguments->operands[0];
    char title[32];
    snprintf(title, sizeof title, "alternatives\t%s", rule_set(bank->rules)->name);
    Journal journal;
    const char *error = journal_open(&journal, path, title);
    error = error ? error : search_bank(bank, &journal);
    journal_close(&journal);
    if (error) {
        return command_fail(arguments, "cannot use %s: %s", path, error);
    }
    BankError bank_error;
    return bank_directory_write(flag_text(arguments, "data"), bank, &bank_error)
               ? STATUS_OK
               : command_fail(arguments, "%s", bank_error.message);
}

static int run(const Arguments *arguments) {
    return run_with_bank(arguments, update_bank);
}

const Command puzzles_alternatives_command = {
    .name = "alternatives",
    .summary = "Find second solutions, and store them so that they are accepted",
    .details = "Prints each puzzle that has any. FILE records the puzzles already searched, so a "
               "second run resumes where the first stopped.",
    .example = "makhos-lab puzzles alternatives --rules thai searched.tsv",
    .operands = "FILE",
    .flags = FLAGS(DATA_FLAG),
    .takes = TAKES_RULES,
    .run = run,
};
