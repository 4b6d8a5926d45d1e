#include "platform/os/desktop.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// The second fork hands the browser to init, so that it is never a zombie of this process.
void desktop_open(const char *target) {
    pid_t child = fork();
    if (child == 0) {
        if (setsid() >= 0 && fork() == 0) {
            int null = open("/dev/null", O_RDWR);
            for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
                dup2(null, stream);
            closefrom(STDERR_FILENO + 1);
            execlp("xdg-open", "xdg-open", target, NULL);
        }
        _exit(0);
    }
    if (child > 0)
        waitpid(child, NULL, 0);
}

const char *desktop_get_language(void) {
    const char *language = getenv("LANG");
    return language ? language : "en";
}

bool desktop_restart_detached(const char *command) {
    (void)command;
    return false;
}

bool desktop_is_detached(void) {
    return false;
}

void desktop_show_error(const char *message) {
    (void)fprintf(stderr, "%s\n", message);
}

void desktop_keep_awake(bool is_awake) {
    (void)is_awake;
}

void tray_show(const char *tooltip, const TrayItem *items) {
    (void)tooltip;
    (void)items;
}

void tray_remove(void) {
}
