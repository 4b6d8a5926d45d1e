#include "game/pdn/lexer.h"

#include "game/notation/characters.h"
#include "game/notation/notation.h"
#include "game/pdn/record.h"

#include <string.h>

static const char *read_number_square(const char *text, uint8_t *square) {
    int digits = 0;
    *square = 0;
    for (Character next; means_digit((next = character_at(text)).means); text += next.width) {
        if (++digits > 2) {
            return NULL;
        }
        *square = (uint8_t)(*square * 10 + next.means - '0');
    }
    return digits ? text : NULL;
}

static const char *read_square(const char *text, WrittenMove *move) {
    uint8_t square = 0;
    const char *end =
        move->letters ? read_letter_square(text, &square) : read_number_square(text, &square);
    if (!end || move->count > MAX_JUMPS) {
        return NULL;
    }
    move->squares[move->count++] = square;
    return end;
}

// Returns where the next square should be, or NULL.
static const char *skip_separator(const char *text, WrittenMove *move, bool *spaced) {
    if (*text == ':') {
        move->colon = true;
        return text + 1;
    }
    const char *start = skip_spaces(text);
    Character separator = character_at(start);
    bool dash = separator.means == '-';
    if (!dash && (separator.means | 0x20) != 'x' && separator.means != MEANS_THAI_KEY) {
        return move->letters && start == text ? text : NULL;
    }
    // In "11-15 - 22-18" the dash stands between two moves.
    if (dash && start != text && move->count > 1 && !*spaced) {
        return NULL;
    }
    const char *next = start + separator.width;
    if (dash) {
        take_character(&next, '-');
    }
    const char *square = skip_spaces(next);
    square = *square == '\n' ? skip_spaces(square + 1) : square;
    *spaced |= start != text || square != next;
    return square;
}

static const char *read_written_move(const char *text, WrittenMove *move) {
    *move = (WrittenMove){.letters = !means_digit(character_at(text).means)};
    const char *end = read_square(text, move);
    bool spaced = false;
    for (const char *next; end && (next = skip_separator(end, move, &spaced));) {
        const char *further = read_square(next, move);
        if (!further && means_digit(character_at(next).means)) {
            return NULL; // a date such as 12-25-2024, or more jumps than there can be
        }
        if (!further) {
            break;
        }
        end = further;
    }
    return move->count >= 2 ? end : NULL;
}

// One side's points in halves: 0, 1/2, 1 or 2.
static const char *read_points(const char *text, int *halves) {
    const char *cursor = text;
    *halves = 1;
    if (take_character(&cursor, MEANS_HALF)) {
        return cursor;
    }
    Character digit = character_at(text);
    if (digit.means < '0' || digit.means > '2') {
        return NULL;
    }
    cursor += digit.width;
    if ((digit.means == '1' && take_character(&cursor, '/') && take_character(&cursor, '2')) ||
        (digit.means == '0' && take_character(&cursor, '.') && take_character(&cursor, '5'))) {
        return cursor;
    }
    *halves = 2 * (digit.means - '0');
    return text + digit.width;
}

// In "Game 1: 1. 11-15" there is no score of 1:1.
static bool is_label(const char *after_number) {
    const char *cursor = after_number;
    if (!take_character(&cursor, ':')) {
        return false;
    }
    cursor = skip_spaces(cursor);
    return take_character(&cursor, '1') &&
           (take_character(&cursor, '.') || take_character(&cursor, ')')) &&
           read_written_move(skip_spaces(cursor), &(WrittenMove){0});
}

