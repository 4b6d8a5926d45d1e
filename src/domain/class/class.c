#include "domain/class/class.h"

#include <string.h>

static const char CREATE_EVENT[] = "{\"type\":\"create\"}";
static const char REVOKE_EVENT[] = "{\"type\":\"revoke-access\"}";

Decision class_decide(const ClassState *state, const ClassCommand *command, CommandResult *result) {
    if (!command || (*command == CLASS_CREATE && state->created))
        return DECISION_DONE;
    if (*command != CLASS_CREATE && !state->created) {
        REJECT(&result->error, "no-class");
        return DECISION_REJECTED;
    }
    text_append(&result->event, *command == CLASS_CREATE ? CREATE_EVENT : REVOKE_EVENT);
    return DECISION_APPEND;
}

bool class_apply(ClassState *state, const char *event) {
    if (strcmp(event, state->created ? REVOKE_EVENT : CREATE_EVENT) != 0)
        return false;
    state->revocation_count += state->created;
    state->created = true;
    return true;
}
