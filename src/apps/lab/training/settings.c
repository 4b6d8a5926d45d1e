#include "apps/lab/training/settings.h"

#include <string.h>

enum { MAX_VALUE = 4000 };

#define PARAMETER(name, value, step) {#name, offsetof(SearchParameters, name), step},
const Parameter PARAMETERS[PARAMETER_COUNT] = {SEARCH_PARAMETERS(PARAMETER)};

int *get_parameter(SearchParameters *parameters, int parameter) {
    return (int *)((char *)parameters + PARAMETERS[parameter].offset);
}

int apply_settings(const Arguments *arguments, SearchParameters *parameters) {
    for (int index = 0; index < arguments->operand_count; index++) {
        const char *setting = arguments->operands[index];
        size_t length = strcspn(setting, "=");
        int parameter = 0;
        while (parameter < PARAMETER_COUNT &&
               (strlen(PARAMETERS[parameter].name) != length ||
                strncmp(PARAMETERS[parameter].name, setting, length) != 0)) {
            parameter++;
        }
        int64_t value = 0;
        if (parameter == PARAMETER_COUNT || !setting[length] ||
            !parse_number(setting + length + 1, -MAX_VALUE, MAX_VALUE, &value)) {
            return command_misused(arguments, "'%s' is not NAME=NUMBER for a search parameter",
                                   setting);
        }
        *get_parameter(parameters, parameter) = (int)value;
    }
    return STATUS_OK;
}
