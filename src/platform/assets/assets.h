// The files of data/, inside the program. All of this is safe from many threads, and what it
// returns lasts as long as the program.
#pragma once

#include "base/bytes.h"
#include "base/text.h"
#include "engine/search/engine.h"

// data/RULES/NAME, aligned to 64 bytes and followed by a zero. The data is NULL if there is none.
Bytes embedded_file(Rules rules, const char *name);

// The names under data/RULES/ in order, such as "puzzles/easy.bin"; NULL past the last.
const char *embedded_name(Rules rules, int index);

// The network, book and tables, loaded on first use. A part that is missing is NULL.
const EngineData *embedded_engine_data(Rules rules);

// The same, with the tables in get_table_directory. An invalid file is reported on standard error
// and skipped.
const EngineData *installed_engine_data(Rules rules);

// Those table files, up to an entry with NULL data. With `rescans`, first loads the files that have
// appeared since the last scan.
const Bytes *installed_table_files(Rules rules, bool rescans);

// Appends DATA_DIRECTORY/endgames/RULES. Returns false if there is no data directory.
bool get_table_directory(Rules rules, Text *path);

// Returns the embedded tables plus those in `directory`, or NULL if memory runs out.
typedef struct TableSet TableSet;
TableSet *table_set_load(Rules rules, const char *directory);
const Tables *table_set_get_tables(const TableSet *set);
void table_set_destroy(TableSet *set);

// data/scan.bin, the classifier of teaching/scan.
Bytes embedded_scan_model(void);

// The site, as web/build.mjs packs it. The data is NULL in a build without the site.

// site.json, followed by a zero: the routes, and each file's offset among the bodies.
Bytes embedded_site_manifest(void);

// site.bin.
Bytes embedded_site_bodies(void);
