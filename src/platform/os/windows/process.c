#include "platform/os/process.h"

#include "platform/os/native_host.h"

#include <stdio.h>
#include <windows.h>

#include <psapi.h>

// Windows has no such signals.
void process_ignore_write_signals(void) {
}

static void CALLBACK exit_on_timer(void *message, BOOLEAN timed_out) {
    (void)timed_out;
    (void)fputs(message, stderr);
    (void)fflush(stderr);
    TerminateProcess(GetCurrentProcess(), 0);
}

void process_exit_after(int timeout_ms, const char *message) {
    HANDLE timer = NULL;
    CreateTimerQueueTimer(&timer, NULL, exit_on_timer, (void *)message, (DWORD)timeout_ms, 0, 0);
}

int64_t process_get_resident_bytes(void) {
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return (int64_t)counters.WorkingSetSize;
}

int64_t process_get_memory_limit(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return (int64_t)status.ullTotalPhys;
}

bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument) {
    return pthread_create(thread, NULL, run, argument) == 0;
}

void thread_lower_priority(void) {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

int processor_count(void) {
    return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

static atomic_bool interrupted;

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    interrupted = true;
    return TRUE;
}

atomic_bool *stop_on_interrupt(void) {
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    return &interrupted;
}
