// The functions of include/ that are not inline.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

// Disables newline translation for every file that is opened.
__attribute__((constructor)) static void set_binary_mode(void) {
    _fmode = _O_BINARY;
}

ptrdiff_t getline(char **line, size_t *capacity, FILE *stream) {
    size_t length = 0;
    for (int byte = 0; byte != '\n' && (byte = getc(stream)) != EOF;) {
        if (length + 2 > *capacity) {
            char *larger = realloc(*line, 2 * length + 128);
            if (!larger)
                return -1;
            *line = larger;
            *capacity = 2 * length + 128;
        }
        (*line)[length++] = (char)byte;
        (*line)[length] = '\0';
    }
    return length ? (ptrdiff_t)length : -1;
}
