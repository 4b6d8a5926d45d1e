// The specification of each table file, and its generation.
#pragma once

#include "engine/endgame/generator/table_writer.h"

enum { MAX_TABLE_SPEC_SPLITS = 2 };

typedef struct {
    const char *name; // of the file
    SectionKind kind;
    int split_count;
    Split splits[MAX_TABLE_SPEC_SPLITS];
} TableSpec;

// In dependency order. Each list ends with a NULL name.
extern const TableSpec EMBEDDED_TABLE_SPECS[];
extern const TableSpec LARGE_TABLE_SPECS[];

// Three kings against two, with distances, for the lesson.
extern const TableSpec LESSON_TABLE_SPEC;

int table_spec_count_pieces(const TableSpec *table_spec);

// Returns NULL if the bytes are this spec's file and valid, else an error message.
const char *table_spec_check(const TableSpec *table_spec, Rules rules, Bytes bytes);

// What table_spec_generate will report as progress in all, for a spec of one split.
uint64_t table_spec_estimate_work(const TableSpec *table_spec, const Solution *solution);

// Solves what the file needs that the solution lacks, and appends the file to an empty text. Make
// the specs with distances first. After a failure the solution can only be freed.
GeneratorStatus table_spec_generate(const TableSpec *table_spec, Solution *solution,
                                    const ThreadPool *pool, Text *file);
