#include "domain/room/code.h"

#include <string.h>
#include <utf8proc.h>

static const char ALPHABET[] = CODE_ALPHABET;
enum { ALPHABET_SIZE = sizeof ALPHABET - 1 };

RoomCode code_from_bits(uint64_t random_bits) {
    RoomCode code = {0};
    for (int i = 0; i < CODE_LENGTH; i++) {
        code.text[i] = ALPHABET[random_bits % ALPHABET_SIZE];
        random_bits /= ALPHABET_SIZE;
    }
    return code;
}

bool letters_read(const char *text, size_t length, char *letters, int count) {
    memset(letters, 0, (size_t)count + 1);
    int found = 0;
    for (size_t at = 0; at < length;) {
        int32_t point = 0;
        ssize_t size = utf8proc_iterate((const uint8_t *)text + at, (ssize_t)(length - at), &point);
        if (size < 0)
            return false;
        at += (size_t)size;
        utf8proc_category_t category = utf8proc_category(point);
        if (category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_PD)
            continue;
        if (point >= 'a' && point <= 'z')
            point += 'A' - 'a';
        if (point > 'Z' || !memchr(ALPHABET, point, ALPHABET_SIZE) || found == count)
            return false;
        letters[found++] = (char)point;
    }
    return found == count;
}

bool code_read(const char *text, size_t length, RoomCode *code) {
    return letters_read(text, length, code->text, CODE_LENGTH);
}

uint64_t code_number(RoomCode code) {
    uint64_t number = 0;
    memcpy(&number, code.text, CODE_LENGTH);
    return number;
}
