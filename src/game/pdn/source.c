// From a file's bytes to the text that the lexer reads.
#include "game/pdn/source.h"

#include <string.h>

static size_t read_memory(void *context, void *bytes, size_t size) {
    Bytes *unread = context;
    size = size < unread->size ? size : unread->size;
    if (size > 0) {
        memcpy(bytes, unread->data, size);
        *unread = (Bytes){(const char *)unread->data + size, unread->size - size};
    }
    return size;
}

PdnSource pdn_memory_source(Bytes *unread) {
    return (PdnSource){unread, read_memory};
}

static bool starts_with_bytes(const InputDecoder *input, const char *bytes, size_t size) {
    return input->pending_bytes >= size && memcmp(input->block, bytes, size) == 0;
}

static const char *detect_foreign_format(const InputDecoder *input) {
    static const char *const FORMATS[][2] = {
        {"PK\3\4", "ZIP or Word"}, {"\xd0\xcf\x11\xe0", "Word"}, {"{\\rtf", "RTF"},
        {"%PDF-", "PDF"},          {"\x1f\x8b", "gzip"},         {"\x89PNG", "PNG"},
        {"\xff\xd8\xff", "JPEG"},
    };
    for (size_t index = 0; index < sizeof FORMATS / sizeof *FORMATS; index++) {
        if (starts_with_bytes(input, FORMATS[index][0], strlen(FORMATS[index][0]))) {
            return FORMATS[index][1];
        }
    }
    // Browsers cannot decode UTF-32.
    bool is_utf32 =
        starts_with_bytes(input, "\xff\xfe\0\0", 4) || starts_with_bytes(input, "\0\0\xfe\xff", 4);
    return is_utf32 && !input->source.encoding ? "UTF-32" : NULL;
}

// The encoding that a byte order mark names. NULL for UTF-8, which needs no conversion.
static const char *get_marked_encoding(const InputDecoder *input) {
    if (starts_with_bytes(input, "\xfe\xff", 2)) {
        return "utf-16be";
    }
    return starts_with_bytes(input, "\xff\xfe", 2) ? "utf-16le" : NULL;
}

// How much of a full block of UTF-8 to take, so that no character is split.
static size_t count_complete_bytes(const InputDecoder *input) {
    size_t size = input->pending_bytes - 1;
    while (size > input->pending_bytes - 4 && ((unsigned char)input->block[size] & 0xc0) == 0x80) {
        size--;
    }
    return size;
}

// The bytes of the line end that starts the text, or 0.
static size_t get_line_end_size(const char *text) {
    if (strncmp(text, "\xe2\x80\xa8", 3) == 0 || strncmp(text, "\xe2\x80\xa9", 3) == 0) {
        return 3;
    }
    if (strncmp(text, "\xc2\x85", 2) == 0) {
        return 2;
    }
    return *text >= '\n' && *text <= '\r';
}

static void mark_invalid_line(InputDecoder *input) {
    if (input->first_invalid_line == 0) {
        input->first_invalid_line = input->line_break_count + 1;
    }
}

// The width of the non-ASCII character at `cursor`, or 1 for an invalid byte, which is recorded.
static size_t check_character(InputDecoder *input, const char *cursor, const char *end) {
    enum { REPLACEMENT_CHARACTER = 0xfffd };
    uint32_t code = 0;
    size_t width = utf8_read(cursor, (size_t)(end - cursor), &code);
    if (width == 0 || (code == REPLACEMENT_CHARACTER && input->source.encoding)) {
        mark_invalid_line(input);
    }
    return width ? width : 1;
}

// From the offset `from` on, turns each line end into "\n" and each other control character into a
// space, and drops zero bytes.
static void normalize_controls(InputDecoder *input, Text *text, size_t from) {
    char *output = text->bytes + from;
    const char *end = text->bytes + text->length;
    for (const char *cursor = output; cursor < end;) {
        unsigned char byte = (unsigned char)*cursor;
        size_t line_end_size = byte < ' ' || byte >= 0x80 ? get_line_end_size(cursor) : 0;
        if (input->after_zero && byte != 0) {
            input->has_inner_zero = true;
            mark_invalid_line(input);
        }
        input->after_zero = byte == 0;
        if (byte == 0) {
            cursor++;
            continue;
        }
        if (line_end_size > 0) {
            cursor += line_end_size;
            if (byte != '\n' || !input->after_return) {
                *output++ = '\n';
                input->line_break_count++;
            }
        } else if (byte >= 0x80) {
            for (size_t width = check_character(input, cursor, end); width > 0; width--) {
                *output++ = *cursor++;
            }
        } else {
            *output++ = (char)(byte < ' ' || byte == 0x7f ? ' ' : byte);
            cursor++;
        }
        input->after_return = byte == '\r';
    }
    *output = '\0';
    text->length = (size_t)(output - text->bytes);
}

void decode_next_block(InputDecoder *input, Text *text) {
    PdnSource *source = &input->source;
    bool first = input->total_bytes == 0;
    while (!input->ended && input->pending_bytes < INPUT_BLOCK_BYTES) {
        size_t size = source->read(source->context, input->block + input->pending_bytes,
                                   INPUT_BLOCK_BYTES - input->pending_bytes);
        input->pending_bytes += size;
        input->total_bytes += size;
        input->ended = size == 0;
    }
    if (first) {
        input->foreign_format = detect_foreign_format(input);
        source->encoding =
            source->encoding || !source->decode ? source->encoding : get_marked_encoding(input);
    }
    size_t from = text->length;
    size_t used = input->pending_bytes;
    if (source->encoding) {
        used = source->decode(source->decoder, source->encoding, (Bytes){input->block, used}, text);
    } else {
        used = input->ended ? used : count_complete_bytes(input);
        text_append_bytes(text, input->block, used);
    }
    input->pending_bytes -= used;
    memmove(input->block, input->block + used, input->pending_bytes);
    if (text->length > from) {
        normalize_controls(input, text, from);
    }
    if (input->ended && input->pending_bytes > 0) {
        mark_invalid_line(input); // the last character is truncated
    }
}
