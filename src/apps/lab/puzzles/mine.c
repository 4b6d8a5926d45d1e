#include "apps/lab/puzzles/generator.h"
#include "apps/lab/puzzles/puzzles.h"
#include "platform/os/clock.h"

#include <inttypes.h>
#include <string.h>

enum { GAMES_PER_BATCH = 100, TITLE_BYTES = 64 };

typedef struct {
    Rules rules;
    uint64_t seed;
    bool hard;
    Journal journal;
    int games;
    int found;
} Mine;

static bool is_checkpoint(const TsvRow *row) {
    return row->count == 2 && strcmp(row->fields[0], "games") == 0;
}

const char *candidates_read(const char *path, Rules rules, PuzzleList *list) {
    char title[TITLE_BYTES];
    snprintf(title, sizeof title, "mined\t%s\t", rule_set(rules)->name);
    Journal journal;
    const char *error = journal_read(&journal, path, title);
    for (TsvRow row; !error && rows_next(&journal.rows, &row);) {
        Puzzle puzzle;
        if (is_checkpoint(&row)) {
            continue;
        }
        error = record_read(rules, &row, &puzzle);
        if (!error) {
            list_add(list, &puzzle);
        }
    }
    journal_close(&journal);
    return error;
}

// Goes back to the end of the last whole batch.
static const char *resume_journal(Mine *mine) {
    const char *batch_end = mine->journal.rows.text;
    int found = 0;
    for (TsvRow row; rows_next(&mine->journal.rows, &row);) {
        if (is_checkpoint(&row) && parse_field_number(row.fields[1], &mine->games)) {
            batch_end = mine->journal.rows.text;
            mine->found = found;
        } else {
            found++;
        }
    }
    return journal_cut(&mine->journal, batch_end);
}

static const char *mine_batch(Mine *mine, Prover *prover, int last_game) {
    Text rows = {0};
    for (int end = mine->games + GAMES_PER_BATCH; mine->games < end && mine->games < last_game;) {
        mine->games++;
        MinedPuzzles mined =
            mine_game(prover, mine->rules, mix64(mine->seed) + (uint64_t)mine->games, mine->hard);
        char key[16];
        snprintf(key, sizeof key, "%d", mine->games);
        for (int index = 0; index < mined.count; index++) {
            text_append(&rows, record_write(key, &mined.puzzles[index]).text);
        }
        mine->found += mined.count;
    }
    text_format(&rows, "games\t%d\n", mine->games);
    const char *error =
        journal_append(&mine->journal, require_allocation(rows.failed ? NULL : rows.bytes));
    text_free(&rows);
    return error;
}

static const char *mine_games(Mine *mine, int last_game) {
    Prover prover = prover_create(mine->rules, SMALL_HASH_BYTES);
    int first_game = mine->games < last_game ? mine->games : last_game;
    Progress progress = progress_start("games", (uint64_t)(last_game - first_game));
    const char *error = NULL;
    while (!error && mine->games < last_game) {
        error = mine_batch(mine, &prover, last_game);
        progress_update(&progress, (uint64_t)(mine->games - first_game));
    }
    progress_finish(&progress);
    prover_destroy(&prover);
    return error;
}

static int run(const Arguments *arguments) {
    const char *path = arguments->operands[0];
    Mine mine = {.rules = arguments->rules,
                 .seed = (uint64_t)flag_number(arguments, "seed"),
                 .hard = flag_on(arguments, "hard")};
    char title[TITLE_BYTES];
    snprintf(title, sizeof title, "mined\t%s\t%" PRIu64 "\t", rule_set(mine.rules)->name,
             mine.seed);
    const char *error = journal_open(&mine.journal, path, title);
    error = error ? error : resume_journal(&mine);
    error = error ? error : mine_games(&mine, (int)flag_number(arguments, "games"));
    journal_close(&mine.journal);
    if (error) {
        return command_fail(arguments, "cannot use %s: %s", path, error);
    }
    printf("%d puzzles from %d games\n", mine.found, mine.games);
    return STATUS_OK;
}

const Command puzzles_mine_command = {
    .name = "mine",
    .summary = "Find puzzles in games between the levels",
    .details = "The puzzles are added to FILE. Run it again to go on from where it stopped.",
    .example = "makhos-lab puzzles mine --games 100000 mined.tsv",
    .operands = "FILE",
    .flags =
        FLAGS({.name = "games",
               .value = "N",
               .help = "play until the file covers this many",
               .fallback = "100000",
               .min = 1,
               .max = 100000000},
              {.name = "hard", .help = "use stronger players, whose games have more hard ones"},
              SEED_FLAG),
    .takes = TAKES_RULES,
    .run = run,
};
