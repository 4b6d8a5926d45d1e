// Writes solved splits as a table file.
#pragma once

#include "base/text.h"
#include "engine/endgame/generator/solver.h"
#include "engine/endgame/table_file.h"

// Appends the whole file to an empty text. It is the same with any number of threads.
GeneratorStatus write_table_file(const Solution *solution, const Split *splits, int count,
                                 SectionKind kind, const ThreadPool *pool, Text *file);
