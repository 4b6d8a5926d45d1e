// The container of a table file. docs/developers/endgames.md describes the format.
#pragma once

#include "base/bytes.h"
#include "engine/endgame/placement.h"

#include <string.h>

#define TABLE_MAGIC "MKET"
#define TABLE_DAMAGED "the endgame table is damaged"
#define TABLE_NO_MEMORY "out of memory"

enum {
    TABLE_FORMAT_VERSION = 1,
    TABLE_HEADER_BYTES = 8,   // magic, version, rule set, no-progress limit, section count
    SECTION_HEADER_BYTES = 8, // kind, mover's pieces, waiter's pieces, kings only, payload size
    TABLE_CHECKSUM_BYTES = 4,
    MAX_SECTIONS = 16,
    CHUNK_BYTES = 1 << 15,
};

typedef enum { SECTION_DISTANCES, SECTION_VERDICTS, SECTION_KINDS } SectionKind;

// A piece of a file that is only partly downloaded: see chunked.h.
typedef struct Chunk {
    uint8_t *bytes; // NULL while absent. Consecutive required chunks are contiguous in memory.
    uint32_t checksum;
    uint32_t misses;
    bool is_required;
    bool present;
} Chunk;

// A file that is either whole in memory or in chunks.
typedef struct {
    const uint8_t *start; // NULL if it is in chunks
    size_t size;
    Chunk *chunks;
} TableSource;

// Returns whether the bytes at `offset` are present, and counts a miss for each absent chunk.
bool source_has_range(const TableSource *source, size_t offset, size_t size);

// Copies a range for which source_has_range is true.
static inline void source_read(const TableSource *source, size_t offset, size_t size,
                               uint8_t *output) {
    if (source->start) {
        memcpy(output, source->start + offset, size);
        return;
    }
    for (size_t at = offset; at < offset + size; at++) {
        *output++ = source->chunks[at / CHUNK_BYTES].bytes[at % CHUNK_BYTES];
    }
}

// Returns a pointer to the bytes at `offset`, or NULL if they are past the end of the file or not
// all in required chunks.
const uint8_t *source_get_range(const TableSource *source, size_t offset, size_t size);

typedef struct {
    SectionKind kind;
    Grid grid;
    size_t payload_offset;
    size_t payload_size;
    TableSource source;
} Section;

typedef struct {
    int count;
    Section sections[MAX_SECTIONS];
} TableFile;

static inline uint32_t read_u32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// Checks every byte against the checksum. Returns NULL, or an error message.
const char *table_file_read(Rules rules, Bytes bytes, TableFile *file);

// The same without the checksum, for a file that was checked before or chunk by chunk.
const char *table_file_read_sections(Rules rules, TableSource source, TableFile *file);

// A list of parts is the offset of each part's end, then the parts.
bool are_parts_valid(Bytes list, uint32_t count);

// A part's position from the start of its list. Reads only the list's offsets.
typedef struct {
    size_t offset;
    size_t size;
} PartRange;

PartRange get_part_range(const uint8_t *list, uint32_t count, uint32_t index);
