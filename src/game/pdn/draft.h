// One game on its way through the reader: decode_next_block, seek_step, scan_game, set_up_game,
// then replay_game.
#pragma once

#include "game/pdn/lexer.h"
#include "game/pdn/record.h"

enum { NO_ENTRY = -1 };

// A move, comment, glyph or parenthesis. A comment's text has no brackets. An opening
// parenthesis reaches to the end of its variation.
typedef struct {
    Token token;
    // For a move, the next move of its line or NO_ENTRY. For an opening parenthesis, its partner.
    int next;
    Move move;     // once replayed; NO_MOVE for the later hops of a capture
    bool unplayed; // a variation to keep as a comment
} Entry;

// Where the tags that decide the game's kind and start were.
typedef struct {
    const char *game_type;
    const char *variant;
    const char *fen;
    bool one_is_broken;
} TagLocations;

typedef struct {
    PdnGame game;
    const char *start;
    Entry *entries;
    int entry_count;
    int entry_capacity;
    int first_move; // or NO_ENTRY
    Token terminator;
    TagLocations tag_locations;
    bool names_rules;
    bool is_loose;           // it has no tag but perhaps a FEN, as when typed or copied from a chat
    bool has_trailing_moves; // moves follow its terminator directly
    bool has_default_numbering;
    Numbering default_numbering; // see pdn_reader_set_numbering
    Text scratch;
} Draft;

// Start from {0}. The pointer is a memory of the text ahead: clear it when the text moves.
typedef struct {
    bool mid_line;  // other text came before the cursor on its line
    bool in_run;    // of moves that are being passed over
    bool tags_only; // set to pass over the rest of a game that was too long
    bool eager;     // set to take moves from inside a sentence too
    const char *next_tag;
} Seeker;

typedef enum {
    SEEK_GAME, // starts at the cursor
    SEEK_TEXT,
    SEEK_SKIPPED_MOVES, // the token began a run of moves that is not taken for a game
} SeekStep;

// The cursor must be at a token. Moves past it, unless a game starts there.
SeekStep seek_step(Seeker *seeker, Lexer *lexer);

// Words outside any brackets, up to the next move or the end of their line.
typedef struct {
    Token whole;
    Token next;
    bool has_word;
    bool meets_move; // on its line
    bool meets_typo; // a word that is nearly a move
    bool is_speaker; // such as a name and a time, before a chat's message
    bool is_label;   // such as "Game 2:", before a new game
} Prose;

// Reads on from its first token. In a loose game, times and smileys are words too.
Prose read_prose(Lexer *lexer, const Token *first, bool is_loose);
bool may_start_prose(Lexer *lexer, const Token *token);
bool token_is_dash(const Token *token);

// Whether a word is an annotator's symbol, such as "+-", a plus-minus sign or "+0.35".
bool token_is_symbol(const Token *token);

// Collects one game's tags and entries. After an error it only finds the game's end.
void scan_game(Draft *draft, Lexer *lexer);

// Finds the rules, the start and the result. False after an error.
bool set_up_game(Draft *draft, Rules rules);

// Renumbers every written move from the other end of the board. Its own inverse.
void reverse_square_numbers(Draft *draft);

// Plays the entries and adds them to the record.
void replay_game(Draft *draft);

// Whether every move of the main line is legal from this start.
bool plays_out(Draft *draft, Position start);

// The code is a key of locales/*/pdn.json. The start of the token's text is its value "text".
PdnError token_error(const char *code, const Token *token);

// Keeps the error that comes first in the text.
void draft_fail(Draft *draft, PdnError error);
void draft_note(Draft *draft, PdnError error);
