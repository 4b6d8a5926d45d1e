#include "platform/os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(int cause) {
    errno = cause;
    return false;
}

static bool close_preserving_errno(int file, bool success) {
    int cause = errno;
    close(file);
    errno = cause;
    return success;
}

static bool read_all(int file, Text *contents) {
    char block[1 << 16];
    for (;;) {
        ssize_t size = read(file, block, sizeof block);
        if (size < 0 && errno == EINTR)
            continue;
        if (size < 0)
            return false;
        text_append_bytes(contents, block, (size_t)size);
        if (contents->failed)
            return fail(ENOMEM);
        if (size == 0)
            return true;
    }
}

bool file_read(const char *path, Text *contents) {
    if (strcmp(path, "-") == 0)
        return read_all(STDIN_FILENO, contents);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return file >= 0 && close_preserving_errno(file, read_all(file, contents));
}

static bool load_all(int file, Bytes *contents) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return fail(S_ISDIR(status.st_mode) ? EISDIR : EINVAL);
    char *data = malloc((size_t)status.st_size + 1);
    size_t size = 0;
    ssize_t more = 0;
    while (data && (more = read(file, data + size, (size_t)status.st_size - size)) > 0)
        size += (size_t)more;
    if (!data || more < 0) {
        free(data);
        return false;
    }
    *contents = (Bytes){data, size};
    return true;
}

bool file_load(const char *path, Bytes *contents) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    return file >= 0 && close_preserving_errno(file, load_all(file, contents));
}

void file_unload(Bytes contents) {
    free((void *)contents.data);
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return fsync(file) == 0;
}

bool file_write_atomic(const char *path, const void *bytes, size_t size) {
    char temporary_path[4096];
    if (snprintf(temporary_path, sizeof temporary_path, "%s.%d.tmp", path, (int)getpid()) >=
        (int)sizeof temporary_path)
        return fail(ENAMETOOLONG);
    int file = open(temporary_path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    if (close_preserving_errno(file, write_all(file, bytes, size)) &&
        file_replace(temporary_path, path))
        return true;
    int cause = errno;
    unlink(temporary_path);
    return fail(cause);
}

bool directory_create(const char *path) {
    char parent[4096];
    if (snprintf(parent, sizeof parent, "%s/", path) >= (int)sizeof parent)
        return fail(ENAMETOOLONG);
    // A parent that exists may still reject mkdir, as a drive's root does, so only the last error
    // counts.
    int cause = 0;
    for (char *end = parent + 1; (end = strpbrk(end, PATH_SEPARATORS)); end++) {
        char separator = *end;
        *end = '\0';
        if (!directory_create_one(parent) && errno != EEXIST && (!cause || errno != ENOENT))
            cause = errno;
        *end = separator;
    }
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(cause ? cause : errno);
    return S_ISDIR(status.st_mode) || fail(ENOTDIR);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

bool directory_list(const char *path, DirectoryListing *listing) {
    *listing = (DirectoryListing){0};
    DIR *directory = opendir(path);
    if (!directory)
        return false;
    bool has_memory = true;
    for (const struct dirent *entry = NULL; has_memory && (entry = readdir(directory));) {
        if (entry->d_name[0] == '.')
            continue;
        char **names = realloc(listing->names, (listing->count + 1) * sizeof *names);
        char *name = names ? strdup(entry->d_name) : NULL;
        listing->names = names ? names : listing->names;
        has_memory = name != NULL;
        if (has_memory)
            names[listing->count++] = name;
    }
    closedir(directory);
    if (!has_memory)
        directory_listing_free(listing);
    if (listing->count)
        qsort(listing->names, listing->count, sizeof *listing->names, compare_names);
    return has_memory || fail(ENOMEM);
}

void directory_listing_free(DirectoryListing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        free(listing->names[i]);
    free(listing->names);
    *listing = (DirectoryListing){0};
}

static const char *get_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool data_directory(Text *path) {
    const char *home = get_variable("HOME") ? get_variable("HOME") : directory_get_home();
    if (get_variable("MAKHOS_DATA"))
        text_append(path, get_variable("MAKHOS_DATA"));
    else if (get_variable("XDG_DATA_HOME"))
        text_format(path, "%s/makhos", get_variable("XDG_DATA_HOME"));
    else if (home)
        text_format(path, "%s/.local/share/makhos", home);
    else
        return fail(ENOENT);
    return !path->failed || fail(ENOMEM);
}

bool file_append(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "ab");
    bool is_written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && is_written && file_sync(path);
}
