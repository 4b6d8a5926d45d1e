// Parses and validates a command line, and runs its command.
#include "apps/command/usage.h"
#include "game/notation/notation.h"
#include "platform/i18n/catalog.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_choice(const char *choices, const char *text) {
    for (;;) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(text) && strncmp(choices, text, length) == 0)
            return true;
        if (!choices[length])
            return false;
        choices += length + 1;
    }
}

static bool is_decimal(const char *text) {
    char *end = NULL;
    return isfinite(strtod(text, &end)) && end != text && !*end;
}

static int check_value(const Arguments *arguments, const Flag *flag, const char *source,
                       const char *text) {
    int64_t number = 0;
    if (flag->decimal && !is_decimal(text))
        return command_misused(arguments, "%s takes a number, not '%s'", source, text);
    if (flag->max && !flag->decimal && !parse_number(text, flag->min, flag->max, &number))
        return command_misused(arguments,
                               "%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                               source, flag->min, flag->max, text);
    const char *choices = flag->value ? flag->value : "on|off";
    if (strchr(choices, '|') && !is_choice(choices, text))
        return command_misused(arguments, "%s takes %s, not '%s'", source, choices, text);
    return STATUS_OK;
}

enum { FIRST_FLAG = 256, DECOY = FIRST_FLAG + MAX_FLAGS };

static int store_flag(Arguments *arguments, int index) {
    const Flag *flag = arguments->flags[index];
    FlagText name;
    snprintf(name.text, sizeof name.text, "--%s", flag->name);
    arguments->given[index] = flag->value ? optarg : "on";
    return check_value(arguments, flag, name.text, arguments->given[index]);
}

static int reject_flag(const Arguments *arguments, const char *word, int index) {
    const Flag *flag = index >= 0 ? arguments->flags[index] : NULL;
    if (!flag)
        return command_misused(arguments, "unknown flag '%.*s'", (int)strcspn(word, "="), word);
    if (!flag->value)
        return command_misused(arguments, "--%s takes no value", flag->name);
    return command_misused(arguments, "--%s needs a value: %s", flag->name, flag->value);
}

static int read_arguments(Arguments *arguments, int count, char **argv) {
    // A script that shortened a flag would break when a later one began the same way. A longer
    // sentinel beside each flag makes getopt find every short form ambiguous.
    struct option options[2 * MAX_FLAGS + 1] = {0};
    FlagText sentinels[MAX_FLAGS];
    for (int i = 0; arguments->flags[i]; i++) {
        const Flag *flag = arguments->flags[i];
        snprintf(sentinels[i].text, sizeof sentinels[i].text, "%s=", flag->name);
        options[2L * i] = (struct option){flag->name, flag->value != NULL, NULL, FIRST_FLAG + i};
        options[2L * i + 1] = (struct option){sentinels[i].text, no_argument, NULL, DECOY};
    }
    arguments->operands = argv;
    int status = STATUS_OK;
    // The "-" asks for operands in order, as option 1. getopt starts at argv[1].
    for (int at = 0, found;
         !status && (found = getopt_long(count + 1, argv - 1, "-:", options, NULL)) != -1;
         at = optind - 1) {
        bool took_a_flag = optind - 1 > at + 1 && strncmp(optarg, "--", 2) == 0;
        if (found == 1)
            argv[arguments->operand_count++] = optarg;
        else if (found >= FIRST_FLAG && !took_a_flag)
            status = store_flag(arguments, found - FIRST_FLAG);
        else
            status = reject_flag(arguments, argv[at], (took_a_flag ? found : optopt) - FIRST_FLAG);
    }
    for (int at = optind - 1; at < count; at++)
        argv[arguments->operand_count++] = argv[at];
    return status;
}

static int fill_missing_flags(Arguments *arguments) {
    int status = STATUS_OK;
    for (int i = 0; arguments->flags[i] && !status; i++) {
        const Flag *flag = arguments->flags[i];
        if (arguments->given[i])
            continue;
        FlagText variable = flag_get_variable(flag);
        const char *value = flag->variable ? getenv(variable.text) : NULL;
        if (value && *value) {
            arguments->given[i] = value;
            status = check_value(arguments, flag, variable.text, value);
        } else if (flag->required) {
            status = command_misused(arguments, "missing %s", flag_get_synopsis(flag).text);
        }
    }
    return status;
}

static int check_operands(const Arguments *arguments) {
    const char *pattern = arguments->command->operands ? arguments->command->operands : "";
    int declared = 0;
    for (const char *word = pattern; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (*word != '[' && declared >= arguments->operand_count)
            return command_misused(arguments, "missing %.*s", length, word);
        declared++;
        word += length;
    }
    if (arguments->operand_count > declared && !strstr(pattern, "..."))
        return command_misused(arguments, "unexpected '%s'", arguments->operands[declared]);
    return STATUS_OK;
}

static int play_given_moves(Arguments *arguments, const char *moves) {
    Text converted = {0};
    convert_move_text(arguments->rules, arguments->numbering, moves, &converted);
    NotationError error = {MESSAGE("errors.noMemory")};
    bool is_record = arguments->command->takes == TAKES_RECORD;
    bool played = !converted.failed && (is_record ? game_play_record : game_play_text)(
                                           &arguments->game, text_string(&converted), &error);
    text_free(&converted);
    if (played)
        return STATUS_OK;
    convert_message_squares(arguments->rules, arguments->numbering, &error.message);
    return command_fail(arguments, "--moves: %s", english(&error.message).text);
}

static int read_position(Arguments *arguments) {
    for (int i = 0; arguments->flags[i]; i++)
        if (strcmp(arguments->flags[i]->name, "numbering") == 0)
            numbering_from_name(flag_text(arguments, "numbering"), &arguments->numbering);
    if (arguments->command->takes == TAKES_NOTHING)
        return STATUS_OK;
    rules_from_name(flag_text(arguments, "rules"), &arguments->rules);
    if (arguments->command->takes == TAKES_RULES)
        return STATUS_OK;
    const char *fen = flag_text(arguments, "fen");
    const char *moves = flag_text(arguments, "moves");
    Position start = position_start(arguments->rules);
    NotationError error;
    if (fen && !fen_read(arguments->rules, fen, &start, &error))
        return command_fail(arguments, "--fen: %s", english(&error.message).text);
    if (!game_init(&arguments->game, &start))
        return command_fail(arguments, "out of memory");
    return moves ? play_given_moves(arguments, moves) : STATUS_OK;
}

static int arguments_parse(Arguments *arguments, int count, char **argv) {
    command_list_flags(arguments->command, arguments->flags);
    int status = read_arguments(arguments, count, argv);
    if (!status)
        status = fill_missing_flags(arguments);
    if (!status)
        status = check_operands(arguments);
    return status ? status : read_position(arguments);
}

static const Command *find_subcommand(const Command *command, const char *name) {
    for (const Command *const *next = command->subcommands; next && *next; next++)
        if (strcmp((*next)->name, name) == 0)
            return *next;
    return NULL;
}

static bool has_help_flag(int count, char **argv) {
    for (int i = 0; i < count && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return true;
    return false;
}

static int print_help(const Arguments *arguments, FILE *stream, int status) {
    Text help = {0};
    command_append_help(arguments->command, arguments->path, &help);
    fputs(text_string(&help), stream);
    text_free(&help);
    return status;
}

static int run_command(Arguments *arguments, int count, char **argv, bool help) {
    const Command *command = arguments->command;
    if (command->subcommands && count > 0 && argv[0][0] != '-')
        return command_misused(arguments, "unknown command '%s'", argv[0]);
    if (help || has_help_flag(count, argv))
        return print_help(arguments, stdout, STATUS_OK);
    if (command->subcommands && count > 0)
        return command_misused(arguments, "a command must come before '%s'", argv[0]);
    if (command->subcommands)
        return print_help(arguments, stderr, STATUS_USAGE);
    int status = arguments_parse(arguments, count, argv);
    if (status == STATUS_OK)
        status = command->run(arguments);
    game_free(&arguments->game);
    return status;
}

int command_main(const Command *program, int count, char **argv) {
    if (count == 2 && strcmp(argv[1], "--version") == 0) {
        printf("%s %s\n", program->name, MAKHOS_VERSION);
        return STATUS_OK;
    }
    char path[128];
    int length = snprintf(path, sizeof path, "%s", program->name);
    Arguments arguments = {.command = program, .path = path};
    bool help = count > 1 && strcmp(argv[1], "help") == 0;
    int at = help ? 2 : 1;
    for (; at < count && find_subcommand(arguments.command, argv[at]); at++) {
        arguments.command = find_subcommand(arguments.command, argv[at]);
        length += snprintf(path + length, sizeof path - (size_t)length, " %s", argv[at]);
    }
    int status = run_command(&arguments, count - at, argv + at, help);
    if (fflush(stdout) != 0 || ferror(stdout))
        return command_fail(&arguments, "cannot write the output: %s", strerror(errno));
    return status;
}
