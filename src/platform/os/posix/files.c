#include "platform/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

bool file_sync(const char *path) {
    int file = open(path, O_WRONLY | O_CLOEXEC);
    bool is_synced = file >= 0 && fsync(file) == 0;
    return file >= 0 && close(file) == 0 && is_synced;
}

void file_copy_owner(const char *from, const char *to) {
    struct stat info;
    if (stat(from, &info) == 0)
        (void)!chown(to, info.st_uid, info.st_gid);
}

bool file_replace(const char *from, const char *to) {
    if (rename(from, to) != 0)
        return false;
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s", to);
    int directory = open(dirname(path), O_RDONLY | O_CLOEXEC);
    if (directory >= 0) {
        fsync(directory);
        close(directory);
    }
    return true;
}

bool file_set_lock(int file, int index, FileLockMode mode, bool waits) {
    static const short TYPES[] = {F_UNLCK, F_RDLCK, F_WRLCK};
    struct flock lock = {.l_type = TYPES[mode], .l_whence = SEEK_SET, .l_start = index, .l_len = 1};
    if (fcntl(file, waits ? F_OFD_SETLKW : F_OFD_SETLK, &lock) == 0)
        return true;
    errno = errno == EACCES ? EAGAIN : errno;
    return false;
}

int file_duplicate(int file) {
    return fcntl(file, F_DUPFD_CLOEXEC, 0);
}

// A signal handler would miss SIGKILL, so a child waits for the end of a pipe.
bool file_cleaner_start(FileCleaner *cleaner, const char *path) {
    static const char *const SUFFIXES[] = {"", "-wal", "-shm", "-journal"};
    enum { FILE_COUNT = sizeof SUFFIXES / sizeof *SUFFIXES };
    char paths[FILE_COUNT][PATH_MAX + sizeof "-journal"];
    for (int i = 0; i < FILE_COUNT; i++)
        (void)snprintf(paths[i], sizeof paths[i], "%s%s", path, SUFFIXES[i]);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    pid_t child = fork();
    if (child == 0) {
        // A server's sockets and locks must not stay open here.
        dup2(ends[0], STDIN_FILENO);
        closefrom(STDERR_FILENO + 1);
        (void)!read(STDIN_FILENO, &(char){0}, 1);
        for (int i = 0; i < FILE_COUNT; i++)
            unlink(paths[i]);
        _exit(0);
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    close(ends[0]);
    if (child < 0)
        close(ends[1]);
    *cleaner = (FileCleaner){child, ends[1]};
    return child > 0;
}

void file_cleaner_finish(const FileCleaner *cleaner) {
    close((int)cleaner->pipe);
    waitpid((pid_t)cleaner->process, NULL, 0);
}

bool directory_create_one(const char *path) {
    return mkdir(path, 0777) == 0;
}

int64_t directory_get_free_bytes(const char *path) {
    struct statvfs status;
    return statvfs(path, &status) == 0 ? (int64_t)(status.f_bavail * status.f_frsize) : -1;
}

const char *directory_get_home(void) {
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : NULL;
}
