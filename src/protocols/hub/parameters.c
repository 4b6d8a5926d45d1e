#include "protocols/hub/parameters.h"

#include "engine/search/levels.h"
#include "protocols/hub/protocol.h"

#include <string.h>

typedef const char *(*ChoiceName)(int value);

static const char *get_variant_name(int value) {
    return rule_set((Rules)value)->hub_variant;
}

static const char *get_boolean_name(int value) {
    return value ? "true" : "false";
}

static const char *get_clock_name(int value) {
    return value == HUB_CLOCK_CPU ? "cpu" : "wall";
}

static const char *get_pace_name(int value) {
    return value == HUB_PACE_AVERAGE ? "average" : "fixed";
}

static const struct {
    const char *name;
    const char *type;
    int fallback;
    int min;
    int max;
    ChoiceName choice;
} PARAMETERS[PARAMETER_COUNT] = {
    [PARAMETER_VARIANT] = {"variant", "enum", 0, 0, RULES_COUNT - 1, get_variant_name},
    [PARAMETER_LEVEL] = {"level", "int", 0, 0, LEVEL_COUNT},
    [PARAMETER_THREADS] = {"threads", "int", 1, 1, MAX_THREADS},
    [PARAMETER_BOOK] = {"book", "bool", 1, 0, 1, get_boolean_name},
    [PARAMETER_TABLES] = {"tables", "int", 8, 0, 8},
    [PARAMETER_HASH] = {"hash", "int", 32, 1, 16384},
    [PARAMETER_CLOCK] = {"clock", "enum", HUB_CLOCK_WALL, 0, HUB_CLOCK_CPU, get_clock_name},
    [PARAMETER_PACE] = {"pace", "enum", HUB_PACE_FIXED, 0, HUB_PACE_AVERAGE, get_pace_name},
    [PARAMETER_NETWORK] = {"network", "string"},
};

int parameter_default(Parameter parameter) {
    return PARAMETERS[parameter].fallback;
}

Parameter parameter_named(const char *name) {
    int parameter = 0;
    while (parameter < PARAMETER_COUNT && strcmp(PARAMETERS[parameter].name, name) != 0) {
        parameter++;
    }
    return (Parameter)parameter;
}

bool parameter_read(Parameter parameter, const char *text, int *value) {
    int max = PARAMETERS[parameter].max;
    ChoiceName choice = PARAMETERS[parameter].choice;
    if (choice) {
        for (int candidate = 0; candidate <= max; candidate++) {
            if (strcmp(choice(candidate), text) == 0) {
                *value = candidate;
                return true;
            }
        }
        return false;
    }
    double number;
    if (!hub_number(text, PARAMETERS[parameter].min, max, &number) || number != (int)number) {
        return false;
    }
    *value = (int)number;
    return true;
}

static void list_choices(Parameter parameter, const char *separator, Text *text) {
    for (int value = 0; value <= PARAMETERS[parameter].max; value++) {
        text_format(text, "%s%s", value ? separator : "", PARAMETERS[parameter].choice(value));
    }
}

void parameter_declare(Parameter parameter, Text *line) {
    const char *type = PARAMETERS[parameter].type;
    ChoiceName choice = PARAMETERS[parameter].choice;
    int fallback = parameter_default(parameter);
    text_format(line, "param name=%s value=", PARAMETERS[parameter].name);
    if (parameter == PARAMETER_NETWORK) {
        text_format(line, "\"\" type=%s", type);
    } else if (choice) {
        text_format(line, "%s type=%s", choice(fallback), type);
    } else {
        text_format(line, "%d type=%s min=%d max=%d", fallback, type, PARAMETERS[parameter].min,
                    PARAMETERS[parameter].max);
    }
    if (strcmp(type, "enum") == 0) {
        text_append(line, " values=\"");
        list_choices(parameter, " ", line);
        text_append_char(line, '"');
    }
}

void parameter_explain(Parameter parameter, Text *message) {
    text_format(message, "%s must be ", PARAMETERS[parameter].name);
    if (PARAMETERS[parameter].choice) {
        list_choices(parameter, " or ", message);
    } else {
        text_format(message, "a whole number from %d to %d", PARAMETERS[parameter].min,
                    PARAMETERS[parameter].max);
    }
}
