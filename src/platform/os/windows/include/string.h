#pragma once
#include_next <string.h>

#ifndef __cplusplus
#include <malloc.h>

static inline char *stpcpy(char *target, const char *source) {
    size_t length = strlen(source);
    return (char *)memcpy(target, source, length + 1) + length;
}

static inline char *strndup(const char *text, size_t max_length) {
    size_t length = strnlen(text, max_length);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

static inline char *strsep(char **rest, const char *separators) {
    char *token = *rest;
    char *end = token ? strpbrk(token, separators) : NULL;
    if (end)
        *end++ = '\0';
    *rest = end;
    return token;
}

static inline void *memmem(const void *bytes, size_t size, const void *part, size_t part_size) {
    for (size_t offset = 0; offset + part_size <= size; offset++)
        if (memcmp((const char *)bytes + offset, part, part_size) == 0)
            return (char *)bytes + offset;
    return NULL;
}
#endif
