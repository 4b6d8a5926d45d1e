#include "platform/os/subprocess.h"

#include "base/text.h"
#include "platform/os/clock.h"
#include "platform/os/windows/spawn.h"

#include <process.h>

static HANDLE to_handle(intptr_t value) {
    return (HANDLE)value; // NOLINT(performance-no-int-to-ptr)
}

static bool start_child(Subprocess *child, const SpawnOptions *options) {
    Spawned spawned;
    bool started = spawn_process(options, &spawned);
    *child = (Subprocess){(intptr_t)spawned.process, (intptr_t)spawned.job, (intptr_t)spawned.input,
                          (intptr_t)spawned.output};
    return started;
}

bool subprocess_start(Subprocess *child, const char *command) {
    return start_child(
        child, &(SpawnOptions){.command = command, .pipes_input = true, .pipes_output = true});
}

bool subprocess_start_self(Subprocess *child, const char *const *arguments, const char *variable) {
    char path[4096] = "";
    GetModuleFileNameA(NULL, path, sizeof path);
    Text command = {0};
    text_format(&command, "\"%s\"", path);
    while (*++arguments)
        text_format(&command, " %s", *arguments);
    bool started = start_child(child, &(SpawnOptions){.command = text_string(&command),
                                                      .variable = variable,
                                                      .has_idle_priority = true});
    text_free(&command);
    return started;
}

bool subprocess_write(const Subprocess *child, const void *bytes, size_t size) {
    DWORD written = 0;
    return WriteFile(to_handle(child->input), bytes, (DWORD)size, &written, NULL);
}

// An anonymous pipe has no timed read, so it is polled.
ptrdiff_t subprocess_read(const Subprocess *child, void *bytes, size_t size, int timeout_ms) {
    HANDLE output = to_handle(child->output);
    int64_t deadline_ms = clock_steady_ms() + timeout_ms;
    DWORD count = 0;
    while (PeekNamedPipe(output, NULL, 0, NULL, &count, NULL)) {
        if (count)
            return ReadFile(output, bytes, (DWORD)size, &count, NULL) ? (ptrdiff_t)count : -1;
        if (clock_steady_ms() >= deadline_ms)
            return 0;
        Sleep(1);
    }
    return -1;
}

void subprocess_close_input(Subprocess *child) {
    if (child->input)
        CloseHandle(to_handle(child->input));
    child->input = 0;
}

int64_t subprocess_get_cpu_us(const Subprocess *child) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used = {0};
    QueryInformationJobObject(to_handle(child->group), JobObjectBasicAccountingInformation, &used,
                              sizeof used, NULL);
    return (used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart) / 10;
}

bool subprocess_reap(Subprocess *child) {
    if (WaitForSingleObject(to_handle(child->id), 0) == WAIT_TIMEOUT)
        return false;
    subprocess_kill(child);
    return true;
}

void subprocess_kill(Subprocess *child) {
    if (!child->id)
        return;
    TerminateProcess(to_handle(child->id), 1);
    WaitForSingleObject(to_handle(child->id), INFINITE);
    subprocess_close_input(child);
    if (child->output)
        CloseHandle(to_handle(child->output));
    CloseHandle(to_handle(child->group));
    CloseHandle(to_handle(child->id));
    child->id = 0;
}

int subprocess_run(const char *const *arguments) {
    return (int)_spawnvp(_P_WAIT, arguments[0], arguments);
}