const char *read_written_result(const char *text, Result *result) {
    int black = 0;
    int red = 0;
    const char *first_end = read_points(text, &black);
    if (!first_end || is_label(first_end)) {
        return NULL;
    }
    const char *cursor = skip_spaces(first_end);
    if (!take_character(&cursor, '-') && !take_character(&cursor, ':')) {
        *result = RESULT_DRAW;
        bool continues = means_digit(character_at(first_end).means) || *first_end == '/'; // a date
        return black == 1 && !continues ? first_end : NULL;
    }
    const char *end = read_points(skip_spaces(cursor), &red);
    if (!end || means_digit(character_at(end).means)) {
        return NULL;
    }
    if (black == red) {
        *result = black ? RESULT_DRAW : RESULT_NONE;
        return black <= 2 ? end : NULL;
    }
    *result = black ? RESULT_BLACK : RESULT_RED;
    return black * red == 0 && black + red > 1 ? end : NULL;
}

static bool means_side(char means) {
    return (means | 0x20) == 'b' || (means | 0x20) == 'w';
}

static bool means_king(char means) {
    return (means | 0x20) == 'k';
}

// Past this character and any spaces.
static const char *skip_character(const char *text) {
    return skip_spaces(text + character_at(text).width);
}

// As in 21, K21 or c3.
static bool starts_piece(const char *text) {
    text = means_king(character_at(text).means) ? skip_character(text) : text;
    text += *text >= 'a' && *text <= 'h';
    return means_digit(character_at(text).means);
}

// Where the first side's pieces begin, or NULL if the text starts no position.
static const char *find_first_pieces(const char *text) {
    if (!means_side(character_at(text).means) || character_at(skip_character(text)).means != ':') {
        return NULL;
    }
    const char *side = skip_character(skip_character(text));
    // "W: b6-a5" is a move.
    if (!means_side(character_at(side).means) || read_written_move(side, &(WrittenMove){0})) {
        return NULL;
    }
    const char *pieces = skip_character(side);
    return starts_piece(pieces) || character_at(pieces).means == ':' ? pieces : NULL;
}

// A move or its number may follow a side with no pieces, so there only a spaced FEN has a space.
static bool space_is_inside(char before, const char *after, bool spaced) {
    char next = character_at(after).means;
    return before == ':' || before == ',' || next == ':' || next == ',' ||
           ((means_king(before) || (spaced && means_side(before))) && starts_piece(after));
}

// Takes mistyped squares too, so that they get an error.
static const char *find_bare_fen_end(const char *text) {
    const char *end = find_first_pieces(text);
    bool spaced = end && end - text > (ptrdiff_t)strlen("B:W");
    for (char before = 0; end;) {
        const char *cursor = skip_spaces(end);
        Character next = character_at(cursor);
        bool belongs = means_digit(next.means) || (next.means > ' ' && means_letter(next.means)) ||
                       next.means == ':' || next.means == ',' || next.means == '-';
        if (!belongs || (cursor > end && !space_is_inside(before, cursor, spaced))) {
            break;
        }
        spaced |= cursor > end;
        before = next.means;
        end = cursor + next.width;
    }
    return end;
}

// From after the opening quote to past the closing one, or to the end of the line.
static const char *find_quoted_end(const char *end) {
    Character next = character_at(end);
    for (; next.means && next.means != '\n' && !means_quote(next.means); next = character_at(end)) {
        end += next.width;
    }
    return end + (means_quote(next.means) ? next.width : 0);
}

const char *find_written_fen_end(const char *text) {
    bool command = *text == '/';
    bool labelled = starts_with_word(text + command, "FEN");
    const char *value = labelled ? skip_spaces(text + command + strlen("FEN")) : text;
    if (labelled && (take_character(&value, ':') || take_character(&value, '='))) {
        value = skip_spaces(value);
    }
    const char *end = NULL;
    if (!means_quote(character_at(value).means)) {
        end = find_bare_fen_end(value);
    } else if (labelled || find_first_pieces(skip_character(value))) {
        end = find_quoted_end(skip_character(value));
        // Prose may quote a word after "FEN".
        end = command || memchr(value, ':', (size_t)(end - value)) ? end : NULL;
    }
    return command && end && *skip_spaces(end) == '/' ? skip_spaces(end) + 1 : end;
}

