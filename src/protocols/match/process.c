#include "protocols/match/process.h"

#include "platform/os/clock.h"

#include <string.h>
#include <time.h>

enum { EXIT_TIMEOUT_MS = 500 };

bool process_start(Process *process, const char *command) {
    process->filled = process->taken = 0;
    return subprocess_start(&process->child, command);
}

void process_end(Process *process) {
    if (!process->child.id) {
        return;
    }
    subprocess_close_input(&process->child);
    const char *error;
    int64_t deadline = clock_steady_ms() + EXIT_TIMEOUT_MS;
    while (process_receive(process, deadline, &error)) {
    }
    subprocess_kill(&process->child);
}

bool process_send(Process *process, const char *lines) {
    return subprocess_write(&process->child, lines, strlen(lines));
}

// Returns NULL, or an error message.
static const char *receive_more(Process *process, int64_t deadline_ms) {
    process->filled -= process->taken;
    memmove(process->received, process->received + process->taken, process->filled);
    process->taken = 0;
    if (process->filled == sizeof process->received) {
        return "wrote a line that is too long";
    }
    int64_t left = deadline_ms - clock_steady_ms();
    if (left <= 0) {
        return "did not answer in time";
    }
    ptrdiff_t count = subprocess_read(&process->child, process->received + process->filled,
                                      sizeof process->received - process->filled,
                                      left < 60000 ? (int)left : 60000);
    if (count < 0) {
        return "stopped running";
    }
    process->filled += (size_t)count;
    return NULL;
}

char *process_receive(Process *process, int64_t deadline_ms, const char **error) {
    do {
        char *line = process->received + process->taken;
        char *end = memchr(line, '\n', process->filled - process->taken);
        if (end) {
            *end = '\0';
            process->taken = (size_t)(end + 1 - process->received);
            return line;
        }
        *error = receive_more(process, deadline_ms);
    } while (!*error);
    return NULL;
}

static int64_t read_us(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

int64_t process_cpu_us(const Process *process) {
    return subprocess_get_cpu_us(&process->child);
}

int64_t thread_cpu_us(void) {
    return read_us(CLOCK_THREAD_CPUTIME_ID);
}
