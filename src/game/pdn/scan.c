// Finds where a game ends, and tells its moves from its prose.
#include "game/notation/characters.h"
#include "game/pdn/draft.h"

#include <stdlib.h>
#include <string.h>

enum { STAR_GLYPH = 7 };

typedef struct {
    int open;      // the entry of its parenthesis
    int last_move; // or NO_ENTRY
} OpenLine;

typedef struct {
    Draft *draft;
    Lexer *lexer;
    TagText first_tag;
    bool starts_bare; // with a FEN outside a tag, which tags below it know nothing of
    bool is_chat;
    Token previous;
    OpenLine lines[PDN_MAX_NESTING + 1];
    int moves;       // of the main line
    int last_number; // of the main line
} Scanner;

static bool has_failed(const Scanner *scanner) {
    return scanner->draft->game.failed;
}

// Drops any open variations, so that the entries left can be replayed.
static void fail_scan(Scanner *scanner, const char *code, const Token *token) {
    if (has_failed(scanner)) {
        return;
    }
    draft_fail(scanner->draft, token_error(code, token));
    if (scanner->lexer->depth > 0) {
        scanner->draft->entry_count = scanner->lines[1].open;
        scanner->lexer->depth = 0;
    }
}

static bool add_entry(Scanner *scanner, Token token) {
    Draft *draft = scanner->draft;
    if (!has_failed(scanner) && draft->entry_count == draft->entry_capacity) {
        int capacity = draft->entry_capacity ? draft->entry_capacity * 2 : 256;
        Entry *entries = realloc(draft->entries, (size_t)capacity * sizeof *entries);
        if (entries) {
            draft->entries = entries;
            draft->entry_capacity = capacity;
        } else {
            fail_scan(scanner, "errors.noMemory", &token);
        }
    }
    if (draft->entry_count == PDN_MAX_ITEMS) {
        fail_scan(scanner, "pdn.tooLong", &token);
    }
    if (has_failed(scanner)) {
        return false;
    }
    draft->entries[draft->entry_count++] = (Entry){.token = token, .next = NO_ENTRY};
    return true;
}

static void add_comment(Scanner *scanner, const char *start, const char *end) {
    add_entry(scanner, (Token){.kind = TOKEN_COMMENT, .start = start, .end = end});
}

static void add_move(Scanner *scanner, const Token *token) {
    Draft *draft = scanner->draft;
    if (scanner->lexer->depth == 0 && ++scanner->moves > PDN_MAX_PLIES) {
        fail_scan(scanner, "pdn.tooManyPlies", token);
    }
    if (!add_entry(scanner, *token)) {
        return;
    }
    OpenLine *line = &scanner->lines[scanner->lexer->depth];
    if (line->last_move != NO_ENTRY) {
        draft->entries[line->last_move].next = draft->entry_count - 1;
    } else if (scanner->lexer->depth == 0) {
        draft->first_move = draft->entry_count - 1;
    }
    line->last_move = draft->entry_count - 1;
}

static void open_variation(Scanner *scanner, const Token *token) {
    if (scanner->lexer->depth == PDN_MAX_NESTING) {
        fail_scan(scanner, "pdn.tooDeep", token);
    } else if (add_entry(scanner, *token)) {
        scanner->lines[++scanner->lexer->depth] =
            (OpenLine){scanner->draft->entry_count - 1, NO_ENTRY};
    }
}

static void fail_unclosed_variation(Scanner *scanner) {
    Token open = scanner->draft->entries[scanner->lines[scanner->lexer->depth].open].token;
    fail_scan(scanner, "pdn.unclosedVariation", &open);
}

// Turns the innermost parentheses, which reach at least to `from`, into a comment.
static void convert_variation_to_comment(Scanner *scanner, const char *from) {
    int depth = 1;
    for (; *from && !tag_starts(from); from++) {
        depth += (*from == '(') - (*from == ')');
        if (depth == 0) {
            break;
        }
    }
    scanner->lexer->cursor = from + (depth == 0);
    if (depth > 0) {
        fail_unclosed_variation(scanner);
        return;
    }
    Draft *draft = scanner->draft;
    draft->entry_count = scanner->lines[scanner->lexer->depth--].open;
    add_comment(scanner, draft->entries[draft->entry_count].token.start + 1, from);
}

