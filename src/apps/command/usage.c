#include "apps/command/usage.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const Flag POSITION_FLAGS[] = {
    {"rules", "american|thai", "the rule set", "american"},
    {"fen", "FEN", "start from this position, such as B:W21,22,K30:B1,K10"},
    {"moves", "MOVES", "play these moves first, such as \"11-15 22-18\""},
    NUMBERING_FLAG,
};

void command_list_flags(const Command *command, const Flag *flags[MAX_FLAGS + 1]) {
    static const int POSITION_FLAG_COUNTS[] = {
        [TAKES_RULES] = 1, [TAKES_POSITION] = 4, [TAKES_RECORD] = 4};
    int shared = POSITION_FLAG_COUNTS[command->takes];
    int count = 0;
    for (const Flag *flag = command->flags; flag && flag->name; flag++) {
        if (count + shared == MAX_FLAGS)
            abort();
        flags[count++] = flag;
    }
    for (int i = 0; i < shared; i++)
        flags[count++] = &POSITION_FLAGS[i];
    flags[count] = NULL;
}

FlagText flag_get_synopsis(const Flag *flag) {
    FlagText synopsis;
    snprintf(synopsis.text, sizeof synopsis.text, "--%s%s%s", flag->name, flag->value ? " " : "",
             flag->value ? flag->value : "");
    return synopsis;
}

FlagText flag_get_variable(const Flag *flag) {
    FlagText name;
    snprintf(name.text, sizeof name.text, "MAKHOS_%s", flag->name);
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
    return name;
}

void flag_describe(const Flag *flag, Text *text) {
    text_append(text, flag->help ? flag->help : "");
    if (flag->max && flag->max < 1000)
        text_format(text, ", %" PRId64 " to %" PRId64, flag->min, flag->max);
    if (flag->fallback)
        text_format(text, " (default %s)", flag->fallback);
    if (flag->variable)
        text_format(text, " [%s]", flag_get_variable(flag).text);
}

enum { WIDTH = 80, FLAG_INDENT = 26, COMMAND_INDENT = 15 };

// Continues a line that has reached the indent.
static void append_wrapped(Text *text, const char *words, int indent) {
    int column = indent;
    while (*words) {
        int length = (int)strcspn(words, " \n");
        if (column > indent && column + 1 + length > WIDTH) {
            text_format(text, "\n%*s", indent, "");
            column = indent;
        }
        const char *space = column > indent ? " " : "";
        text_format(text, "%s%.*s", space, length, words);
        column += length + (int)strlen(space);
        words += length;
        if (*words == '\n') {
            text_format(text, "\n%*s", indent, "");
            column = indent;
        }
        words += *words != '\0';
    }
    text_append_char(text, '\n');
}

static void append_entry(Text *text, const char *term, const char *meaning, int indent) {
    if ((int)strlen(term) + 4 > indent)
        text_format(text, "  %s\n%*s", term, indent, "");
    else
        text_format(text, "  %-*s", indent - 2, term);
    append_wrapped(text, meaning, indent);
}

static void append_flags(Text *text, const Command *command) {
    const Flag *flags[MAX_FLAGS + 1];
    command_list_flags(command, flags);
    if (flags[0])
        text_append(text, "\nFlags:\n");
    for (int i = 0; flags[i]; i++) {
        Text meaning = {0};
        flag_describe(flags[i], &meaning);
        append_entry(text, flag_get_synopsis(flags[i]).text, text_string(&meaning), FLAG_INDENT);
        text_free(&meaning);
    }
}

void command_append_synopsis(const Command *command, Text *text) {
    const Flag *flags[MAX_FLAGS + 1];
    command_list_flags(command, flags);
    bool optional = false;
    for (int i = 0; flags[i]; i++) {
        if (flags[i]->required)
            text_format(text, " %s", flag_get_synopsis(flags[i]).text);
        else
            optional = true;
    }
    if (optional)
        text_append(text, " [FLAGS]");
    if (command->operands)
        text_format(text, " %s", command->operands);
    if (command->subcommands)
        text_append(text, " COMMAND");
}

void command_append_help(const Command *command, const char *path, Text *text) {
    text_format(text, "%s.\n\nUsage: %s", command->summary, path);
    command_append_synopsis(command, text);
    text_append_char(text, '\n');
    if (command->details) {
        text_append_char(text, '\n');
        append_wrapped(text, command->details, 0);
    }
    append_flags(text, command);
    if (command->subcommands) {
        text_append(text, "\nCommands:\n");
        for (const Command *const *next = command->subcommands; *next; next++)
            append_entry(text, (*next)->name, (*next)->summary, COMMAND_INDENT);
        text_format(text, "\n'%s COMMAND --help' describes a command.\n", path);
    }
    if (command->example)
        text_format(text, "\nExample:\n  %s\n", command->example);
}
