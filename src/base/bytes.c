#include "base/bytes.h"

#ifndef MAKHOS_NO_LIBRARIES

#include <utf8proc.h>
#include <zlib.h>

uint32_t crc32_of(const void *bytes, size_t size) {
    return (uint32_t)crc32_z(0, bytes, size);
}

size_t utf8_read(const char *text, size_t size, uint32_t *code) {
    ssize_t width = utf8proc_iterate((const uint8_t *)text, (ssize_t)size, (int32_t *)code);
    return width > 0 ? (size_t)width : 0;
}

#else // The WebAssembly size budget rules out zlib and utf8proc.

uint32_t crc32_of(const void *bytes, size_t size) {
    uint32_t remainders[256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        remainders[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            remainders[byte] = remainders[byte] >> 1 ^ (remainders[byte] & 1 ? 0xedb88320U : 0);
    }
    uint32_t sum = UINT32_MAX;
    for (const uint8_t *at = bytes; size > 0; size--, at++)
        sum = sum >> 8 ^ remainders[(sum ^ *at) & 0xff];
    return ~sum;
}

size_t utf8_read(const char *text, size_t size, uint32_t *code) {
    *code = size ? (uint8_t)*text : 0x80;
    if (*code < 0xc0)
        return *code < 0x80;
    size_t width = 2 + (size_t)(*code >= 0xe0) + (size_t)(*code >= 0xf0);
    *code &= 0x7fU >> width;
    for (size_t at = 1; at < width; at++) {
        if (at == size || (text[at] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (text[at] & 0x3fU);
    }
    static const uint32_t MIN[] = {0, 0, 0x80, 0x800, 0x10000};
    int is_scalar = *code <= 0x10ffff && *code >> 11 != 0xd800 >> 11 && (uint8_t)*text < 0xf8;
    return is_scalar && *code >= MIN[width] ? width : 0;
}

#endif
