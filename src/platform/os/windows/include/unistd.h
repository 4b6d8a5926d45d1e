#pragma once
#include_next <unistd.h>

#include <fcntl.h>

#define fsync _commit
#define pipe(ends) _pipe(ends, 1 << 20, _O_BINARY | _O_NOINHERIT)
