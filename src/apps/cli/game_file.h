// A PDN file named on the command line, with its errors printed on standard error.
#pragma once

#include "apps/command/command.h"
#include "game/pdn/reader.h"
#include "platform/os/decoder.h"

#include <stdio.h>

typedef struct {
    const Arguments *arguments;
    FILE *stream;
    int read_error; // an errno
    Decoder decoder;
    PdnReader *reader;
} GameFile;

#define ENCODING_FLAG                                                                              \
    FLAG("encoding", "NAME", "the file's encoding, such as windows-1251 or tis-620")

// Opens the first operand, as --encoding and --numbering say. Returns a STATUS; close the file only
// after STATUS_OK.
int game_file_open(GameFile *file, const Arguments *arguments);

// Prints the game's notes and its error. Returns a STATUS.
int game_file_report(const GameFile *file, const PdnGame *game);

// Prints the errors of the file as a whole, and closes it. Returns a STATUS.
int game_file_close(GameFile *file);
