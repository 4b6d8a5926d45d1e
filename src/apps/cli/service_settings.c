#include "apps/cli/service_settings.h"

#include <string.h>

static const char *skip_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// Returns the start of the value if `line` assigns to `name`, or NULL.
static const char *match_assignment(const char *line, const char *name) {
    line += strspn(line, " \t");
    if (strncmp(line, name, strlen(name)) != 0)
        return NULL;
    line += strlen(name);
    line += strspn(line, " \t");
    return *line == '=' ? line + 1 : NULL;
}

bool service_settings_get(const char *settings, const char *name, Text *value) {
    text_clear(value);
    for (const char *line = settings; *line; line = skip_line(line)) {
        const char *start = match_assignment(line, name);
        if (!start)
            continue;
        start += strspn(start, " \t\"'");
        size_t length = strcspn(start, "\n");
        while (length && strchr(" \t\r\"'", start[length - 1]))
            length--;
        text_clear(value);
        text_append_bytes(value, start, length);
    }
    return value->length > 0;
}

void service_settings_set(Text *settings, const char *name, const char *value) {
    Text edited = {.failed = settings->failed};
    bool is_set = false;
    for (const char *line = text_string(settings); *line; line = skip_line(line)) {
        bool matches = match_assignment(line, name) != NULL;
        if (!matches)
            text_format(&edited, "%.*s\n", (int)strcspn(line, "\n"), line);
        else if (!is_set)
            text_format(&edited, "%s=%s\n", name, value);
        is_set |= matches;
    }
    if (!is_set)
        text_format(&edited, "%s=%s\n", name, value);
    text_free(settings);
    *settings = edited;
}
