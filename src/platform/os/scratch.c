#include "platform/os/scratch.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#ifndef O_TEMPORARY
#define O_TEMPORARY 0 // Windows' way to delete a file that is open
#endif

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static FILE *open_anonymous(const char *directory) {
    Text path = {0};
    text_format(&path, "%s/scratch.%d.tmp", directory, (int)getpid());
    int file = open(text_string(&path), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC | O_TEMPORARY, 0600);
    if (file >= 0)
        unlink(text_string(&path));
    text_free(&path);
    return file < 0 ? NULL : fdopen(file, "w+b");
}

static bool begin_access(Scratch *scratch, uint64_t offset) {
    pthread_mutex_lock(&lock);
    errno = EIO;
    scratch->file = scratch->file ? scratch->file : open_anonymous(scratch->directory);
    return scratch->file && fseeko(scratch->file, (int64_t)offset, SEEK_SET) == 0;
}

static bool end_access(Scratch *scratch, bool success) {
    scratch->error = success ? scratch->error : errno;
    pthread_mutex_unlock(&lock);
    return success;
}

bool scratch_write(void *context, uint64_t offset, const void *bytes, size_t size) {
    Scratch *scratch = context;
    return end_access(scratch, begin_access(scratch, offset) &&
                                   fwrite(bytes, 1, size, scratch->file) == size &&
                                   fflush(scratch->file) == 0);
}

bool scratch_read(void *context, uint64_t offset, void *bytes, size_t size) {
    Scratch *scratch = context;
    return end_access(scratch, begin_access(scratch, offset) &&
                                   fread(bytes, 1, size, scratch->file) == size);
}

void scratch_close(Scratch *scratch) {
    if (scratch->file)
        (void)fclose(scratch->file);
    scratch->file = NULL;
}
