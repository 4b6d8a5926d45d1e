// A growable string. Start from {0}. Once memory runs out it is marked failed and ignores further
// appends, so that a writer need check only at the end.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *bytes; // NULL until the first append, then always ending in a zero
    size_t length;
    size_t capacity;
    bool failed;
} Text;

void text_append(Text *text, const char *string);
void text_append_bytes(Text *text, const void *bytes, size_t size);
void text_append_char(Text *text, char character);
void text_append_number(Text *text, int64_t number);

typedef struct {
    char text[24];
} NumberText;

// The size budget of the light WebAssembly module rules out printf, so it has this instead.
NumberText number_text(int64_t number);

// Appends as printf would.
__attribute__((format(printf, 2, 3))) void text_format(Text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_format_list(Text *text, const char *format,
                                                            va_list values);

// Never NULL. Valid until the next change.
static inline const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

// Empties the text and forgets a failure, keeping the memory.
void text_clear(Text *text);
void text_free(Text *text);
