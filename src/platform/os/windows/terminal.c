#include "platform/os/terminal.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static UINT previous_code_page;

static void restore_code_page(void) {
    (void)fflush(stdout);
    SetConsoleOutputCP(previous_code_page);
}

void terminal_initialize(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // Redirected to a file or a pipe, standard error would otherwise be buffered.
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    previous_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        (void)atexit(restore_code_page);
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode = 0;
    if (GetConsoleMode(output, &mode))
        SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// terminal_initialize has selected UTF-8.
void terminal_select_encoding(bool needs_utf8) {
    (void)needs_utf8;
}

bool terminal_is_utf8(void) {
    return true;
}

bool terminal_has_escapes(void) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

TerminalSize terminal_get_size(void) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen))
        return (TerminalSize){24, 80};
    SMALL_RECT window = screen.srWindow;
    return (TerminalSize){window.Bottom - window.Top + 1, window.Right - window.Left + 1};
}
