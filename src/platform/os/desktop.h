// The user's desktop, for `makhos start`. On POSIX systems only the browser is available.
#pragma once

#include <stdbool.h>

// Opens a URL in the browser, or a directory in the file manager, without waiting.
void desktop_open(const char *target);

// The language of the user's desktop, such as "th".
const char *desktop_get_language(void);

// If the program was started by a double click, and so has a console window of its own, restarts
// it without one as `makhos COMMAND` and returns true.
bool desktop_restart_detached(const char *command);

// Whether desktop_restart_detached started this process, so that nobody sees its output.
bool desktop_is_detached(void);

// Shows a message box, and waits until it is closed.
void desktop_show_error(const char *message);

// While set, the computer does not go to sleep from being idle. Call it from one thread only.
void desktop_keep_awake(bool is_awake);

typedef struct {
    const char *label; // NULL ends a list
    void (*run)(void); // on the tray's thread
} TrayItem;

// Shows an icon with a menu. A click runs the first item. The last item must stop the program: it
// also runs at sign-out, and when the installer closes the icon's window.
void tray_show(const char *tooltip, const TrayItem *items);
void tray_remove(void);
