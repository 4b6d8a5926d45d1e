// Tells a game's moves from the text that people put above, between and among them.
#include "base/bytes.h"
#include "game/notation/characters.h"
#include "game/pdn/draft.h"

#include <string.h>

bool token_is_dash(const Token *token) {
    const char *end = token->start;
    return take_character(&end, '-') && end == token->end;
}

static bool is_symbol_code(uint32_t code) {
    enum { PLUS_MINUS = 0xb1, DAGGER = 0x2020, DOUBLE_DAGGER = 0x2021 };
    // Arrows, mathematical operators, technical and geometric symbols, and their supplements.
    return code == PLUS_MINUS || code == DAGGER || code == DOUBLE_DAGGER ||
           (code >= 0x2190 && code <= 0x25ff) || (code >= 0x27f0 && code <= 0x27ff) ||
           (code >= 0x2a00 && code <= 0x2aff);
}

// A signed decimal such as +0.35, as engines annotate.
static bool is_engine_score(const Token *token) {
    const char *cursor = token->start;
    if (!take_character(&cursor, '+') && !take_character(&cursor, '-')) {
        return false;
    }
    const char *point = read_integer(cursor, &(int){0});
    return point > cursor && *point == '.' && means_digit(point[1]) &&
           read_integer(point + 1, &(int){0}) == token->end;
}

bool token_is_symbol(const Token *token) {
    if (token->kind != TOKEN_WORD) {
        return false;
    }
    bool has_sign = false;
    for (const char *cursor = token->start; cursor < token->end;) {
        Character next = character_at(cursor);
        uint32_t code = 0;
        utf8_read(cursor, (size_t)next.width, &code);
        if (!strchr("-/!?.", next.means)) {
            if (!strchr("+=#~", next.means) && !(next.width > 1 && is_symbol_code(code))) {
                return is_engine_score(token);
            }
            has_sign = true;
        }
        cursor += next.width;
    }
    return has_sign;
}

// A short word of mostly digits, such as 23_19 or 23-l9, but not a date such as 28/12.
static bool is_typo(const Token *token) {
    enum { LONGEST = 6 };
    int length = 0;
    int digits = 0;
    bool joined = false; // by a dash or x, or by anything between two digits
    for (const char *cursor = token->start; token->kind == TOKEN_WORD && cursor < token->end;) {
        Character next = character_at(cursor);
        cursor += next.width;
        bool is_digit = means_digit(next.means);
        if (strchr("/:", next.means) || (!strchr(".!?*", next.means) && ++length > LONGEST)) {
            return false;
        }
        joined |= strchr("-xX", next.means) ||
                  (!is_digit && digits && means_digit(character_at(cursor).means));
        digits += is_digit;
    }
    return joined && digits >= 2 && 2 * digits >= length;
}

// A word, a time, or a time or date with dots.
bool may_start_prose(Lexer *lexer, const Token *token) {
    if (token->kind != TOKEN_NUMBER) {
        return token->kind == TOKEN_WORD || may_be_time(token);
    }
    return token->dots == 1 && means_digit(*token->end) && lexer_peek(lexer).kind == TOKEN_NUMBER;
}

static bool is_chat_token(const Token *token, const Token *before) {
    bool is_smiley =
        token->kind == TOKEN_CLOSE || (token->kind == TOKEN_OPEN && before->end == token->start &&
                                       strchr(":-", token->start[-1]));
    return is_smiley || may_be_time(token) || token->kind == TOKEN_GLYPH;
}

Prose read_prose(Lexer *lexer, const Token *first, bool is_loose) {
    Prose prose = {.whole = *first, .next = *first};
    Token last = *first;
    while (!(prose.meets_typo = is_loose && is_typo(&prose.next))) {
        last = prose.next;
        lexer->cursor = prose.whole.end = last.end;
        prose.has_word |= last.kind == TOKEN_WORD && !token_is_dash(&last);
        prose.next = lexer_peek(lexer);
        bool belongs = prose.next.kind == TOKEN_WORD || prose.next.kind == TOKEN_NUMBER ||
                       (is_loose && is_chat_token(&prose.next, &last));
        if (prose.next.line_breaks > 0 || !belongs) {
            break;
        }
    }
    prose.meets_move = prose.next.kind == TOKEN_MOVE && prose.next.line_breaks == 0;
    prose.is_speaker = prose.has_word && (first->kind == TOKEN_NUMBER ||
                                          memchr(first->start, ':', token_size(&prose.whole)));
    bool names_game =
        starts_with_word(first->start, "game") || starts_with_word(first->start, "เกม");
    prose.is_label =
        last.kind == TOKEN_NUMBER && first->kind == TOKEN_WORD &&
        (names_game ? prose.next.kind == TOKEN_MOVE
                    : prose.meets_move && restarts_numbering(&last) && last.end[-1] != ':');
    return prose;
}

