// The man page and shell completions, written from the commands' own tables.
#include "apps/command/command.h"
#include "apps/command/usage.h"

#include <stdio.h>
#include <string.h>

// The path is the words that name the command, such as "makhos endgames probe".
typedef void (*CommandVisitor)(const Command *command, const char *path, Text *text);

// The whole of makhos, which main.c defines.
extern const Command MAKHOS_PROGRAM;

static void visit_commands(const Command *command, const char *path, CommandVisitor visit,
                           Text *text) {
    visit(command, path, text);
    for (const Command *const *next = command->subcommands; next && *next; next++) {
        char longer[128];
        snprintf(longer, sizeof longer, "%s %s", path, (*next)->name);
        visit_commands(*next, longer, visit, text);
    }
}

static const char ENDING[] =
    ".SH ENVIRONMENT\n"
    "A name in brackets after a flag is a variable that sets it. The flag wins.\n"
    ".TP\n.B MAKHOS_DATA\n"
    "The directory for the database, its backups and larger endgame tables. The default is\n"
    ".IR $XDG_DATA_HOME/makhos ,\nor\n.IR ~/.local/share/makhos .\n"
    ".TP\n.B NO_COLOR\nTurns color off.\n"
    ".SH EXIT STATUS\n"
    "0 for success, 1 for bad input or a failure, 2 for bad usage.\n";

// Appends text as roff lines, escaped so that none is read as a roff request.
static void append_lines(Text *text, const char *words) {
    text_append(text, "\\&");
    for (; *words; words++) {
        if (*words == '-')
            text_append(text, "\\-");
        else if (*words == '\\')
            text_append(text, "\\e");
        else if (*words == '\'')
            text_append(text, "\\(aq");
        else if (*words == '\n')
            text_append(text, "\n.br\n\\&");
        else
            text_append_char(text, *words);
    }
    text_append_char(text, '\n');
}

static void append_flag(Text *text, const Flag *flag) {
    text_append(text, ".TP\n.B\n");
    append_lines(text, flag_get_synopsis(flag).text);
    Text meaning = {0};
    flag_describe(flag, &meaning);
    append_lines(text, text_string(&meaning));
    text_free(&meaning);
}

static void append_command(const Command *command, const char *path, Text *text) {
    if (command->subcommands)
        return;
    Text line = {0};
    text_append(&line, path);
    command_append_synopsis(command, &line);
    text_append(text, ".SS ");
    append_lines(text, text_string(&line));
    text_clear(&line);
    text_format(&line, "%s. %s", command->summary, command->details ? command->details : "");
    append_lines(text, text_string(&line));
    text_free(&line);

    const Flag *flags[MAX_FLAGS + 1];
    command_list_flags(command, flags);
    for (int i = 0; flags[i]; i++)
        append_flag(text, flags[i]);
    if (command->example) {
        text_append(text, ".PP\nExample:\n.B\n");
        append_lines(text, command->example);
    }
}

static void write_man_page(const Command *program, Text *text) {
    text_format(text, ".TH MAKHOS 6 \"\" \"Makhos %s\"\n.nh\n.ad l\n", MAKHOS_VERSION);
    text_format(text, ".SH NAME\n%s \\- %s\n", program->name, program->summary);
    text_format(text, ".SH SYNOPSIS\n.B %s\n.I COMMAND\n.RI [ FLAGS ]\n", program->name);
    text_append(text, ".SH DESCRIPTION\n");
    append_lines(text, program->details);
    text_append(text, ".SH COMMANDS\n");
    visit_commands(program, program->name, append_command, text);
    text_append(text, ENDING);
}

static void append_choices(Text *text, const Flag *flag) {
    for (const char *letter = flag->value; *letter; letter++)
        text_append_char(text, (char)(*letter == '|' ? ' ' : *letter));
}

// Branches of a case on "PATH:PREVIOUS WORD", which bash and zsh read alike. Each sets the words
// to offer; with none, the shell offers files.
static void append_branches(const Command *command, const char *path, Text *text) {
    const Flag *flags[MAX_FLAGS + 1];
    command_list_flags(command, flags);
    for (int i = 0; flags[i]; i++) {
        if (!flags[i]->value)
            continue;
        text_format(text, "    '%s:--%s') offer='", path, flags[i]->name);
        if (flag_has_choices(flags[i]))
            append_choices(text, flags[i]);
        text_append(text, "' ;;\n");
    }
    text_format(text, "    '%s:'*) %soffer='--help", path,
                command->operands ? "[[ $2 == -* ]] && " : "");
    for (int i = 0; flags[i]; i++)
        text_format(text, " --%s", flags[i]->name);
    for (const Command *const *next = command->subcommands; next && *next; next++)
        text_format(text, " %s", (*next)->name);
    text_append(text, "' ;;\n");
}

