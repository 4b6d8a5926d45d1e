#include "engine/endgame/table_file.h"

#include "base/bytes.h"

#include <string.h>

static const char NOT_A_TABLE[] = "not an endgame table";

static const char *check_header(Rules rules, const uint8_t *bytes) {
    if (!bytes || memcmp(bytes, TABLE_MAGIC, 4) != 0) {
        return NOT_A_TABLE;
    }
    if (bytes[4] > TABLE_FORMAT_VERSION) {
        return "the endgame table needs a newer version of Makhos";
    }
    if (bytes[5] != rules || bytes[6] != rule_set(rules)->no_progress_plies) {
        return "the endgame table is for other rules";
    }
    return bytes[4] == TABLE_FORMAT_VERSION && bytes[7] <= MAX_SECTIONS ? NULL : TABLE_DAMAGED;
}

static bool is_known_section(int kind, int movers, int waiters) {
    int max = kind == SECTION_VERDICTS ? MAX_TABLE_PIECES : MAX_TABLE_PIECES - 1;
    return kind < SECTION_KINDS && movers && waiters && movers <= MAX_SIDE_PIECES &&
           waiters <= MAX_SIDE_PIECES && movers + waiters <= max;
}

const char *table_file_read(Rules rules, Bytes bytes, TableFile *file) {
    const uint8_t *start = bytes.data;
    if (bytes.size < TABLE_HEADER_BYTES + TABLE_CHECKSUM_BYTES ||
        memcmp(start, TABLE_MAGIC, 4) != 0) {
        return NOT_A_TABLE;
    }
    size_t checked_size = bytes.size - TABLE_CHECKSUM_BYTES;
    if (crc32_of(start, checked_size) != read_u32(start + checked_size)) {
        return "the endgame table is damaged or cut short";
    }
    return table_file_read_sections(rules, (TableSource){start, bytes.size}, file);
}

const char *table_file_read_sections(Rules rules, TableSource source, TableFile *file) {
    const uint8_t *header = source_get_range(&source, 0, TABLE_HEADER_BYTES + TABLE_CHECKSUM_BYTES);
    const char *error = check_header(rules, header);
    if (error) {
        return error;
    }
    size_t end = source.size - TABLE_CHECKSUM_BYTES;
    size_t offset = TABLE_HEADER_BYTES;
    file->count = header[7];
    for (int i = 0; i < file->count; i++) {
        const uint8_t *fields = source_get_range(&source, offset, SECTION_HEADER_BYTES);
        offset += SECTION_HEADER_BYTES;
        if (!fields || offset > end || read_u32(fields + 4) > end - offset ||
            !is_known_section(fields[0], fields[1], fields[2])) {
            return TABLE_DAMAGED;
        }
        file->sections[i] = (Section){fields[0],
                                      {rules, fields[1], fields[2], fields[3]},
                                      offset,
                                      read_u32(fields + 4),
                                      source};
        offset += file->sections[i].payload_size;
    }
    return offset == end ? NULL : TABLE_DAMAGED;
}

bool source_has_range(const TableSource *source, size_t offset, size_t size) {
    bool present = true;
    for (size_t at = offset / CHUNK_BYTES; !source->start && at * CHUNK_BYTES < offset + size;
         at++) {
        source->chunks[at].misses += !source->chunks[at].present;
        present &= source->chunks[at].present;
    }
    return present;
}

const uint8_t *source_get_range(const TableSource *source, size_t offset, size_t size) {
    if (size == 0 || offset > source->size || size > source->size - offset) {
        return NULL;
    }
    if (source->start) {
        return source->start + offset;
    }
    for (size_t at = offset / CHUNK_BYTES; at * CHUNK_BYTES < offset + size; at++) {
        if (!source->chunks[at].is_required) {
            return NULL;
        }
    }
    return source->chunks[offset / CHUNK_BYTES].bytes + offset % CHUNK_BYTES;
}

static size_t get_part_end(const uint8_t *list, uint32_t index) {
    return read_u32(list + sizeof(uint32_t) * index);
}

bool are_parts_valid(Bytes list, uint32_t count) {
    if (list.size / sizeof(uint32_t) < count) {
        return false;
    }
    size_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (get_part_end(list.data, i) < end) {
            return false;
        }
        end = get_part_end(list.data, i);
    }
    return end == list.size - sizeof(uint32_t) * count;
}

PartRange get_part_range(const uint8_t *list, uint32_t count, uint32_t index) {
    size_t start = index ? get_part_end(list, index - 1) : 0;
    return (PartRange){sizeof(uint32_t) * count + start, get_part_end(list, index) - start};
}