static bool ends_word(char means) {
    return means == '\0' || strchr(" \n,;{}()[]", means);
}

// Whether the text up to `end` has three letters in a row, which no move has.
static bool contains_word(const char *text, const char *end) {
    int letter_count = 0;
    for (; text < end && letter_count < 3; text += character_at(text).width) {
        letter_count = means_letter(character_at(text).means) ? letter_count + 1 : 0;
    }
    return letter_count == 3;
}

// A semicolon starts a comment, as in chess notation, unless it separates moves or a spreadsheet's
// cells, belongs to a smiley, or would hide the parenthesis that closes a variation.
static bool starts_line_comment(const Lexer *lexer, const char *semicolon) {
    const char *body = skip_spaces(semicolon + 1);
    const char *stop = body + strcspn(body, ";\n{)");
    bool ends_line = *stop == '\n' || *stop == '\0';
    bool is_spaced = semicolon == lexer->text || means_space(semicolon[-1]);
    if (!means_letter(character_at(body).means) || read_written_move(body, &(WrittenMove){0})) {
        return is_spaced && ends_line && contains_word(body, stop);
    }
    if (find_written_fen_end(body)) {
        return false;
    }
    return is_spaced ? ends_line || lexer->depth == 0 : ends_line && body > semicolon + 1;
}

int lexer_skip(Lexer *lexer) {
    int line_breaks = 0;
    for (;;) {
        Character next = character_at(lexer->cursor);
        switch (next.means) {
        case '%':
            lexer->cursor += strcspn(lexer->cursor, "\n");
            break;
        case '\n':
            line_breaks++;
            lexer->cursor++;
            break;
        case ';':
            if (next.width == 1 && starts_line_comment(lexer, lexer->cursor)) {
                return line_breaks;
            }
            lexer->cursor += next.width;
            break;
        case ' ':
        case ',':
        case '.':
        case '>': // quoted mail
            lexer->cursor += next.width;
            break;
        case '"': // round moves and their numbers, as in a spreadsheet's cells
            if (!ends_word(character_at(lexer->cursor + next.width).means) &&
                !means_digit(lexer->cursor[next.width]) &&
                !read_written_move(lexer->cursor + next.width, &(WrittenMove){0})) {
                return line_breaks;
            }
            lexer->cursor += next.width;
            break;
        default:
            return line_breaks;
        }
    }
}

static Token token_to(Token token, TokenKind kind, const char *end) {
    token.kind = kind;
    token.end = end;
    return token;
}

static bool is_within(Span span, const char *location) {
    return span.start && location >= span.start && location < span.end;
}

// The standard ends a comment at the first closing brace, but people nest them. Returns the end
// of the outer comment where the braces pair up before the next tag, otherwise NULL.
static const char *find_nested_comment_end(Lexer *lexer, const char *start) {
    if (is_within(lexer->unbalanced, start)) {
        return NULL;
    }
    int depth = 0;
    const char *cursor = start;
    for (; *cursor && !tag_starts(cursor); cursor++) {
        depth += (*cursor == '{') - (*cursor == '}');
        if (depth == 0) {
            return cursor + 1;
        }
    }
    lexer->unbalanced = (Span){start, cursor};
    return NULL;
}

// A comment may mention a tag, but one that reaches a later game's comment was never closed.
static Token read_comment(Lexer *lexer, Token token) {
    if (is_within(lexer->unclosed, token.start)) {
        return token_to(token, TOKEN_UNCLOSED_COMMENT, lexer->unclosed.end);
    }
    const char *first_tag = NULL;
    bool nested = false;
    const char *cursor = token.start + 1;
    for (; *cursor && *cursor != '}' && !(first_tag && *cursor == '{'); cursor++) {
        nested |= *cursor == '{';
        first_tag = !first_tag && *cursor == '[' && tag_starts(cursor) ? cursor : first_tag;
    }
    if (*cursor != '}') {
        lexer->unclosed = (Span){token.start, first_tag ? first_tag : cursor};
        return token_to(token, TOKEN_UNCLOSED_COMMENT, lexer->unclosed.end);
    }
    const char *outer_end = nested ? find_nested_comment_end(lexer, token.start) : NULL;
    return token_to(token, TOKEN_COMMENT, outer_end ? outer_end : cursor + 1);
}

