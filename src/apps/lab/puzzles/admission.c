#include "apps/lab/puzzles/generator.h"

#include "apps/lab/puzzles/puzzles.h"
#include "game/notation/notation.h"

#include <string.h>

enum { REJECTED = -1 };

static void store_verdict(Admission *admission, const Puzzle *puzzle, bool proved) {
    if (proved) {
        list_add(&admission->proved, puzzle);
    }
    map_set(&admission->verdicts, &puzzle->start, proved ? admission->proved.count : REJECTED);
}

static const char *read_verdict(Admission *admission, Rules rules, const TsvRow *row) {
    Puzzle puzzle;
    NotationError error;
    if (row->count >= 2 && strcmp(row->fields[0], "rejected") == 0) {
        if (!fen_read(rules, row->fields[1], &puzzle.start, &error)) {
            return "a row has a bad FEN";
        }
        store_verdict(admission, &puzzle, false);
        return NULL;
    }
    const char *rejection = record_read(rules, row, &puzzle);
    if (!rejection) {
        store_verdict(admission, &puzzle, true);
    }
    return rejection;
}

void admission_open(Admission *admission, const char *path, Rules rules) {
    *admission = (Admission){.prover = prover_create(rules, PROOF_HASH_BYTES)};
    char title[32];
    snprintf(title, sizeof title, "proofs\t%s", rule_set(rules)->name);
    Journal *journal = &admission->journal;
    const char *rejection = journal_open(journal, path, title);
    for (TsvRow row; !rejection && rows_next(&journal->rows, &row);) {
        rejection = read_verdict(admission, rules, &row);
    }
    admission->error = rejection ? rejection : journal_cut(journal, journal->rows.text);
}

void admission_close(Admission *admission) {
    journal_close(&admission->journal);
    prover_destroy(&admission->prover);
    list_free(&admission->proved);
    map_free(&admission->verdicts);
}

static void prove_position(Admission *admission, const Position *start) {
    Puzzle puzzle;
    // The network may have changed since the mining, and most failures show at a tenth of the cost.
    Proof proof = puzzle_solve(&admission->prover, start, &PROOF_MINING, &puzzle);
    if (proof.verdict == PROOF_HOLDS) {
        proof = puzzle_solve(&admission->prover, start, &PROOF_ADMISSION, &puzzle);
    }
    bool proved = proof.verdict == PROOF_HOLDS && puzzle.themes != 0;
    RowText row;
    if (proved) {
        row = record_write("proved", &puzzle);
    } else {
        snprintf(row.text, sizeof row.text, "rejected\t%s\t%s\n", fen_write(start).text,
                 proof.verdict == PROOF_HOLDS ? "no theme" : proof_verdict_text(proof.verdict));
    }
    store_verdict(admission, &puzzle, proved);
    admission->error = journal_append(&admission->journal, row.text);
}

bool admit_puzzle(Admission *admission, Puzzle *puzzle) {
    if (map_get(&admission->verdicts, &puzzle->start) == 0) {
        prove_position(admission, &puzzle->start);
    }
    int verdict = map_get(&admission->verdicts, &puzzle->start);
    if (verdict != REJECTED) {
        *puzzle = admission->proved.items[verdict - 1];
    }
    return verdict != REJECTED;
}
