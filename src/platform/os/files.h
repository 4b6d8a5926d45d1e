// Files and directories. On failure each function returns false and leaves the cause in errno.
#pragma once

#include "base/bytes.h"
#include "base/text.h"

// Appends the file to contents. The path "-" is standard input.
bool file_read(const char *path, Text *contents);

// A regular file, copied into memory. A mapping would fault if the file were truncated later.
bool file_load(const char *path, Bytes *contents);
void file_unload(Bytes contents);

// After a crash the file is either as it was or whole.
bool file_write_atomic(const char *path, const void *bytes, size_t size);

// Appends durably.
bool file_append(const char *path, const void *bytes, size_t size);

// Flushes the file's contents to the disk.
bool file_sync(const char *path);

// Gives `to` the owner of `from`, where this process may.
void file_copy_owner(const char *from, const char *to);

// Renames `from` to `to`, replacing a file there, and makes the new name durable.
bool file_replace(const char *from, const char *to);

typedef enum { FILE_UNLOCKED, FILE_SHARED, FILE_EXCLUSIVE } FileLockMode;

// Sets advisory lock number `index` of an open file. The lock belongs to this descriptor and ends
// with it. Without `waits`, a conflict fails with EAGAIN.
bool file_set_lock(int file, int index, FileLockMode mode, bool waits);

// A second descriptor of the file, which child processes do not inherit. Returns -1 on failure.
int file_duplicate(int file);

// A helper process that removes a SQLite file and its journals when this process ends, however
// it ends.
typedef struct {
    intptr_t process;
    intptr_t pipe;
} FileCleaner;

bool file_cleaner_start(FileCleaner *cleaner, const char *path);

// Removes the files now, and waits for the helper.
void file_cleaner_finish(const FileCleaner *cleaner);

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#define OPEN_FILES_CAN_MOVE false
#else
#define PATH_SEPARATORS "/"
#define OPEN_FILES_CAN_MOVE true // whether an open file can be renamed or deleted
#endif

// Creates the directory and its parents. It may exist already.
bool directory_create(const char *path);

// Creates only the last component. Fails with EEXIST if it exists.
bool directory_create_one(const char *path);

typedef struct {
    char **names;
    size_t count;
} DirectoryListing;

// Lists the names that do not start with a dot, in byte order.
bool directory_list(const char *path, DirectoryListing *listing);
void directory_listing_free(DirectoryListing *listing);

// The bytes that this user can still write on the directory's file system, or -1.
int64_t directory_get_free_bytes(const char *path);

// The user's home directory as the system records it, or NULL.
const char *directory_get_home(void);

// Appends the user's data directory, which may not exist yet: $MAKHOS_DATA, else
// $XDG_DATA_HOME/makhos, else ~/.local/share/makhos.
bool data_directory(Text *path);
