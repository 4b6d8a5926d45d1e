#include "platform/os/windows/spawn.h"

#include "platform/os/windows/errors.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { STANDARD_HANDLE_COUNT = 3, MAX_COMMAND_LENGTH = 8192 };

// Returns this process's environment block with `variable` in place of its namesake.
static WCHAR *create_environment(const char *variable) {
    WCHAR *inherited = GetEnvironmentStringsW();
    size_t length = 0;
    while (inherited[length])
        length += wcslen(inherited + length) + 1;
    int capacity = (int)strlen(variable) + 1;
    WCHAR *block = calloc(length + (size_t)capacity + 1, sizeof *block);
    if (block) {
        WCHAR *end = block + MultiByteToWideChar(CP_UTF8, 0, variable, -1, block, capacity);
        size_t name_length = strcspn(variable, "=") + 1;
        for (const WCHAR *entry = inherited; *entry; entry += wcslen(entry) + 1)
            if (_wcsnicmp(entry, block, name_length) != 0)
                end = wmemcpy(end, entry, wcslen(entry)) + wcslen(entry) + 1;
    }
    FreeEnvironmentStringsW(inherited);
    return block;
}

// Returns an inheritable duplicate of `source`, or else a handle of the null device.
static HANDLE create_inheritable(HANDLE source) {
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    if (source && source != INVALID_HANDLE_VALUE &&
        DuplicateHandle(self, source, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS))
        return copy;
    SECURITY_ATTRIBUTES security = {sizeof security, NULL, TRUE};
    return CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                       &security, OPEN_EXISTING, 0, NULL);
}

static HANDLE create_job(HANDLE process) {
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
    return job;
}

static bool create_process(const SpawnOptions *options, HANDLE handles[STANDARD_HANDLE_COUNT],
                           PROCESS_INFORMATION *created) {
    WCHAR command[MAX_COMMAND_LENGTH];
    _Alignas(void *) char attribute_storage[128];
    SIZE_T size = sizeof attribute_storage;
    STARTUPINFOEXW startup = {{.cb = sizeof startup,
                               .dwFlags = STARTF_USESTDHANDLES,
                               .hStdInput = handles[0],
                               .hStdOutput = handles[1],
                               .hStdError = handles[2]},
                              (LPPROC_THREAD_ATTRIBUTE_LIST)attribute_storage};
    if (!MultiByteToWideChar(CP_UTF8, 0, options->command, -1, command, MAX_COMMAND_LENGTH) ||
        !InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size))
        return fail_with_last_error();
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              handles, STANDARD_HANDLE_COUNT * sizeof *handles, NULL, NULL);
    WCHAR *environment = options->variable ? create_environment(options->variable) : NULL;
    DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_SUSPENDED |
                  CREATE_NO_WINDOW | (options->has_idle_priority ? IDLE_PRIORITY_CLASS : 0);
    bool started = CreateProcessW(NULL, command, NULL, NULL, TRUE, flags, environment, NULL,
                                  &startup.StartupInfo, created) ||
                   fail_with_last_error();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    free(environment);
    return started;
}

static void close_if_open(HANDLE handle) {
    if (handle)
        CloseHandle(handle);
}

bool spawn_process(const SpawnOptions *options, Spawned *child) {
    enum { PIPE_BYTES = 1 << 16 };
    *child = (Spawned){0};
    HANDLE input = NULL;
    HANDLE output = NULL;
    bool started =
        ((!options->pipes_input || CreatePipe(&input, &child->input, NULL, PIPE_BYTES)) &&
         (!options->pipes_output || CreatePipe(&child->output, &output, NULL, PIPE_BYTES))) ||
        fail_with_last_error();
    HANDLE handles[STANDARD_HANDLE_COUNT] = {
        create_inheritable(input), create_inheritable(output),
        create_inheritable(options->outlives_parent ? NULL : GetStdHandle(STD_ERROR_HANDLE))};
    PROCESS_INFORMATION created = {0};
    started = started && create_process(options, handles, &created);
    for (int i = 0; i < STANDARD_HANDLE_COUNT; i++)
        CloseHandle(handles[i]);
    close_if_open(input);
    close_if_open(output);
    if (!started) {
        close_if_open(child->input);
        close_if_open(child->output);
        return false;
    }
    child->process = created.hProcess;
    child->job = options->outlives_parent ? NULL : create_job(created.hProcess);
    ResumeThread(created.hThread);
    CloseHandle(created.hThread);
    return true;
}
