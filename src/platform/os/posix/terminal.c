#include "platform/os/terminal.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

// POSIX streams carry bytes unchanged.
void terminal_initialize(void) {
}

// A locale that is named but not installed is nearly always a UTF-8 one.
void terminal_select_encoding(bool needs_utf8) {
    if (!setlocale(LC_CTYPE, "") || (needs_utf8 && !terminal_is_utf8()))
        (void)setlocale(LC_CTYPE, "C.UTF-8");
}

bool terminal_is_utf8(void) {
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

bool terminal_has_escapes(void) {
    const char *type = getenv("TERM");
    return isatty(STDOUT_FILENO) && type && strcmp(type, "dumb") != 0;
}

TerminalSize terminal_get_size(void) {
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0)
        return (TerminalSize){24, 80};
    return (TerminalSize){size.ws_row, size.ws_col};
}