static void close_variation(Scanner *scanner, const Token *token) {
    OpenLine line = scanner->lines[scanner->lexer->depth];
    if (line.last_move == NO_ENTRY) {
        convert_variation_to_comment(scanner, token->start);
    } else if (add_entry(scanner, *token)) {
        Entry *open = &scanner->draft->entries[line.open];
        open->next = scanner->draft->entry_count - 1;
        open->token.end = token->end;
        scanner->lexer->depth--;
    }
}

static bool is_glued_to_move(const Scanner *scanner, const Token *token) {
    return (scanner->previous.kind == TOKEN_MOVE || scanner->previous.kind == TOKEN_GLYPH ||
            scanner->previous.kind == TOKEN_STAR) &&
           scanner->previous.end == token->start;
}

// A list's bullet, or what stands between two moves. After a number it would be an unknown move.
static bool is_spare_dash(Scanner *scanner, const Token *token) {
    return token_is_dash(token) && scanner->previous.kind != TOKEN_NUMBER &&
           lexer_peek(scanner->lexer).kind == TOKEN_MOVE;
}

// A word with a digit may be a mistyped move, unless it is Thai laughter or a book's footnote.
static bool may_be_mistyped(const Token *token) {
    if (strncmp(token->start, "555", 3) == 0 || strncmp(token->start, "---", 3) == 0) {
        return false;
    }
    const char *cursor = token->start;
    while (cursor < token->end && !means_digit(character_at(cursor).means)) {
        cursor += character_at(cursor).width;
    }
    return cursor < token->end;
}

// A word that annotates the move before it: a symbol, or a mark glued to it, such as a book's
// footnote "---A" or the novelty "N".
static bool is_annotation(const Scanner *scanner, const Token *token) {
    bool is_mark = (token_size(token) == 1 && *token->start == 'N') ||
                   (token_size(token) <= strlen("---AA") && strncmp(token->start, "---", 3) == 0);
    return token_is_symbol(token) || (scanner->lexer->depth > 0 && token->kind == TOKEN_WORD &&
                                      is_mark && is_glued_to_move(scanner, token));
}

static void scan_comment(Scanner *scanner, const Token *token) {
    bool has_braces = *token->start == '{';
    add_comment(scanner, token->start + 1, token->end - has_braces);
    // The semicolon may have been meant to separate two moves.
    if (!has_braces && means_digit(character_at(skip_spaces(token->start + 1)).means)) {
        draft_note(scanner->draft, token_error("pdn.note.prose", token));
    }
}

static void add_prose_comment(Scanner *scanner, const Token *words) {
    add_comment(scanner, words->start, words->end);
    if (!scanner->is_chat) {
        draft_note(scanner->draft, token_error("pdn.note.prose", words));
    }
}

// Words with a move after them are an error: it could be part of the game or of the sentence.
static void scan_word(Scanner *scanner, Token token) {
    if (has_failed(scanner) || is_spare_dash(scanner, &token)) {
        return;
    }
    bool replaces_move = scanner->previous.kind == TOKEN_NUMBER &&
                         !starts_with_word(token.start, "resign") &&
                         !starts_with_word(token.start, "draw");
    if (replaces_move || may_be_mistyped(&token)) {
        fail_scan(scanner, "pdn.notAMove", &token);
        return;
    }
    Prose prose = read_prose(scanner->lexer, &token, scanner->draft->is_loose);
    if (prose.meets_typo) {
        fail_scan(scanner, "pdn.notAMove", &prose.next);
    } else if (is_glued_to_move(scanner, &token)) {
        scanner->lexer->cursor = prose.meets_move ? token.end : prose.whole.end;
        add_comment(scanner, token.start, scanner->lexer->cursor);
    } else if (prose.meets_move) {
        fail_scan(scanner, "pdn.notAMove", &token);
    } else {
        add_prose_comment(scanner, &prose.whole);
    }
}

