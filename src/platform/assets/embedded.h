// The arrays of files that cmake/embed.cmake writes.
#pragma once

#include "engine/endgame/tables.h"

#include "base/bytes.h"

#include <string.h>

typedef struct {
    const char *path; // NULL ends an array
    const char *start;
    const char *end;
} EmbeddedFile;

#ifdef _WIN32
#define EMBED_START(name) ".section .rdata,\"dr\"\n"
#define EMBED_END ".text"
#else
#define EMBED_START(name) ".pushsection .rodata." #name ",\"a\"\n"
#define EMBED_END ".popsection"
#endif

// Declares name and name_end around a file's bytes, which are aligned and followed by a zero.
#define EMBED(name, path)                                                                          \
    __asm__(EMBED_START(name) ".balign 64\n" #name ":\n.incbin \"" path "\"\n" #name               \
                              "_end:\n.byte 0\n" EMBED_END);                                       \
    extern __attribute__((visibility("hidden"))) const char name[], name##_end[] // NOLINT

static inline Bytes embedded_bytes(const EmbeddedFile *file) {
    return (Bytes){file->start, (size_t)(file->end - file->start)};
}

static inline Bytes embedded_find(const EmbeddedFile *files, const char *path) {
    for (; files->path; files++)
        if (strcmp(files->path, path) == 0)
            return embedded_bytes(files);
    return (Bytes){0};
}

// Returns new tables that hold the embedded files, or NULL if memory runs out.
Tables *load_embedded_tables(Rules rules);

// Reports on standard error that `file` is not used, unless `error` is NULL.
void warn_unused_file(const char *file, const char *error);
