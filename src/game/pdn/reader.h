// Reads PDN one game at a time, in constant memory. docs/developers/pdn.md lists the forms that it
// takes.
#pragma once

#include "game/pdn/record.h"
#include "game/pdn/source.h"

typedef struct PdnReader PdnReader;

// The rules are for games that name none. NULL when memory runs out.
PdnReader *pdn_reader_create(PdnSource source, Rules rules);
void pdn_reader_destroy(PdnReader *reader);

// Sets the numbering of Thai games in which neither a tag nor the first move shows it. Without this
// call they are read in PDN's numbering, with the note "pdn.note.unknownNumbering".
void pdn_reader_set_numbering(PdnReader *reader, Numbering numbering);

// Valid until the next call. NULL after the last game.
const PdnGame *pdn_read(PdnReader *reader);

// After the last game: what was wrong with the file as a whole, or NULL.
const Message *pdn_reader_error(const PdnReader *reader);

// After the last game: the message about bytes that could not be decoded, or NULL if all were.
const Message *pdn_reader_encoding_error(PdnReader *reader);

// For a caller that knows a file's size before reading it.
Message pdn_file_too_large(void);