// What comes after any glyphs and comments, with all the line breaks on the way.
static Token peek_past_annotations(Lexer *lexer) {
    const char *cursor = lexer->cursor;
    int line_breaks = 0;
    Token next;
    do {
        next = lexer_next(lexer);
        line_breaks += next.line_breaks;
    } while (next.kind == TOKEN_GLYPH || next.kind == TOKEN_COMMENT);
    lexer->cursor = cursor;
    next.line_breaks = line_breaks;
    return next;
}

// Whether this token, the next after the cursor, starts moves that are not numbered from 1.
static bool continues_moves(const Lexer *lexer, const Token *next) {
    if (next->kind != TOKEN_NUMBER || next->dots == 0 || restarts_numbering(next)) {
        return next->kind == TOKEN_MOVE;
    }
    Lexer ahead = *lexer;
    ahead.cursor = next->end;
    return lexer_next(&ahead).kind == TOKEN_MOVE;
}

// A star glued to a move marks it, unless the game ends there. A spaced one does so only if more
// moves follow on its line.
static bool star_marks_move(Scanner *scanner, const Token *token) {
    if (is_glued_to_move(scanner, token)) {
        Token next = lexer_peek(scanner->lexer);
        return next.kind != TOKEN_END && next.kind != TOKEN_TAG && !restarts_numbering(&next);
    }
    if (scanner->moves == 0 || *skip_spaces(token->end) == '\n') {
        return false;
    }
    Token next = peek_past_annotations(scanner->lexer);
    return next.line_breaks == 0 && continues_moves(scanner->lexer, &next);
}

static void add_star(Scanner *scanner, Token token) {
    token.kind = TOKEN_GLYPH;
    token.value = STAR_GLYPH;
    add_entry(scanner, token);
}

static void scan_in_variation(Scanner *scanner, const Token *token) {
    if (token->kind == TOKEN_CLOSE) {
        close_variation(scanner, token);
    } else if (token->kind == TOKEN_STAR) {
        add_star(scanner, *token);
    } else if (token->kind == TOKEN_RESULT) {
        add_comment(scanner, token->start, token->end);
    } else if (token->kind != TOKEN_NUMBER || token->dots == 0) {
        convert_variation_to_comment(scanner, token->start);
    }
}

// Bare games may be listed one to a line. Otherwise a new one has a blank line or a 1 before it.
static bool moves_follow_terminator(const Scanner *scanner, const Token *next) {
    if (next->line_breaks > 1 || !continues_moves(scanner->lexer, next)) {
        return false;
    }
    const char *start = scanner->draft->start;
    bool is_listed = next->kind == TOKEN_MOVE && next->line_breaks == 1 &&
                     scanner->last_number == 0 &&
                     !memchr(start, '\n', (size_t)(scanner->lexer->cursor - start));
    return !is_listed;
}

// Comments just after the terminator still belong to the game.
static void scan_ending(Scanner *scanner, const Token *terminator) {
    scanner->draft->terminator = *terminator;
    Token next = lexer_peek(scanner->lexer);
    for (; next.kind == TOKEN_COMMENT && next.line_breaks < 2; next = lexer_peek(scanner->lexer)) {
        scan_comment(scanner, &next);
        scanner->lexer->cursor = next.end;
    }
    if (moves_follow_terminator(scanner, &next)) {
        scanner->draft->has_trailing_moves = true;
        draft_note(scanner->draft, token_error("pdn.note.afterEnd", &next));
    }
}

static bool leave_for_next_game(Scanner *scanner, const Token *token) {
    scanner->lexer->cursor = token->start;
    return false;
}

