// Loads an engine DLL as CheckerBoard does, and makes a call for each line of standard input:
// "command TEXT", or "move COLOR SECONDS INFO CLOCK PLAY_NOW" and the 64 cells.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef int(WINAPI *GetMove)(int (*)[8], int, double, char *, int *, int, int, void *);
typedef int(WINAPI *EngineCommand)(const char *, char *);

static void call_getmove(GetMove getmove, char *at) {
    int color = strtol(at, &at, 10);
    double seconds = strtod(at, &at);
    int info = strtol(at, &at, 10);
    int clock = strtol(at, &at, 10);
    int play_now = strtol(at, &at, 10);
    int board[8][8];
    for (int cell = 0; cell < 64; cell++)
        board[cell / 8][cell % 8] = strtol(at, &at, 10);
    char status[1024] = "";
    printf("%d|", getmove(board, color, seconds, status, &play_now, info, clock, NULL));
    for (int cell = 0; cell < 64; cell++)
        printf("%d ", board[cell / 8][cell % 8]);
    printf("|%s\n", status);
}

int main(int count, char **words) {
    HMODULE library = count == 2 ? LoadLibraryA(words[1]) : NULL;
    GetMove getmove = (GetMove)GetProcAddress(library, "getmove");
    EngineCommand command = (EngineCommand)GetProcAddress(library, "enginecommand");
    for (char line[2048]; getmove && command && fgets(line, sizeof line, stdin); fflush(stdout)) {
        line[strcspn(line, "\r\n")] = '\0';
        char reply[1024] = "";
        if (strncmp(line, "move ", 5) == 0) {
            call_getmove(getmove, line + 5);
        } else {
            int understood = command(line + strlen("command "), reply);
            printf("%d|%.*s\n", understood, (int)strcspn(reply, "\n"), reply);
        }
    }
    return !getmove || !command || !FreeLibrary(library);
}
