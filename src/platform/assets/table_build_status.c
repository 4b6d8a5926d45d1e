#include "platform/assets/table_build_status.h"

#include "engine/endgame/generator/table_specs.h"
#include "platform/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

// A builder holds both locks. Readers test only the second, so they never make a builder fail.
enum { BUILDER_LOCK, RUNNING_LOCK };

static int open_status_file(const char *directory, int flags) {
    Text path = {0};
    text_format(&path, "%s/.build", directory);
    int file = open(text_string(&path), flags | O_CLOEXEC, 0644);
    text_free(&path);
    return file;
}

int table_build_lock(const char *directory) {
    int file = directory_create(directory) ? open_status_file(directory, O_RDWR | O_CREAT) : -1;
    if (file >= 0 && !(file_set_lock(file, BUILDER_LOCK, FILE_EXCLUSIVE, false) &&
                       file_set_lock(file, RUNNING_LOCK, FILE_EXCLUSIVE, true))) {
        int error = errno;
        close(file);
        errno = error;
        return -1;
    }
    return file;
}

// The file is two bytes: the piece count and the percentage.
void table_build_write_status(int lock, TableBuildStatus status) {
    const uint8_t bytes[] = {(uint8_t)status.pieces, (uint8_t)status.percent};
    if (lseek(lock, 0, SEEK_SET) == 0)
        (void)!write(lock, bytes, sizeof bytes);
}

TableBuildStatus table_build_read_status(const char *directory) {
    uint8_t bytes[2] = {0};
    int file = open_status_file(directory, O_RDONLY);
    if (file >= 0) {
        if (!file_set_lock(file, RUNNING_LOCK, FILE_SHARED, false))
            (void)!read(file, bytes, sizeof bytes);
        close(file);
    }
    return (TableBuildStatus){bytes[0], bytes[1]};
}

int count_installed_pieces(const char *directory) {
    int pieces = MAX_TABLE_PIECES;
    for (const TableSpec *spec = LARGE_TABLE_SPECS; spec->name; spec++) {
        Text path = {0};
        text_format(&path, "%s/%s", directory, spec->name);
        if (table_spec_count_pieces(spec) <= pieces && access(text_string(&path), R_OK) != 0)
            pieces = table_spec_count_pieces(spec) - 1;
        text_free(&path);
    }
    return pieces;
}
