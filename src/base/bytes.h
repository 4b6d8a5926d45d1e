#pragma once

#include <stddef.h>
#include <stdint.h>

// A view of memory that someone else owns.
typedef struct {
    const void *data;
    size_t size;
} Bytes;

// For what aligned_alloc gave, which on Windows needs a function of its own.
#ifdef _WIN32
#define aligned_free _aligned_free
#else
#define aligned_free free
#endif

// The CRC-32 of zlib and PNG.
uint32_t crc32_of(const void *bytes, size_t size);

// Reads the UTF-8 character that starts the text, and returns its width: 0 if it starts none.
size_t utf8_read(const char *text, size_t size, uint32_t *code);
