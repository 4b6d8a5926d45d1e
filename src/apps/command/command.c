#include "apps/command/command.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Control characters in what the user typed must not reach the terminal.
__attribute__((format(printf, 2, 0))) static void report(const Arguments *arguments,
                                                         const char *format, va_list values) {
    Text message = {0};
    text_format_list(&message, format, values);
    for (size_t i = 0; i < message.length; i++)
        if (((unsigned char)message.bytes[i] < ' ' && message.bytes[i] != '\n') ||
            message.bytes[i] == 0x7f)
            message.bytes[i] = '?';
    fprintf(stderr, "%s: %s\n", arguments->path,
            message.failed ? "out of memory" : text_string(&message));
    text_free(&message);
}

int command_fail(const Arguments *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    report(arguments, format, values);
    va_end(values);
    return STATUS_FAILURE;
}

int command_misused(const Arguments *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    report(arguments, format, values);
    va_end(values);
    fprintf(stderr, "Try '%s --help'.\n", arguments->path);
    return STATUS_USAGE;
}

int command_print(const Arguments *arguments, Text *text) {
    int status = text->failed ? command_fail(arguments, "out of memory") : STATUS_OK;
    if (status == STATUS_OK)
        puts(text_string(text));
    text_free(text);
    return status;
}

int command_print_moves(const Arguments *arguments, Text *text) {
    Text converted = {.failed = text->failed};
    convert_move_text(arguments->rules, arguments->numbering, text_string(text), &converted);
    text_free(text);
    return command_print(arguments, &converted);
}

// Reading a flag that the command does not declare is a programming error.
static int find_flag_index(const Arguments *arguments, const char *name) {
    for (int i = 0; arguments->flags[i]; i++)
        if (strcmp(arguments->flags[i]->name, name) == 0)
            return i;
    command_fail(arguments, "the flag --%s is not declared", name);
    abort();
}

bool flag_given(const Arguments *arguments, const char *name) {
    return arguments->given[find_flag_index(arguments, name)] != NULL;
}

const char *flag_text(const Arguments *arguments, const char *name) {
    int index = find_flag_index(arguments, name);
    return arguments->given[index] ? arguments->given[index] : arguments->flags[index]->fallback;
}

bool flag_on(const Arguments *arguments, const char *name) {
    const char *text = flag_text(arguments, name);
    return text && strcmp(text, "on") == 0;
}

int64_t flag_number(const Arguments *arguments, const char *name) {
    const char *text = flag_text(arguments, name);
    return text ? strtoll(text, NULL, 10) : 0;
}

double flag_decimal(const Arguments *arguments, const char *name) {
    const char *text = flag_text(arguments, name);
    return text ? strtod(text, NULL) : 0;
}

bool parse_number(const char *text, int64_t min, int64_t max, int64_t *number) {
    char *end = NULL;
    errno = 0;
    int64_t value = strtoll(text, &end, 10);
    if (errno || end == text || *end || value < min || value > max)
        return false;
    *number = value;
    return true;
}
