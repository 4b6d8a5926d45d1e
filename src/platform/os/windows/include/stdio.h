#pragma once
#include_next <stdio.h>

#include <stddef.h>

#define flockfile _lock_file
#define funlockfile _unlock_file

ptrdiff_t getline(char **line, size_t *capacity, FILE *stream);
