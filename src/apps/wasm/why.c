// The sentence of a coach's reason that a page has stored: see web/features/coach/why.ts.
#include "teaching/coach/why.h"

#include "apps/wasm/call.h"

#include <string.h>

// code, mover, line. The line's moves have every landing square, so each "x" is one capture.
WASM_LIGHT_EXPORT(describe_why) {
    const char *name = call_text(call);
    Side mover = BLACK;
    if (!call_side(call, &mover))
        return false;
    int captures[2] = {0};
    int ply = 0;
    for (const char *line = call_text(call); *line; line++) {
        ply += *line == ' ';
        captures[ply % 2] += *line == 'x';
    }
    for (WhyCode code = WHY_NONE + 1; code < WHY_CODE_COUNT; code++) {
        if (strcmp(why_name(code), name) == 0) {
            Message message = why_message_for_captures(code, mover, captures);
            message_write_json(&call->reply, NULL, &message);
            return true;
        }
    }
    return call_fail(call, "unknown reason code");
}
