// Paths are UTF-8 because the manifest of makhos.exe selects that code page.
#include "platform/os/files.h"

#include "platform/os/windows/errors.h"
#include "platform/os/windows/spawn.h"

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

bool file_sync(const char *path) {
    int file = _open(path, _O_WRONLY | _O_BINARY);
    bool is_synced = file >= 0 && _commit(file) == 0;
    return file >= 0 && _close(file) == 0 && is_synced;
}

// A file inherits its directory's permissions.
void file_copy_owner(const char *from, const char *to) {
    (void)from;
    (void)to;
}

bool file_replace(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
           fail_with_last_error();
}

static HANDLE get_handle(int file) {
    return (HANDLE)_get_osfhandle(file); // NOLINT(performance-no-int-to-ptr)
}

// Windows' locks block reads and writes, so these lie past the end of any real file.
bool file_set_lock(int file, int index, FileLockMode mode, bool waits) {
    OVERLAPPED range = {.Offset = (DWORD)index, .OffsetHigh = 1U << 24};
    if (mode == FILE_UNLOCKED)
        return UnlockFileEx(get_handle(file), 0, 1, 0, &range) || fail_with_last_error();
    DWORD flags = (mode == FILE_EXCLUSIVE ? LOCKFILE_EXCLUSIVE_LOCK : 0) |
                  (waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    return LockFileEx(get_handle(file), flags, 0, 1, 0, &range) || fail_with_last_error();
}

int file_duplicate(int file) {
    return _dup(file);
}

// The helper reads its input to the end and then deletes. The path goes through a variable, so
// that cmd.exe does not interpret its characters.
bool file_cleaner_start(FileCleaner *cleaner, const char *path) {
    char full_path[4096];
    Text variable = {0};
    text_format(&variable, "MAKHOS_PARTIAL=%s",
                _fullpath(full_path, path, sizeof full_path) ? full_path : path);
    Spawned helper;
    bool started = spawn_process(
        &(SpawnOptions){.command = "cmd.exe /d /v:off /c \"(set /p line=& for /l %i in (1,1,20) do "
                                   "@del /q \"%MAKHOS_PARTIAL%*\") >nul 2>nul\"",
                        .variable = text_string(&variable),
                        .pipes_input = true,
                        .outlives_parent = true},
        &helper);
    text_free(&variable);
    *cleaner = (FileCleaner){(intptr_t)helper.process, (intptr_t)helper.input};
    return started;
}

// NOLINTBEGIN(performance-no-int-to-ptr)
void file_cleaner_finish(const FileCleaner *cleaner) {
    CloseHandle((HANDLE)cleaner->pipe);
    WaitForSingleObject((HANDLE)cleaner->process, INFINITE);
    CloseHandle((HANDLE)cleaner->process);
}
// NOLINTEND(performance-no-int-to-ptr)

bool directory_create_one(const char *path) {
    return _mkdir(path) == 0;
}

int64_t directory_get_free_bytes(const char *path) {
    ULARGE_INTEGER bytes;
    return GetDiskFreeSpaceExA(path, &bytes, NULL, NULL) ? (int64_t)bytes.QuadPart : -1;
}

const char *directory_get_home(void) {
    return getenv("USERPROFILE");
}
