// Where the reader gets its text.
#pragma once

#include "base/bytes.h"
#include "base/text.h"

typedef struct {
    void *context;
    // Returns how many bytes it stored; 0 at the end.
    size_t (*read)(void *context, void *bytes, size_t size);
    // Appends bytes as UTF-8, by iconv or TextDecoder, and returns how many it used. Bytes that
    // the encoding lacks become U+FFFD. NULL if the source is UTF-8 already.
    size_t (*decode)(void *decoder, const char *encoding, Bytes bytes, Text *text);
    void *decoder;
    const char *encoding; // the user's choice; NULL for UTF-8 or what a byte order mark names
} PdnSource;

// Reads UTF-8 from memory, advancing `unread`, which must outlive the reader.
PdnSource pdn_memory_source(Bytes *unread);

// The most that is read, or given to `decode`, at a time.
enum { INPUT_BLOCK_BYTES = 1 << 16 };

// Turns a file's bytes into UTF-8, a block at a time. The only control character left is "\n".
// Set `source` and leave the rest zero.
typedef struct {
    PdnSource source;
    char block[INPUT_BLOCK_BYTES];
    size_t pending_bytes; // at the start of `block`, not yet decoded
    uint64_t total_bytes;
    bool after_return;
    bool ended;
    int line_break_count;
    int first_invalid_line; // the first line with bytes that the encoding lacks, or 0
    bool has_inner_zero;    // a zero byte inside the text, as in UTF-16 with no byte order mark
    bool after_zero;
    const char *foreign_format; // such as "PDF", for a file that is not plain text
} InputDecoder;

// Appends the next block. Sets `ended` with the last.
void decode_next_block(InputDecoder *input, Text *text);