// The first two marks decide.
static Token read_marks(Token token, const char *marks) {
    char first_two[3] = {marks[0], (char)(marks[1] == '!' || marks[1] == '?' ? marks[1] : 0)};
    token.value = 1;
    while (strcmp(glyph_marks(token.value), first_two) != 0) {
        token.value++;
    }
    return token_to(token, TOKEN_GLYPH, marks + strspn(marks, "!?") + (marks != token.start));
}

static Token read_word(Token token) {
    const char *end = token.start + character_at(token.start).width;
    for (Character next; !ends_word((next = character_at(end)).means);) {
        end += next.width;
    }
    return token_to(token, TOKEN_WORD, end);
}

static Token read_move_number(const Lexer *lexer, Token token) {
    const char *end = read_integer(token.start, &token.value);
    if ((lexer->depth == 0 && take_character(&end, ')')) || take_character(&end, ':')) {
        token.dots = 1;
        return token_to(token, TOKEN_NUMBER, end);
    }
    for (Character next; (next = character_at(skip_spaces(end))).means == '.';) {
        token.dots += next.width; // an ellipsis is three bytes
        end = skip_spaces(end) + next.width;
    }
    bool is_laughter = strncmp(token.start, "555", 3) == 0 && token.dots == 0; // in Thai
    return !is_laughter && (token.dots || *end == '"' || ends_word(character_at(end).means))
               ? token_to(token, TOKEN_NUMBER, end)
               : read_word(token);
}

static Token read_text(const Lexer *lexer, Token token) {
    Result result = RESULT_NONE;
    const char *end = read_written_result(token.start, &result);
    if (end) {
        token.value = (int)result;
        return token_to(token, TOKEN_RESULT, end);
    }
    end = read_written_move(token.start, &token.written);
    if (end) {
        return token_to(token, TOKEN_MOVE, end);
    }
    if (means_digit(character_at(token.start).means)) {
        return read_move_number(lexer, token);
    }
    end = find_written_fen_end(token.start);
    return end ? token_to(token, TOKEN_FEN, end) : read_word(token);
}

static Token read_token(Lexer *lexer, Token token) {
    const char *start = token.start;
    switch (*start) {
    case '\0':
        return token_to(token, TOKEN_END, start);
    case '[':
        return tag_starts(start) ? token_to(token, TOKEN_TAG, tag_read(start).end)
                                 : read_word(token);
    case '{':
        return read_comment(lexer, token);
    case ';':
        return token_to(token, TOKEN_COMMENT, start + strcspn(start, "\n"));
    case '(': {
        size_t marks = strspn(start + 1, "!?");
        return marks && start[1 + marks] == ')' ? read_marks(token, start + 1)
                                                : token_to(token, TOKEN_OPEN, start + 1);
    }
    case ')':
        return token_to(token, TOKEN_CLOSE, start + 1);
    case '*':
        return token_to(token, TOKEN_STAR, start + 1);
    case '!':
    case '?':
        return read_marks(token, start);
    case '$': {
        const char *end = read_integer(start + 1, &token.value);
        return end > start + 1 ? token_to(token, TOKEN_GLYPH, end) : read_word(token);
    }
    default:
        return read_text(lexer, token);
    }
}

Token lexer_next(Lexer *lexer) {
    Token token = {.line_breaks = lexer_skip(lexer)};
    token.start = lexer->cursor;
    token = read_token(lexer, token);
    lexer->cursor = token.end;
    return token;
}