static bool scan_number(Scanner *scanner, const Token *token) {
    if (restarts_numbering(token) && token->line_breaks > 0 && scanner->moves >= 2) {
        return leave_for_next_game(scanner, token);
    }
    if (token->dots == 0 && (token->value != scanner->last_number + 1 ||
                             lexer_peek(scanner->lexer).kind != TOKEN_MOVE)) {
        scan_word(scanner, *token);
    }
    if (scanner->moves == 0 && !scanner->draft->tag_locations.fen &&
        !may_number_first_move(token) && lexer_peek(scanner->lexer).kind == TOKEN_MOVE) {
        draft_note(scanner->draft, token_error("pdn.note.numbering", token));
    }
    scanner->last_number = token->value;
    return true;
}

static bool is_named(TagText tag, const char *name) {
    return tag.name_size == strlen(name) && starts_with_word(tag.name, name);
}

// Games with neither moves nor a terminator run together, while one game may repeat a tag.
static bool starts_next_game(const Scanner *scanner, const Token *token, TagText tag) {
    const Draft *draft = scanner->draft;
    if (scanner->starts_bare) {
        return true;
    }
    bool repeats_first = tag.name_size == scanner->first_tag.name_size &&
                         memcmp(tag.name, scanner->first_tag.name, tag.name_size) == 0;
    bool repeats_fen = draft->tag_locations.fen && is_named(tag, "FEN");
    bool set_apart = token->line_breaks > 1 || token->kind == TOKEN_FEN;
    return ((repeats_first || repeats_fen) && set_apart) ||
           (repeats_first && draft->tag_locations.fen && !repeats_fen);
}

static const char **get_tag_location(TagLocations *tag_locations, TagText tag) {
    if (is_named(tag, "FEN")) {
        return &tag_locations->fen;
    }
    if (is_named(tag, "GameType")) {
        return &tag_locations->game_type;
    }
    return is_named(tag, "Variant") ? &tag_locations->variant : NULL;
}

static void add_tag(Draft *draft, const Token *token, TagText tag) {
    PdnRecord *record = &draft->game.record;
    int earlier_count = record->tag_count;
    text_clear(&draft->scratch);
    tag_append_value(&draft->scratch, tag);
    record->out_of_memory |= draft->scratch.failed;
    if (!record_add_tag(record, tag.name, tag.name_size, text_string(&draft->scratch),
                        draft->scratch.length)) {
        draft_fail(draft, token_error("pdn.tooManyTags", token));
    }
    const char **location = get_tag_location(&draft->tag_locations, tag);
    if (!location || record->tag_count == earlier_count) {
        return;
    }
    if (*location && location != &draft->tag_locations.variant) {
        draft_fail(draft, token_error("pdn.contradicts", token));
    }
    *location = *location ? *location : token->start;
}

// Takes a tag or a bare FEN that no move precedes. False if it belongs to the next game.
static bool scan_tag(Scanner *scanner, const Token *token) {
    Draft *draft = scanner->draft;
    TagText tag =
        token->kind == TOKEN_TAG
            ? tag_read(token->start)
            : (TagText){"FEN", strlen("FEN"), token->start, token_size(token), token->end, true};
    if (starts_next_game(scanner, token, tag)) {
        return false;
    }
    if (!scanner->first_tag.name) {
        scanner->starts_bare = token->kind == TOKEN_FEN;
        scanner->first_tag = tag;
    }
    draft->is_loose &= is_named(tag, "FEN");
    if (tag.closed) {
        add_tag(draft, token, tag);
    } else {
        draft->tag_locations.one_is_broken |= get_tag_location(&draft->tag_locations, tag) != NULL;
        draft_fail(draft, token_error("pdn.unclosedTag", token));
    }
    return true;
}