typedef struct {
    bool numbered; // it starts with a move number and a move
    int moves;
    bool from_start; // its first move is one that a game can open with
    bool meets_word;
    bool meets_terminator;
    bool meets_typo;
    bool continues; // after words: on their line, or in a chat's next message
} MoveRun;

// Under either numbering, and letters.
static bool may_open_game(const WrittenMove *move) {
    int from = move->squares[0];
    int to = move->squares[1];
    return move->letters ? from / 8 < 3
                         : (from >= 9 && from <= 12 && to >= 13 && to <= 16) ||
                               (from >= 25 && from <= 28 && to >= 21 && to <= 24);
}

// Looks past a few lines of words for more of the game.
static void read_break(Lexer *lexer, Token token, MoveRun *run) {
    enum { LINES = 8 };
    for (int line = 0; line < LINES && may_start_prose(lexer, &token); line++) {
        Prose prose = read_prose(lexer, &token, true);
        if (prose.meets_typo || prose.meets_move) {
            bool follows = token.line_breaks == 0 || (prose.is_speaker && !prose.is_label);
            run->meets_typo = prose.meets_typo && follows;
            run->continues = follows;
            return;
        }
        token = lexer_next(lexer);
    }
}

// Reads a few tokens of what may be a game's first line.
static MoveRun read_move_run(Lexer *lexer) {
    enum { TOKENS = 8 };
    const char *start = lexer->cursor;
    MoveRun run = {0};
    TokenKind first = lexer_peek(lexer).kind;
    bool left_line = false; // of the last move
    for (int index = 0; index < TOKENS; index++) {
        Token token = lexer_next(lexer);
        // A time of day looks like a capture.
        bool is_move = token.kind == TOKEN_MOVE && (token.written.letters || !token.written.colon);
        run.from_start |= is_move && run.moves == 0 && may_open_game(&token.written);
        run.moves += is_move;
        left_line = !is_move && (left_line || token.line_breaks > 0);
        run.numbered |= is_move && index == 1 && first == TOKEN_NUMBER;
        bool is_annotation = token.kind == TOKEN_GLYPH || token.kind == TOKEN_COMMENT ||
                             token_is_dash(&token) || token_is_symbol(&token) ||
                             (token.kind == TOKEN_NUMBER && !may_start_prose(lexer, &token));
        if (!is_move && !is_annotation) {
            run.meets_word = token.kind == TOKEN_WORD && !left_line;
            run.meets_terminator = token.kind == TOKEN_STAR || token.kind == TOKEN_RESULT;
            if (run.from_start) {
                read_break(lexer, token, &run);
            }
            break;
        }
        if (token.kind == TOKEN_NUMBER && index > 0 &&
            (run.moves == 0 || (token.line_breaks > 0 && restarts_numbering(&token)))) {
            break;
        }
    }
    lexer->cursor = start;
    return run;
}

static bool tag_is_ahead(Seeker *seeker, const Lexer *lexer) {
    if (!seeker->next_tag || seeker->next_tag < lexer->cursor) {
        seeker->next_tag = tag_find(lexer->cursor);
    }
    return *seeker->next_tag != '\0';
}

static bool ends_line(const Token *token) {
    return *skip_spaces(token->end) == '\n';
}

