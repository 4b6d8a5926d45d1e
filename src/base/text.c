#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Makes room for size more bytes and the final zero.
static bool reserve(Text *text, size_t size) {
    if (text->failed || size >= SIZE_MAX / 2 - text->length) {
        text->failed = true;
        return false;
    }
    size_t needed = text->length + size + 1;
    if (needed <= text->capacity)
        return true;
    size_t capacity = text->capacity ? text->capacity : 64;
    while (capacity < needed)
        capacity *= 2;
    char *bytes = realloc(text->bytes, capacity);
    if (!bytes) {
        text->failed = true;
        return false;
    }
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

void text_append_bytes(Text *text, const void *bytes, size_t size) {
    if (!reserve(text, size))
        return;
    if (size)
        memcpy(text->bytes + text->length, bytes, size);
    text->length += size;
    text->bytes[text->length] = '\0';
}

void text_append(Text *text, const char *string) {
    text_append_bytes(text, string, strlen(string));
}

void text_append_char(Text *text, char character) {
    if (!reserve(text, 1))
        return;
    text->bytes[text->length++] = character;
    text->bytes[text->length] = '\0';
}

NumberText number_text(int64_t number) {
    NumberText digits = {"-"};
    uint64_t size = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    int last = number < 0;
    for (uint64_t rest = size; rest >= 10; rest /= 10)
        last++;
    for (; last >= (number < 0); last--, size /= 10)
        digits.text[last] = (char)('0' + size % 10);
    return digits;
}

void text_append_number(Text *text, int64_t number) {
    text_append(text, number_text(number).text);
}

void text_format_list(Text *text, const char *format, va_list values) {
    va_list copy;
    va_copy(copy, values);
    int size = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    if (reserve(text, size < 0 ? SIZE_MAX : (size_t)size))
        text->length +=
            (size_t)vsnprintf(text->bytes + text->length, (size_t)size + 1, format, values);
}

void text_format(Text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text_format_list(text, format, values);
    va_end(values);
}

void text_clear(Text *text) {
    text->length = 0;
    text->failed = false;
    if (text->bytes)
        text->bytes[0] = '\0';
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}
