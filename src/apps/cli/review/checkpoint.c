// A file is the ReviewSummary, each MoveReview, and their CRC-32, as they lie in memory. Only the
// version that wrote it reads it.
#include "apps/cli/review/checkpoint.h"

#include "platform/os/files.h"

#include <string.h>

bool checkpoint_get_path(Text *path, const Game *game, Result result, uint64_t nodes) {
    uint64_t key = mix64(crc32_of(MAKHOS_VERSION, strlen(MAKHOS_VERSION)) ^ nodes << 32);
    key = mix64(key + (uint64_t)result + ((uint64_t)game->positions[0].rules << 8));
    for (int ply = 0; ply <= game->plies; ply++) {
        key = mix64(key ^ position_key(&game->positions[ply]));
    }
    if (!data_directory(path)) {
        return false;
    }
    text_append(path, "/review-checkpoints");
    bool has_directory = !path->failed && directory_create(text_string(path));
    text_format(path, "/%016llx", (unsigned long long)key);
    return has_directory && !path->failed;
}

bool checkpoint_load(const char *path, const Game *game, MoveReview *reviews,
                     ReviewSummary *summary) {
    size_t reviews_size = (size_t)game->plies * sizeof *reviews;
    size_t size = sizeof *summary + reviews_size;
    uint32_t checksum = 0;
    Text file = {0};
    bool is_valid = file_read(path, &file) && file.length == size + sizeof checksum;
    if (is_valid) {
        memcpy(summary, file.bytes, sizeof *summary);
        memcpy(reviews, file.bytes + sizeof *summary, reviews_size);
        memcpy(&checksum, file.bytes + size, sizeof checksum);
        is_valid = checksum == crc32_of(file.bytes, size);
    }
    for (int ply = 0; is_valid && ply < game->plies; ply++) {
        is_valid = reviews[ply].move == game->moves[ply];
    }
    text_free(&file);
    return is_valid;
}

bool checkpoint_save(const char *path, const Game *game, const MoveReview *reviews,
                     const ReviewSummary *summary) {
    Text file = {0};
    text_append_bytes(&file, summary, sizeof *summary);
    text_append_bytes(&file, reviews, (size_t)game->plies * sizeof *reviews);
    uint32_t checksum = crc32_of(file.bytes, file.length);
    text_append_bytes(&file, &checksum, sizeof checksum);
    bool is_saved = !file.failed && file_write_atomic(path, file.bytes, file.length);
    text_free(&file);
    return is_saved;
}
