// A table file that is downloaded in chunks on demand, so that a phone can use a 400 MB table. The
// server provides the file's outline: its size and each chunk's checksum. A probe that needs an
// absent chunk returns unknown and counts a miss. Not thread-safe.
#pragma once

#include "base/text.h"
#include "engine/endgame/table_file.h"
#include "engine/endgame/tables.h"

// Appends the outline of a valid file.
void chunked_write_outline(const TableFile *file, Bytes bytes, Text *outline);

// The size is 0 past the end.
Bytes get_chunk(Bytes file, size_t number);

typedef struct ChunkedFile ChunkedFile;

// Returns NULL if the outline is damaged or memory runs out. It must outlive the tables, which it
// joins once it has the chunks that describe its sections.
ChunkedFile *chunked_create(Tables *tables, Bytes outline);
void chunked_destroy(ChunkedFile *file);

// Returns NULL, or an error message.
const char *chunked_add(ChunkedFile *file, size_t number, Bytes bytes);

typedef struct {
    size_t number;
    uint32_t misses; // INT32_MAX if the file cannot be opened without it
} MissingChunk;

// Returns the first absent chunk with misses at or after index `from`, and resets its miss count.
// `misses` is 0 if there is none.
MissingChunk chunked_take_missing(ChunkedFile *file, size_t from);