// Returns whether the game goes on.
static bool scan_in_main_line(Scanner *scanner, const Token *token) {
    if (token->kind == TOKEN_FEN && *token->start == '/' && scanner->moves > 0) {
        fail_scan(scanner, "pdn.midway", token);
    } else if (token->kind == TOKEN_TAG || token->kind == TOKEN_FEN) {
        return (scanner->moves == 0 && scan_tag(scanner, token)) ||
               leave_for_next_game(scanner, token);
    } else if (token->kind == TOKEN_NUMBER) {
        return scan_number(scanner, token);
    } else if (token->kind == TOKEN_STAR && star_marks_move(scanner, token)) {
        add_star(scanner, *token);
        if (!is_glued_to_move(scanner, token)) {
            draft_note(scanner->draft, token_error("pdn.note.star", token));
        }
    } else if (token->kind == TOKEN_STAR || token->kind == TOKEN_RESULT) {
        scan_ending(scanner, token);
        return false;
    } else if (token->kind == TOKEN_CLOSE && !scanner->draft->is_loose) {
        fail_scan(scanner, "pdn.unopened", token);
    } else if (token->kind == TOKEN_WORD || token->kind == TOKEN_CLOSE) {
        scan_word(scanner, *token);
    }
    return token->kind != TOKEN_END;
}

typedef enum { LINE_OF_GAME, LINE_TAKEN, LINE_OF_NEXT_GAME } LineStart;

// Words at the start of a line may label the next game, or in a chat say who wrote it and when.
static LineStart scan_line_start(Scanner *scanner, const Token *token) {
    Lexer ahead = *scanner->lexer;
    bool is_loose = scanner->draft->is_loose;
    Prose prose = read_prose(&ahead, token, is_loose);
    if (prose.is_label && scanner->moves >= 2) {
        return LINE_OF_NEXT_GAME;
    }
    bool is_talk = prose.is_speaker || (scanner->is_chat && !prose.meets_move && prose.has_word);
    if (!is_loose || !is_talk || has_failed(scanner)) {
        return LINE_OF_GAME;
    }
    scanner->lexer->cursor = ahead.cursor;
    if (!prose.meets_move && !prose.meets_typo) {
        add_prose_comment(scanner, &prose.whole);
    } else if (!scanner->is_chat) {
        scanner->is_chat = true;
        draft_note(scanner->draft, token_error("pdn.note.chat", &prose.whole));
    }
    return LINE_TAKEN;
}

static bool scan_token(Scanner *scanner, const Token *token) {
    if (token->line_breaks > 0 && scanner->lexer->depth == 0 &&
        may_start_prose(scanner->lexer, token)) {
        LineStart start = scan_line_start(scanner, token);
        if (start != LINE_OF_GAME) {
            return start == LINE_TAKEN || leave_for_next_game(scanner, token);
        }
    }
    if (token->kind == TOKEN_MOVE) {
        add_move(scanner, token);
    } else if (token->kind == TOKEN_COMMENT) {
        scan_comment(scanner, token);
    } else if (is_annotation(scanner, token)) {
        add_comment(scanner, token->start, token->end);
    } else if (token->kind == TOKEN_GLYPH) {
        add_entry(scanner, *token);
    } else if (token->kind == TOKEN_OPEN) {
        open_variation(scanner, token);
    } else if (scanner->lexer->depth > 0) {
        scan_in_variation(scanner, token);
    } else if (token->kind == TOKEN_UNCLOSED_COMMENT) {
        fail_scan(scanner, "pdn.unclosedComment", token);
        return false;
    } else {
        return scan_in_main_line(scanner, token);
    }
    return true;
}

void scan_game(Draft *draft, Lexer *lexer) {
    Scanner scanner = {.draft = draft, .lexer = lexer};
    scanner.lines[0].last_move = NO_ENTRY;
    for (bool continues = true; continues;) {
        Token token = lexer_next(lexer);
        continues = scan_token(&scanner, &token);
        scanner.previous = token;
        // Words that were read with it stand between a number and the next token.
        scanner.previous.kind = lexer->cursor == token.end ? token.kind : TOKEN_WORD;
        if (lexer->cursor - draft->start > PDN_MAX_GAME_BYTES) {
            fail_scan(&scanner, "pdn.tooLong", &token);
            return;
        }
    }
}
