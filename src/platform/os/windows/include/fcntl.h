#pragma once
#include_next <fcntl.h>

// Includes binary mode, because a DLL does not link the constructor in libc.c that makes it the
// default.
#define O_CLOEXEC (_O_NOINHERIT | _O_BINARY)
#define O_NOFOLLOW 0
#define O_NONBLOCK 0
