// Text in a named encoding, converted to UTF-8 by iconv or by Windows.
#pragma once

#include "base/bytes.h"
#include "base/text.h"

// Start from {0}.
typedef struct {
    const char *encoding;
    union {
        void *converter;    // POSIX: an iconv_t
        unsigned code_page; // Windows
    };
} Decoder;

// False if the system knows no such encoding. The name must outlive its use.
bool decoder_use(Decoder *decoder, const char *encoding);
void decoder_free(Decoder *decoder);

// Appends the bytes with a Decoder, and returns how many it used: all but a last character that is
// cut short. Those that the encoding lacks become U+FFFD.
size_t decoder_append(void *decoder, const char *encoding, Bytes bytes, Text *text);
