#include "platform/os/subprocess.h"

#include "base/text.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static bool spawn_shell(pid_t *id, char *script, int socket) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char *arguments[] = {"sh", "-c", script, NULL};
    errno = posix_spawn(id, "/bin/sh", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return !errno;
}

// A socket, unlike a pipe, can be written without raising SIGPIPE.
bool subprocess_start(Subprocess *child, const char *command) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    // With exec the command keeps the shell's process id, by which its CPU time is measured.
    Text script = {0};
    text_format(&script, "exec %s", command);
    pid_t id = 0;
    bool started = !script.failed && spawn_shell(&id, script.bytes, ends[1]);
    text_free(&script);
    close(ends[1]);
    if (started)
        *child = (Subprocess){.id = id, .group = id, .input = ends[0], .output = ends[0]};
    else
        close(ends[0]);
    return started;
}

bool subprocess_start_self(Subprocess *child, const char *const *arguments, const char *variable) {
    pid_t parent = getpid();
    pid_t id = fork();
    if (id) {
        *child = (Subprocess){.id = id > 0 ? id : 0, .input = -1, .output = -1};
        return id > 0;
    }
    // First, or at idle priority the child could hold the parent's locks and port for seconds.
    closefrom(STDERR_FILENO + 1);
    (void)!nice(19);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent)
        execve("/proc/self/exe", (char *const *)arguments, (char *[]){(char *)variable, NULL});
    _exit(1);
}

bool subprocess_write(const Subprocess *child, const void *bytes, size_t size) {
    return send((int)child->input, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

ptrdiff_t subprocess_read(const Subprocess *child, void *bytes, size_t size, int timeout_ms) {
    struct pollfd source = {.fd = (int)child->output, .events = POLLIN};
    if (poll(&source, 1, timeout_ms) <= 0)
        return 0;
    ssize_t count = read(source.fd, bytes, size);
    return count > 0 ? count : -1;
}

void subprocess_close_input(Subprocess *child) {
    shutdown((int)child->input, SHUT_WR);
}

int64_t subprocess_get_cpu_us(const Subprocess *child) {
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid((pid_t)child->id, &clock) == 0)
        clock_gettime(clock, &used);
    return (int64_t)used.tv_sec * 1000000 + used.tv_nsec / 1000;
}

bool subprocess_reap(Subprocess *child) {
    siginfo_t status = {0};
    if (waitid(P_PID, (id_t)child->id, &status, WEXITED | WNOHANG | WNOWAIT) == 0 && !status.si_pid)
        return false;
    subprocess_kill(child);
    return true;
}

void subprocess_kill(Subprocess *child) {
    if (!child->id)
        return;
    kill((pid_t)(child->group ? -child->group : child->id), SIGKILL);
    waitpid((pid_t)child->id, NULL, 0);
    if (child->output >= 0)
        close((int)child->output);
    child->id = 0;
}

int subprocess_run(const char *const *arguments) {
    pid_t id = 0;
    int status = 0;
    errno = posix_spawnp(&id, arguments[0], NULL, NULL, (char *const *)arguments, environ);
    if (errno || waitpid(id, &status, 0) != id)
        return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
