#include "engine/endgame/chunked.h"

#include "engine/endgame/verdict_table.h"

#include <stdlib.h>
#include <string.h>

// An outline is 32-bit words: the file's size, two for each chunk (its checksum, and whether the
// file cannot be opened without it), and the checksum of those.
enum { WORD = sizeof(uint32_t) };

struct ChunkedFile {
    Tables *tables;
    uint8_t *required_bytes; // the required chunks, in order; each other chunk owns its bytes
    size_t size;
    size_t required_left;
    Chunk chunks[];
};

static size_t count_chunks(size_t size) {
    return (size + CHUNK_BYTES - 1) / CHUNK_BYTES;
}

// Returns 0 past the end of the file.
static size_t get_chunk_size(size_t file_size, size_t number) {
    size_t rest = number < count_chunks(file_size) ? file_size - number * CHUNK_BYTES : 0;
    return rest < CHUNK_BYTES ? rest : CHUNK_BYTES;
}

Bytes get_chunk(Bytes file, size_t number) {
    size_t size = get_chunk_size(file.size, number);
    return size ? (Bytes){(const uint8_t *)file.data + number * CHUNK_BYTES, size} : (Bytes){0};
}

static void append_word(Text *text, uint32_t word) {
    text_append_bytes(text, &word, sizeof word);
}

// Only a verdict table's stretches may be loaded after the file is opened.
static bool is_required_chunk(const TableFile *file, size_t number) {
    size_t start = number * CHUNK_BYTES;
    for (const Section *section = file->sections; section < file->sections + file->count;
         section++) {
        size_t payload = section->payload_offset;
        size_t head = section->kind == SECTION_VERDICTS ? verdict_table_head(&section->grid)
                                                        : section->payload_size;
        if (start < payload + head && start + CHUNK_BYTES > payload - SECTION_HEADER_BYTES) {
            return true;
        }
    }
    return false;
}

void chunked_write_outline(const TableFile *file, Bytes bytes, Text *outline) {
    append_word(outline, (uint32_t)bytes.size);
    for (size_t number = 0; number < count_chunks(bytes.size); number++) {
        Bytes chunk = get_chunk(bytes, number);
        append_word(outline, crc32_of(chunk.data, chunk.size));
        append_word(outline, number == 0 || is_required_chunk(file, number));
    }
    append_word(outline, crc32_of(text_string(outline), outline->length));
}

ChunkedFile *chunked_create(Tables *tables, Bytes outline) {
    const uint8_t *words = outline.data;
    size_t size = outline.size >= WORD ? read_u32(words) : 0;
    size_t count = count_chunks(size);
    if (count == 0 || outline.size != WORD * (2 * count + 2) ||
        crc32_of(words, outline.size - WORD) != read_u32(words + outline.size - WORD)) {
        return NULL;
    }
    ChunkedFile *file = calloc(1, sizeof *file + count * sizeof(Chunk));
    if (!file) {
        return NULL;
    }
    *file = (ChunkedFile){.tables = tables, .size = size};
    for (size_t number = 0; number < count; number++) {
        const uint8_t *entry = words + WORD * (2 * number + 1);
        bool is_required = number == 0 || read_u32(entry + WORD) != 0;
        file->chunks[number] = (Chunk){.checksum = read_u32(entry), .is_required = is_required};
        file->required_left += is_required;
    }
    uint8_t *next = file->required_bytes = calloc(file->required_left, CHUNK_BYTES);
    if (!next) {
        free(file);
        return NULL;
    }
    for (size_t number = 0; number < count; number++) {
        if (file->chunks[number].is_required) {
            file->chunks[number].bytes = next;
            next += CHUNK_BYTES;
        }
    }
    return file;
}

void chunked_destroy(ChunkedFile *file) {
    if (!file) {
        return;
    }
    for (size_t number = 0; number < count_chunks(file->size); number++) {
        if (!file->chunks[number].is_required) {
            free(file->chunks[number].bytes);
        }
    }
    free(file->required_bytes);
    free(file);
}

const char *chunked_add(ChunkedFile *file, size_t number, Bytes bytes) {
    if (!bytes.size || bytes.size != get_chunk_size(file->size, number) ||
        crc32_of(bytes.data, bytes.size) != file->chunks[number].checksum) {
        return TABLE_DAMAGED;
    }
    Chunk *chunk = &file->chunks[number];
    if (chunk->present) {
        return NULL;
    }
    chunk->bytes = chunk->is_required ? chunk->bytes : malloc(bytes.size);
    if (!chunk->bytes) {
        return TABLE_NO_MEMORY;
    }
    memcpy(chunk->bytes, bytes.data, bytes.size);
    chunk->present = true;
    if (!chunk->is_required || --file->required_left > 0) {
        return NULL;
    }
    return tables_add_chunked(file->tables, file->size, file->chunks);
}

MissingChunk chunked_take_missing(ChunkedFile *file, size_t from) {
    for (size_t number = from; number < count_chunks(file->size); number++) {
        Chunk *chunk = &file->chunks[number];
        MissingChunk missing = {number, chunk->is_required ? INT32_MAX : chunk->misses};
        chunk->misses = 0;
        if (!chunk->present && missing.misses) {
            return missing;
        }
    }
    return (MissingChunk){0};
}