// After other text on its line, and where tagged games follow, a game must look more like one.
static bool is_game(Seeker *seeker, const Lexer *lexer, const Token *first, MoveRun run) {
    enum { LONG_RUN = 4 };
    if (!seeker->mid_line && (run.numbered || run.moves >= 2)) {
        return true;
    }
    if (run.moves >= 2 && (seeker->eager || (run.numbered && may_number_first_move(first)))) {
        return true;
    }
    // Were such a start passed over, the moves after the break could be read as another game.
    if (run.from_start && (run.meets_typo || (run.continues && !tag_is_ahead(seeker, lexer)))) {
        return true;
    }
    return run.moves > seeker->mid_line && !run.meets_word &&
           (run.moves >= LONG_RUN || !tag_is_ahead(seeker, lexer));
}

// One move alone may be a date or a score, unless a number or a terminator goes with it.
static bool looks_like_moves(MoveRun run) {
    return run.moves >= 2 || (run.moves == 1 && run.meets_terminator) ||
           (run.numbered && !run.meets_word);
}

static bool starts_with_typo(const Seeker *seeker, Lexer ahead, const Token *token) {
    if (!is_typo(token)) {
        return false;
    }
    ahead.cursor = token->end;
    Token next = lexer_next(&ahead);
    Prose prose = next.kind == TOKEN_WORD || next.kind == TOKEN_NUMBER
                      ? read_prose(&ahead, &next, true)
                      : (Prose){.meets_move = next.kind == TOKEN_MOVE};
    return (prose.meets_move || prose.meets_typo) && next.line_breaks <= !seeker->mid_line;
}

typedef enum { FOUND_TEXT, FOUND_MOVES, FOUND_GAME } TextKind;

static TextKind classify_next_text(Seeker *seeker, Lexer *lexer) {
    if (seeker->tags_only) {
        return FOUND_TEXT;
    }
    Token token = lexer_peek(lexer);
    if (token.kind == TOKEN_FEN || starts_with_typo(seeker, *lexer, &token)) {
        return FOUND_GAME;
    }
    bool may_be_number = token.kind == TOKEN_NUMBER && (token.dots > 0 || token.value == 1) &&
                         !(seeker->mid_line && ends_line(&token));
    if (token.kind != TOKEN_MOVE && !may_be_number) {
        return FOUND_TEXT;
    }
    MoveRun run = read_move_run(lexer);
    if (is_game(seeker, lexer, &token, run)) {
        return FOUND_GAME;
    }
    bool is_lone_first_move = run.from_start && !seeker->mid_line && ends_line(&token);
    return looks_like_moves(run) || is_lone_first_move ? FOUND_MOVES : FOUND_TEXT;
}

// Past the word, or only up to a position that is glued on, as in "Position:B:W21:B9".
static const char *find_word_end(const Token *word) {
    // The rest of the word is read again, so a huge one could take quadratic time.
    enum { LONGEST_WORD = 512 };
    if (token_size(word) > LONGEST_WORD) {
        return word->end;
    }
    for (const char *cursor = word->start; cursor < word->end;) {
        Character next = character_at(cursor);
        cursor += next.width;
        bool is_latin = next.means > ' ' && means_letter(next.means);
        if (!is_latin && cursor < word->end && find_written_fen_end(cursor)) {
            return cursor;
        }
    }
    return word->end;
}

SeekStep seek_step(Seeker *seeker, Lexer *lexer) {
    TextKind found = tag_starts(lexer->cursor) ? FOUND_GAME : classify_next_text(seeker, lexer);
    if (found == FOUND_GAME) {
        return SEEK_GAME;
    }
    Token token = lexer_next(lexer);
    if (token.kind == TOKEN_UNCLOSED_COMMENT) {
        lexer->cursor = token.start + 1;
    } else if (token.kind == TOKEN_WORD) {
        lexer->cursor = find_word_end(&token);
    } else if (token.kind == TOKEN_COMMENT && classify_next_text(seeker, lexer) == FOUND_GAME) {
        lexer->cursor = token.start;
        return SEEK_GAME;
    }
    seeker->mid_line |= token.kind != TOKEN_COMMENT && !token_is_dash(&token);
    bool starts_run = found == FOUND_MOVES && !seeker->in_run;
    seeker->in_run = found == FOUND_MOVES || (seeker->in_run && token.kind != TOKEN_WORD);
    return starts_run ? SEEK_SKIPPED_MOVES : SEEK_TEXT;
}
