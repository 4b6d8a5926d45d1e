// A command is a table: parsing, --help, the man page and shell completions all come from it.
// The file commands/NAME.c of a program defines `const Command NAME_command`.
#pragma once

#include "base/text.h"
#include "game/notation/numbering.h"
#include "game/rules/game.h"

enum { STATUS_OK, STATUS_FAILURE, STATUS_USAGE };

enum { MAX_FLAGS = 40 };

// A flag with no value is a switch. A value such as "on|off" lists the choices. A flag with a max
// takes a whole number. Any other takes text.
typedef struct {
    const char *name;     // without the dashes
    const char *value;    // its placeholder in the help
    const char *help;     // a lower-case phrase
    const char *fallback; // the default, as a user would type it
    int64_t min;
    int64_t max;
    bool decimal; // takes any finite number
    bool required;
    bool variable; // --public-url may also be set by MAKHOS_PUBLIC_URL
} Flag;

// For naming a flag that commands share. Versions of clang-format disagree on bare braces.
// clang-format off
#define FLAG(...) {__VA_ARGS__}
// clang-format on
#define FLAGS(...) ((const Flag[]){__VA_ARGS__, {0}})
#define JSON_FLAG FLAG(.name = "json", .help = "print JSON")
// Implied by TAKES_POSITION and TAKES_RECORD. Sets `Arguments.numbering`.
#define NUMBERING_FLAG                                                                             \
    FLAG("numbering", "pdn|tca",                                                                   \
         "square numbers under Thai rules: PDN's or the Thai association's; a FEN keeps PDN's",    \
         "pdn")

typedef enum {
    TAKES_NOTHING,
    TAKES_RULES,    // --rules
    TAKES_POSITION, // --rules, --fen, --moves and --numbering
    TAKES_RECORD,   // the same, but the moves may go on past a draw
} Takes;

typedef struct Arguments Arguments;
typedef struct Command Command;

struct Command {
    const char *name;
    const char *summary;  // one line, with a capital and no full stop
    const char *details;  // optional sentences, which the help wraps
    const char *example;  // a whole command line
    const char *operands; // such as "DEPTH", "FROM TO", "[FILE]" or "FILE..."
    const Flag *flags;    // FLAGS({...}, {...})
    Takes takes;
    int (*run)(const Arguments *arguments); // returns a STATUS
    const Command *const *subcommands;      // instead of run; ends with NULL
};

#define SUBCOMMANDS(...) ((const Command *const[]){__VA_ARGS__, NULL})

// All of it is checked before the command runs.
struct Arguments {
    const Command *command;
    const char *path; // "makhos endgames probe"
    char **operands;
    int operand_count;
    Rules rules;
    Numbering numbering;
    Game game; // with TAKES_POSITION
    const Flag *flags[MAX_FLAGS + 1];
    const char *given[MAX_FLAGS];
};

// Whether the flag was set, on the command line or by its variable.
bool flag_given(const Arguments *arguments, const char *name);

// Whether a switch was given, or an "on|off" flag is on.
bool flag_on(const Arguments *arguments, const char *name);

// With no value and no fallback these give NULL or 0.
const char *flag_text(const Arguments *arguments, const char *name);
int64_t flag_number(const Arguments *arguments, const char *name);
double flag_decimal(const Arguments *arguments, const char *name);

// For operands. False unless the whole text is a number from min to max.
bool parse_number(const char *text, int64_t min, int64_t max, int64_t *number);

// Each writes "makhos NAME: message" to standard error, and returns the status to exit with.
__attribute__((format(printf, 2, 3))) int command_fail(const Arguments *arguments,
                                                       const char *format, ...);
__attribute__((format(printf, 2, 3))) int command_misused(const Arguments *arguments,
                                                          const char *format, ...);

// Prints the text and a newline, and frees it. Returns a STATUS.
int command_print(const Arguments *arguments, Text *text);

// command_print with each move in `text` converted to `arguments->numbering`.
int command_print_moves(const Arguments *arguments, Text *text);

// Runs a program, given as a command whose subcommands are its commands.
int command_main(const Command *program, int count, char **argv);
