// How a command and its flags are described, for errors, --help and the manuals.
#pragma once

#include "apps/command/command.h"

#include <string.h>

typedef struct {
    char text[128];
} FlagText;

// The command's own flags, then those of its position, then NULL.
void command_list_flags(const Command *command, const Flag *flags[MAX_FLAGS + 1]);

static inline bool flag_has_choices(const Flag *flag) {
    return flag->value && strchr(flag->value, '|');
}

// "--rules american|thai".
FlagText flag_get_synopsis(const Flag *flag);

// "MAKHOS_PUBLIC_URL".
FlagText flag_get_variable(const Flag *flag);

// Appends the help with the range, default and variable.
void flag_describe(const Flag *flag, Text *text);

// Appends what follows the command's name: "[FLAGS] DEPTH".
void command_append_synopsis(const Command *command, Text *text);

// Appends the text of --help. The path is the words that name the command.
void command_append_help(const Command *command, const char *path, Text *text);
