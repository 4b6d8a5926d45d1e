#include "platform/os/process.h"

#include "platform/os/files.h"
#include "platform/os/native_host.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

void process_ignore_write_signals(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

static const char *exit_message;

static void exit_on_alarm(int signal_number) {
    (void)signal_number;
    (void)!write(STDERR_FILENO, exit_message, strlen(exit_message));
    _exit(0);
}

void process_exit_after(int timeout_ms, const char *message) {
    exit_message = message;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = exit_on_alarm}, NULL);
    struct itimerval timer = {.it_value = {timeout_ms / 1000, timeout_ms % 1000 * 1000L}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

int64_t process_get_resident_bytes(void) {
    Text page_counts = {0};
    file_read("/proc/self/statm", &page_counts);
    const char *resident = strchr(text_string(&page_counts), ' ');
    int64_t bytes = resident ? strtoll(resident, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
    text_free(&page_counts);
    return bytes;
}

int64_t process_get_memory_limit(void) {
    int64_t limit = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    Text groups = {0};
    Text path = {0};
    Text contents = {0};
    file_read("/proc/self/cgroup", &groups);
    const char *entry = strstr(text_string(&groups), "0::");
    const char *group = entry ? entry + strlen("0::") : "";
    text_format(&path, "/sys/fs/cgroup%.*s/memory.max", (int)strcspn(group, "\n"), group);
    file_read(text_string(&path), &contents);
    int64_t group_limit = strtoll(text_string(&contents), NULL, 10); // 0 for "max"
    text_free(&groups);
    text_free(&path);
    text_free(&contents);
    return group_limit > 0 && group_limit < limit ? group_limit : limit;
}

bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument) {
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return started;
}

// On Linux, nice() applies to the calling thread alone.
void thread_lower_priority(void) {
    (void)!nice(5);
}

int processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

static atomic_bool interrupted;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

atomic_bool *stop_on_interrupt(void) {
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &interrupted;
}
