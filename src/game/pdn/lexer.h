// Splits text into tokens. No input makes it look at the same text more than a few times.
#pragma once

#include "base/text.h"
#include "game/rules/game.h"

// The shape of a move, before any rule is applied.
typedef struct {
    uint8_t count;
    bool letters;                   // as in c3-d4; each square is then its rank * 8 + its file
    bool colon;                     // as in c3:e5
    uint8_t squares[MAX_JUMPS + 1]; // as written, so perhaps off the board
} WrittenMove;

typedef enum {
    TOKEN_END,
    TOKEN_TAG, // closed or not
    TOKEN_FEN, // outside a tag
    TOKEN_MOVE,
    TOKEN_NUMBER, // value: the move's number
    TOKEN_RESULT, // value: a Result
    TOKEN_STAR,
    TOKEN_GLYPH,   // value: its number
    TOKEN_COMMENT, // in braces, or from a semicolon to the end of the line
    TOKEN_UNCLOSED_COMMENT,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_WORD,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    const char *end;
    int line_breaks; // just before it
    int value;
    int dots; // after a number: 0 for none, 1, or more for Red's move
    WrittenMove written;
} Token;

typedef struct {
    const char *start;
    const char *end;
} Span;

// Set `text` and `cursor`, and leave the rest zero.
typedef struct {
    const char *text; // the start of the buffer
    const char *cursor;
    int depth;       // of parentheses, kept by the caller; outside, "1)" is a number
    Span unclosed;   // no brace closes here
    Span unbalanced; // braces do not pair up here
} Lexer;

Token lexer_next(Lexer *lexer);

// Moves to the next token's start, and returns the line breaks passed.
int lexer_skip(Lexer *lexer);

static inline Token lexer_peek(Lexer *lexer) {
    const char *cursor = lexer->cursor;
    Token token = lexer_next(lexer);
    lexer->cursor = cursor;
    return token;
}

static inline size_t token_size(const Token *token) {
    return (size_t)(token->end - token->start);
}

static inline bool restarts_numbering(const Token *token) {
    return token->kind == TOKEN_NUMBER && token->value == 1 && token->dots == 1;
}

// A number with a colon may be a label's, as in "Game 2: 11-15".
static inline bool may_number_first_move(const Token *number) {
    return number->value == 1 || number->end[-1] == ':';
}

// A capture such as 10:17 may be a time of day.
static inline bool may_be_time(const Token *token) {
    return token->kind == TOKEN_MOVE && !token->written.letters && token->end[-3] == ':' &&
           token->written.count <= 3 && token->written.squares[0] < 24;
}

// Returns the end of the result, or NULL if the text starts none.
const char *read_written_result(const char *text, Result *result);

// The end of a FEN outside a tag, perhaps quoted or labelled, or of the standard's /FEN "..."/
// command. NULL if the text starts none.
const char *find_written_fen_end(const char *text);

// A tag: [Name "value"], and what people and programs make of that.
typedef struct {
    const char *name;
    size_t name_size;
    const char *value; // still escaped
    size_t value_size;
    const char *end; // of the whole tag, or of the text given up on
    bool closed;
} TagText;

bool tag_starts(const char *text);

// The text must start a tag.
TagText tag_read(const char *text);

// The first tag in the text, or the text's end.
const char *tag_find(const char *text);

void tag_append_value(Text *text, TagText tag);
