#include "apps/lab/puzzles/puzzles.h"
#include "game/notation/notation.h"
#include "platform/os/clock.h"
#include "teaching/puzzle/difficulty.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_error(const WholeBank *bank, int index, const char *message) {
    PuzzleLabel label;
    const Puzzle *puzzle = whole_bank_puzzle(bank, index, &label);
    printf("%s\t%s\t%s\n", label.text, fen_write(&puzzle->start).text, message);
    fflush(stdout);
}

static const char *find_label_error(const Puzzle *puzzle, const PositionMap *seen) {
    if (map_get(seen, &puzzle->start)) {
        return "the position is repeated";
    }
    if (!themes_are_one_move(puzzle->themes) && puzzle->themes != themes_detect(puzzle)) {
        return "its themes are not those of its solution";
    }
    if (puzzle->level < 1 || puzzle->tier != tier_of_difficulty(puzzle_difficulty(puzzle))) {
        return "its tier does not follow from its level and choices";
    }
    return NULL;
}

// These return the number of errors.
static int check_labels(const WholeBank *bank) {
    PositionMap seen = {0};
    int error_count = 0;
    for (int index = 0; index < whole_bank_size(bank); index++) {
        const Puzzle *puzzle = whole_bank_puzzle(bank, index, NULL);
        const char *message = find_label_error(puzzle, &seen);
        if (message) {
            print_error(bank, index, message);
            error_count++;
        }
        map_set(&seen, &puzzle->start, 1);
    }
    map_free(&seen);
    return error_count;
}

static int check_variety(const PuzzleList *list, const char *pool, Tier tier) {
    int error_count = 0;
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        int count = count_theme(list, (Theme)theme);
        if (2 * count > list->count) {
            printf("%s fills %d of the %d %s %s puzzles\n", theme_name((Theme)theme), count,
                   list->count, tier_name(tier), pool);
            error_count++;
        }
    }
    return error_count;
}

static void report_proof(const WholeBank *bank, int index, const Proof *proof) {
    char message[160];
    int length = snprintf(message, sizeof message, "%s at ply %d, where the solution scores %d",
                          proof_verdict_text(proof->verdict), proof->ply + 1, proof->score);
    if (proof->move != NO_MOVE) {
        snprintf(message + length, sizeof message - (size_t)length, " and %s scores %d",
                 move_write(bank->rules, proof->move).text, proof->rival_score);
    }
    print_error(bank, index, message);
}

static int check_proofs(const WholeBank *bank, Prover *prover, int count, uint64_t seed) {
    int *order = shuffle_indexes(whole_bank_size(bank), seed);
    Progress progress = progress_start("proofs", (uint64_t)count);
    int error_count = 0;
    for (int done = 0; done < count; done++) {
        const Puzzle *puzzle = whole_bank_puzzle(bank, order[done], NULL);
        if (themes_are_one_move(puzzle->themes)) {
            continue; // record_read has verified its goal
        }
        Proof proof = puzzle_check(prover, puzzle, &PROOF_CHECK);
        if (proof.verdict != PROOF_HOLDS) {
            // The search may be wrong.
            ProofStandard deeper = PROOF_CHECK;
            deeper.nodes *= 10;
            proof = puzzle_check(prover, puzzle, &deeper);
        }
        if (proof.verdict != PROOF_HOLDS) {
            report_proof(bank, order[done], &proof);
            error_count++;
        }
        progress_update(&progress, (uint64_t)done + 1);
    }
    progress_finish(&progress);
    free(order);
    return error_count;
}

static int check_bank(const Arguments *arguments, WholeBank *bank) {
    int error_count = check_labels(bank);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        error_count += check_variety(&bank->puzzles[POOL_DAILY][tier], "daily", (Tier)tier);
        error_count += check_variety(&bank->puzzles[POOL_PRACTICE][tier], "practice", (Tier)tier);
    }
    int size = whole_bank_size(bank);
    int count = flag_given(arguments, "sample") ? (int)flag_number(arguments, "sample") : size;
    count = count < size ? count : size;
    Prover prover = prover_create(bank->rules, PROOF_HASH_BYTES);
    error_count += check_proofs(bank, &prover, count, (uint64_t)flag_number(arguments, "seed"));
    printf("%d legal puzzles, %d days, %d searched with %" PRIu64 " nodes, %d faults\n", size,
           whole_bank_days(bank), count, prover.nodes, error_count);
    prover_destroy(&prover);
    return error_count == 0 ? STATUS_OK : STATUS_FAILURE;
}

static int run(const Arguments *arguments) {
    return run_with_bank(arguments, check_bank);
}

const Command puzzles_check_command = {
    .name = "check",
    .summary = "Check the bank, with ten times the mining search",
    .details = "Every puzzle must be legal, unrepeated and rightly labelled, and no theme may "
               "fill more than half of a tier. The search then looks for a second solution, a "
               "refutation or a better defence. Each error is printed on a line.",
    .example = "makhos-lab puzzles check --rules thai --sample 20",
    .flags =
        FLAGS({.name = "sample", .value = "N", .help = "search only this many", .max = INT32_MAX},
              DATA_FLAG, SEED_FLAG),
    .takes = TAKES_RULES,
    .run = run,
};