static void append_path(const Command *command, const char *path, Text *text) {
    (void)command;
    text_format(text, "'%s'|", path);
}

// The function takes the word before the cursor's, the cursor's, and all those before it.
static void append_completion_function(const Command *program, Text *text) {
    text_append(text, "_makhos_offer() {\n"
                      "    local named=makhos word\n"
                      "    for word in \"${@:3}\"; do\n"
                      "        case \"$named $word\" in\n"
                      "        ");
    visit_commands(program, program->name, append_path, text);
    text_append(text, "'') named=\"$named $word\" ;;\n"
                      "        esac\n"
                      "    done\n"
                      "    case \"$named:$1\" in\n");
    visit_commands(program, program->name, append_branches, text);
    text_append(text, "    esac\n}\n\n");
}

static void write_bash_completion(const Command *program, Text *text) {
    append_completion_function(program, text);
    text_append(text, "_makhos() {\n"
                      "    local offer=''\n"
                      "    _makhos_offer \"$3\" \"$2\" \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"\n"
                      "    mapfile -t COMPREPLY < <(compgen -W \"$offer\" -- \"$2\")\n"
                      "}\n\n"
                      "complete -o default -F _makhos makhos\n");
}

static void write_zsh_completion(const Command *program, Text *text) {
    text_append(text, "#compdef makhos\n\n");
    append_completion_function(program, text);
    text_append(text,
                "local offer=''\n"
                "_makhos_offer \"$words[CURRENT-1]\" \"$PREFIX\" \"${(@)words[2,CURRENT-1]}\"\n"
                "if [[ -n $offer ]]; then compadd -- ${=offer}; else _files; fi\n");
}

static void append_fish_description(Text *text, const char *words) {
    text_append(text, " -d '");
    for (; words && *words; words++)
        text_format(text, "%s%c", *words == '\'' || *words == '\\' ? "\\" : "", *words);
    text_append(text, "'\n");
}

static void append_fish_command(const Command *command, const char *path, Text *text) {
    for (const Command *const *next = command->subcommands; next && *next; next++) {
        text_format(text, "complete -c makhos -n '__makhos_is %s' -f -a %s", path, (*next)->name);
        append_fish_description(text, (*next)->summary);
    }
    const Flag *flags[MAX_FLAGS + 1];
    command_list_flags(command, flags);
    for (int i = 0; flags[i]; i++) {
        text_format(text, "complete -c makhos -n '__makhos_in %s' -l %s", path, flags[i]->name);
        if (flag_has_choices(flags[i])) {
            text_append(text, " -x -a '");
            append_choices(text, flags[i]);
            text_append_char(text, '\'');
        } else if (flags[i]->value) {
            text_append(text, " -r");
        }
        append_fish_description(text, flags[i]->help);
    }
}

static void write_fish_completion(const Command *program, Text *text) {
    text_append(text, "function __makhos_is\n"
                      "    set -l typed (commandline -opc)\n"
                      "    test \"$typed[2..]\" = \"$argv[2..]\"\n"
                      "end\n\n"
                      "function __makhos_in\n"
                      "    set -l typed (commandline -opc)\n"
                      "    string match -q -- \"$argv[2..] *\" \"$typed[2..] \"\n"
                      "end\n\n"
                      "complete -c makhos -l help -d 'describe the command'\n");
    visit_commands(program, program->name, append_fish_command, text);
}

static int run_manual(const Arguments *arguments) {
    const char *format = flag_text(arguments, "format");
    Text text = {0};
    if (strcmp(format, "bash") == 0)
        write_bash_completion(&MAKHOS_PROGRAM, &text);
    else if (strcmp(format, "zsh") == 0)
        write_zsh_completion(&MAKHOS_PROGRAM, &text);
    else if (strcmp(format, "fish") == 0)
        write_fish_completion(&MAKHOS_PROGRAM, &text);
    else
        write_man_page(&MAKHOS_PROGRAM, &text);
    return command_print(arguments, &text);
}

const Command manual_command = {
    .name = "manual",
    .summary = "Print the man page, or completions for a shell",
    .details = "The packages install all four.",
    .example = "source <(makhos manual --format bash)",
    .flags = FLAGS({"format", "man|bash|zsh|fish", "what to print", "man"}),
    .run = run_manual,
};
