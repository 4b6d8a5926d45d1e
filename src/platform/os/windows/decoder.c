// Decodes UTF-8, UTF-16 and the code pages that have one byte a character.
#include "platform/os/decoder.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { UTF_16LE = 1200, UTF_16BE, ISO_8859 = 28590, THAI = 874, CHUNK_UNITS = 2048 };

static UINT find_code_page(const char *name) {
    static const struct {
        const char *prefix;
        UINT page; // to which a number after the prefix is added
    } NAMES[] = {
        {"utf-8", CP_UTF8},     {"utf-16le", UTF_16LE}, {"utf-16be", UTF_16BE}, {"tis-620", THAI},
        {"koi8-r", 20866},      {"windows-", 0},        {"iso-8859-11", THAI},  {"cp", 0},
        {"iso-8859-", ISO_8859}};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        size_t length = strlen(NAMES[i].prefix);
        if (_strnicmp(name, NAMES[i].prefix, length) == 0)
            return NAMES[i].page + strtoul(name + length, NULL, 10);
    }
    return 0;
}

void decoder_free(Decoder *decoder) {
    decoder->encoding = NULL;
}

bool decoder_use(Decoder *decoder, const char *encoding) {
    UINT page = decoder->code_page = find_code_page(encoding);
    CPINFO info;
    bool is_known = page == CP_UTF8 || page == UTF_16LE || page == UTF_16BE ||
                    (page > CP_THREAD_ACP && GetCPInfo(page, &info) && info.MaxCharSize == 1);
    decoder->encoding = is_known ? encoding : NULL;
    return is_known;
}

// Returns `size` less the bytes of an incomplete sequence at the end.
static size_t trim_incomplete_utf8(const uint8_t *bytes, size_t size) {
    for (size_t back = 1; back <= 3 && back <= size; back++) {
        uint8_t lead = bytes[size - back];
        if (lead < 0x80 || lead >= 0xc0)
            return back < 1U + (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0) ? size - back
                                                                                : size;
    }
    return size;
}

// Converts whole characters from the start of `bytes`, and returns the number of bytes consumed.
static size_t convert_to_wide(UINT page, const uint8_t *bytes, size_t size, WCHAR wide[CHUNK_UNITS],
                              int *count) {
    if (page == UTF_16LE || page == UTF_16BE) {
        size_t units = size / 2 < CHUNK_UNITS ? size / 2 : CHUNK_UNITS;
        size_t high = page == UTF_16LE;
        for (size_t i = 0; i < units; i++)
            wide[i] = (WCHAR)(bytes[2 * i + high] << 8 | bytes[2 * i + 1 - high]);
        units -= units && IS_HIGH_SURROGATE(wide[units - 1]);
        *count = (int)units;
        return 2 * units;
    }
    size = size < CHUNK_UNITS ? size : CHUNK_UNITS;
    size = page == CP_UTF8 ? trim_incomplete_utf8(bytes, size) : size;
    *count = MultiByteToWideChar(page, 0, (const char *)bytes, (int)size, wide, CHUNK_UNITS);
    return size;
}

size_t decoder_append(void *decoder, const char *encoding, Bytes bytes, Text *text) {
    text->failed |= !decoder_use(decoder, encoding);
    size_t offset = 0;
    for (size_t used = 1; used && !text->failed; offset += used) {
        WCHAR wide[CHUNK_UNITS];
        char utf8[3 * CHUNK_UNITS];
        int count = 0;
        used =
            convert_to_wide(((Decoder *)decoder)->code_page, (const uint8_t *)bytes.data + offset,
                            bytes.size - offset, wide, &count);
        int size = WideCharToMultiByte(CP_UTF8, 0, wide, count, utf8, sizeof utf8, NULL, NULL);
        text_append_bytes(text, utf8, (size_t)size);
    }
    return offset;
}
