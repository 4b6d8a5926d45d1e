// A room's code: eight characters that are easy to read aloud and to type.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CODE_LENGTH = 8 };

// Without 0 O, 1 I L, and the letters that pass for 2, 5, 6, 8 and V.
#define CODE_ALPHABET "23456789ACDEFHJKMNPQRTVWXY"

typedef struct {
    char text[CODE_LENGTH + 1];
} RoomCode;

RoomCode code_from_bits(uint64_t random_bits);

// Takes either case, and skips spaces and dashes.
bool code_read(const char *text, size_t length, RoomCode *code);

// The same for exactly `count` letters. `letters` is zero-terminated.
bool letters_read(const char *text, size_t length, char *letters, int count);

// A different number for each code.
uint64_t code_number(RoomCode code);
