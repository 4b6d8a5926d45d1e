// One game as PDN holds it: tags, a start, and moves with their comments and variations.
#pragma once

#include "base/bytes.h"
#include "base/message.h"
#include "game/notation/numbering.h"
#include "game/rules/game.h"

enum {
    PDN_MAX_FILE_BYTES = 512 << 20,
    PDN_MAX_GAME_BYTES = 4 << 20, // both as it is read and as we would write it
    PDN_MAX_ITEMS = 1000000,
    PDN_MAX_PLIES = 5000, // of the main line
    PDN_MAX_NESTING = 100,
    PDN_MAX_TAGS = 200,
    PDN_MAX_TAG_NAME = 64,
    PDN_MAX_NOTES = 8,
    // While a game is read, its Result, GameType, Numbering, SetUp and FEN are tags too.
    PDN_TAG_CAPACITY = PDN_MAX_TAGS + 5,
};

typedef enum {
    ITEM_MOVE,
    ITEM_COMMENT,
    ITEM_GLYPH, // 1 is "!", 2 "?", 3 "!!", 4 "??", 5 "!?", 6 "?!" and 7 a forced or star move
    ITEM_OPEN,  // a variation: another way to play the line's last move
    ITEM_CLOSE,
} PdnItemKind;

typedef struct {
    PdnItemKind kind;
    union {
        Move move;
        size_t comment; // see record_string
        int glyph;
    };
} PdnItem;

typedef struct {
    size_t name; // see record_string
    size_t value;
} StoredTag;

// Start from {0}. The rule set, the start and the result are fields and never tags.
typedef struct {
    Position start;
    Result result;
    StoredTag tags[PDN_TAG_CAPACITY];
    int tag_count;
    PdnItem *items; // in the order of the text; every move is legal
    int item_count;
    int item_capacity;
    Text strings;
    bool out_of_memory;
} PdnRecord;

typedef struct {
    Message message; // from locales/*/pdn.json; its values are safe in a terminal
    int line;
    const char *location; // while the game is being read
} PdnError;

// A game as it was read from a file.
typedef struct {
    int number; // from 1
    int line;
    PdnRecord record; // after an error, what came before it
    bool has_start;   // false if not even the first position could be read
    Position last;
    int plies;
    Numbering numbering;   // of its text; the record always has PDN's
    bool omits_moves;      // moves in the text around it belong to no game; a note names them
    bool has_damaged_text; // its tags or comments have bytes that could not be decoded
    bool failed;
    PdnError error;
    Bytes text; // of a failed game, as it was read; valid until the next call of pdn_read
    // The first few things that were read, but perhaps not as their writer meant. A variation
    // that cannot be played is one: it is kept as a comment.
    PdnError notes[PDN_MAX_NOTES];
    int note_count;
} PdnGame;

static inline const char *record_string(const PdnRecord *record, size_t offset) {
    return offset < record->strings.length ? record->strings.bytes + offset : "";
}

// Empties the record, keeping its memory.
void record_clear(PdnRecord *record);
void record_free(PdnRecord *record);

// Text is cleaned as it is added, so that it reads back the same. A tag with no value, or the
// same as an earlier one, is left out. False if there are too many.
bool record_add_tag(PdnRecord *record, const char *name, size_t name_size, const char *value,
                    size_t value_size);
void record_add_comment(PdnRecord *record, const char *comment, size_t size);
void record_add_item(PdnRecord *record, PdnItem item);

// The first value of a tag, whose name may be in either case, or NULL.
const char *record_tag(const PdnRecord *record, const char *name);
void record_remove_tag(PdnRecord *record, const char *name);

// The name in the Black or White tag, or NULL.
const char *record_get_player(const PdnRecord *record, Side side);

// "White" for a tag name that starts with "Black", and the reverse; otherwise NULL.
const char *get_opposite_color_prefix(const char *name);

// Exchanges "Black" and "White" at the start of each tag name.
void record_swap_players(PdnRecord *record);

// Makes a game of the main line, for the caller to free. False when memory runs out.
bool record_main_line(const PdnRecord *record, Game *game);

// The marks for glyphs 1 to 6, otherwise NULL.
const char *glyph_marks(int glyph);

// Follows a record's items, to know the position at each.
typedef struct {
    Position position;
    Position previous; // before the line's last move
    int ply;           // from the game's start
    bool has_move;
} LineState;

typedef struct {
    LineState lines[PDN_MAX_NESTING + 1];
    int depth;
} RecordWalk;

void walk_start(RecordWalk *walk, const Position *start);

// False, changing nothing, for a variation that follows no move, is too deep or was never opened.
bool walk_step(RecordWalk *walk, PdnItem item);

static inline const LineState *walk_line(const RecordWalk *walk) {
    return &walk->lines[walk->depth];
}
