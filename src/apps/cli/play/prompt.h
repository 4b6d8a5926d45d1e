// Reads the player's lines: on a terminal with editing, history and Tab completion. This file
// includes no game header, because libedit and the rules each have a type named History.
#pragma once

#include "base/text.h"

typedef struct Prompt Prompt;

// Appends to rest what should follow these typed bytes.
typedef void (*Completer)(void *context, const char *start, size_t length, Text *rest);

// NULL when memory runs out.
Prompt *prompt_create(Completer complete, void *context);
void prompt_destroy(Prompt *prompt);

// NULL at the end of input or on Ctrl-C. The line lasts until the next call.
char *prompt_read(Prompt *prompt, const char *prompt_text);
