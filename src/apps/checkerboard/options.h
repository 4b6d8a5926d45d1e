// The engine's options. CheckerBoard sends an option only when the user changes it, so they are
// stored in checkerboard.ini in the data directory, one "NAME VALUE" a line.
#pragma once

#include <stdbool.h>

// CheckerBoard reads some replies into a buffer of only MAX_PATH bytes.
enum { TEXT_BYTES = 1024, PATH_BYTES = 256 };

typedef enum {
    OPTION_ALL_SCORES,
    OPTION_BOOK,
    OPTION_USE_TABLES,
    OPTION_HASH_MIB,
    OPTION_TABLE_PIECES,
    OPTION_THREADS,
    NUMBER_OPTION_COUNT,
} NumberOption;

enum { BEST_MOVES_ONLY = 3 }; // a value of OPTION_BOOK

int options_get_number(NumberOption option);

// Returns the value of "dbpath".
const char *options_get_table_directory(void);

// Writes the value of option `name` to `reply`. Returns false if there is no such option.
bool options_format(const char *name, char reply[TEXT_BYTES]);

// Sets and stores an option, and writes its value to `reply`. Returns false if there is no such
// option, or with an error message in `reply` if `value` is invalid.
bool options_set(const char *name, const char *value, char reply[TEXT_BYTES]);
