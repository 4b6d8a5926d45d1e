#include "engine/endgame/generator/table_specs.h"

#include "engine/endgame/generator/packing.h"

enum { MAX_SPLITS = MAX_SIDE_PIECES * MAX_SIDE_PIECES };

const TableSpec EMBEDDED_TABLE_SPECS[] = {
    {"endgames-3.bin", SECTION_DISTANCES, 2, {{{1, 1}}, {{2, 1}}}},
    {"endgames-4.bin", SECTION_DISTANCES, 2, {{{3, 1}}, {{2, 2}}}},
    {0},
};

const TableSpec LARGE_TABLE_SPECS[] = {
    {"3v2.bin", SECTION_VERDICTS, 1, {{{3, 2}}}},
    {"4v1.bin", SECTION_VERDICTS, 1, {{{4, 1}}}},
    {"3v3.bin", SECTION_VERDICTS, 1, {{{3, 3}}}},
    {"4v2.bin", SECTION_VERDICTS, 1, {{{4, 2}}}},
    {"5v1.bin", SECTION_VERDICTS, 1, {{{5, 1}}}},
    {"4v3.bin", SECTION_VERDICTS, 1, {{{4, 3}, .spilled = true}}},
    {"5v2.bin", SECTION_VERDICTS, 1, {{{5, 2}, .spilled = true}}},
    {0},
};

const TableSpec LESSON_TABLE_SPEC = {"endgames-3v2.bin", SECTION_DISTANCES, 1, {{{3, 2}, true}}};

static int split_pieces(Split split) {
    return split.pieces[0] + split.pieces[1];
}

int table_spec_count_pieces(const TableSpec *table_spec) {
    return split_pieces(table_spec->splits[table_spec->split_count - 1]);
}

const char *table_spec_check(const TableSpec *table_spec, Rules rules, Bytes bytes) {
    TableFile file;
    const char *error = table_file_read(rules, bytes, &file);
    if (error) {
        return error;
    }
    const Section *first = &file.sections[0];
    bool same = file.count > 0 && first->kind == table_spec->kind &&
                first->grid.mover_pieces == table_spec->splits[0].pieces[0] &&
                first->grid.waiter_pieces == table_spec->splits[0].pieces[1];
    return same ? NULL : "the file holds another table";
}

static int list_missing_splits(const Solution *solution, Split target, Split *missing) {
    int count = 0;
    // Captures lead to every split with no more pieces on either side.
    for (int larger = 1; larger <= target.pieces[0]; larger++) {
        for (int smaller = 1; smaller <= larger && smaller <= target.pieces[1]; smaller++) {
            if (!solution->blocks[larger][smaller]) {
                bool is_goal = larger == target.pieces[0] && smaller == target.pieces[1];
                missing[count++] = is_goal ? target : (Split){{larger, smaller}, target.kings_only};
            }
        }
    }
    return count;
}

uint64_t table_spec_estimate_work(const TableSpec *table_spec, const Solution *solution) {
    Split target = table_spec->splits[0];
    Split missing[MAX_SPLITS];
    uint64_t work = estimate_packing_work(
        (uint64_t)placement_count(target.pieces[0], target.kings_only) *
        placement_count(target.pieces[1], target.kings_only) * (uint64_t)split_tables(target));
    for (int i = list_missing_splits(solution, target, missing) - 1; i >= 0; i--) {
        work += estimate_split_work(missing[i]);
    }
    return work;
}

GeneratorStatus table_spec_generate(const TableSpec *table_spec, Solution *solution,
                                    const ThreadPool *pool, Text *file) {
    for (const Split *target = table_spec->splits;
         target < table_spec->splits + table_spec->split_count; target++) {
        Split missing[MAX_SPLITS];
        for (int i = 0, count = list_missing_splits(solution, *target, missing); i < count; i++) {
            GeneratorStatus status =
                solution_add(solution, missing[i], table_spec->kind == SECTION_DISTANCES, pool);
            if (status != GENERATOR_DONE) {
                return status;
            }
        }
    }
    return write_table_file(solution, table_spec->splits, table_spec->split_count, table_spec->kind,
                            pool, file);
}
