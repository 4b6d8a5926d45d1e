#pragma once
#include_next <stdlib.h>

#define aligned_alloc(alignment, size) _aligned_malloc(size, alignment)
#define realpath(path, result) _fullpath(result, path, _MAX_PATH)
