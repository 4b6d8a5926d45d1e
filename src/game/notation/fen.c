// The one reader of positions, for flags, tags, links and pasted text.
#include "game/notation/characters.h"
#include "game/notation/notation.h"

#include <string.h>

static char *write_side(char *at, const Position *position, Side side) {
    *at++ = ':';
    *at++ = side == BLACK ? 'B' : 'W';
    const char *first = at;
    for (int number = 1; number <= SQUARE_COUNT; number++) {
        Bitboard square = square_bit(square_from_number((Rules)position->rules, number));
        if (!(position->pieces[side] & square))
            continue;
        if (at > first)
            *at++ = ',';
        if (position->kings & square)
            *at++ = 'K';
        at = put_square_number(at, number);
    }
    return at;
}

FenText fen_write(const Position *position) {
    FenText fen = {{position->turn == BLACK ? 'B' : 'W'}};
    write_side(write_side(fen.text + 1, position, RED), position, BLACK);
    return fen;
}

typedef struct {
    const char *cursor;
    Position position;
    NotationError *error;
    bool is_draft; // skips the checks that only a playable position must pass
} FenReader;

// The meaning of the next character that is not a space, in lower case.
static char peek(FenReader *reader) {
    for (;;) {
        Character next = character_at(reader->cursor);
        if (!means_space(next.means))
            return lower_case(next.means);
        reader->cursor += next.width;
    }
}

// Moves past the next character if it is one of these.
static bool accept(FenReader *reader, const char *wanted) {
    char next = peek(reader);
    bool found = next && strchr(wanted, next);
    reader->cursor += found ? character_at(reader->cursor).width : 0;
    return found;
}

static bool fail(FenReader *reader, const char *cause, int square) {
    *reader->error =
        (NotationError){MESSAGE(key_in("errors.fen", cause).text, WITH_NUMBER("square", square))};
    return false;
}

static bool expected(FenReader *reader, const char *what) {
    const char *code = peek(reader) ? "errors.fen.expectedAt" : "errors.fen.expectedAtEnd";
    *reader->error = (NotationError){
        MESSAGE(code, WITH_WORD("what", key_in("errors.fen.part", what).text),
                WITH_TEXT("text", excerpt_of(reader->cursor, strlen(reader->cursor)).text))};
    return false;
}

static bool read_side(FenReader *reader, Side *side) {
    *side = peek(reader) == 'b' ? BLACK : RED;
    return accept(reader, "bw") || expected(reader, "side");
}

static bool starts_square(FenReader *reader) {
    char next = peek(reader);
    return means_digit(next) || (next >= 'a' && next <= 'h');
}

// 21, or c3.
static bool read_square(FenReader *reader, int *number) {
    if (means_digit(peek(reader)))
        return read_square_number(&reader->cursor, number, reader->error);
    uint8_t cell = 0;
    const char *end = read_letter_square(reader->cursor, &cell);
    Square square = end ? square_from_letters(cell) : NO_SQUARE;
    if (square == NO_SQUARE)
        return expected(reader, end ? "darkSquare" : "square");
    reader->cursor = end;
    *number = square_number((Rules)reader->position.rules, square);
    return true;
}

static bool read_range(FenReader *reader, Side side) {
    Position *position = &reader->position;
    bool king = accept(reader, "k");
    int first = 0;
    if (!read_square(reader, &first))
        return false;
    int last = first;
    if (accept(reader, "-") && !read_square(reader, &last))
        return false;
    king = king || accept(reader, "k");
    if (last < first)
        return fail(reader, "backward", first);
    for (int number = first; number <= last; number++) {
        Bitboard square = square_bit(square_from_number((Rules)position->rules, number));
        if (position_occupied(position) & square)
            return fail(reader, "twice", number);
        if (!reader->is_draft && !king && (square & crowning_row(side)))
            return fail(reader, "uncrowned", number);
        position->pieces[side] |= square;
        position->kings |= king ? square : 0;
    }
    return true;
}

static bool read_pieces(FenReader *reader, Side side) {
    for (bool more = peek(reader) == 'k' || starts_square(reader); more;) {
        if (!read_range(reader, side))
            return false;
        more = accept(reader, ",");
    }
    int count = count_squares(reader->position.pieces[side]);
    int max = reader->is_draft ? SQUARE_COUNT : position_rule_set(&reader->position)->men;
    if (count > max)
        *reader->error = (NotationError){MESSAGE(
            "errors.fen.tooMany", WITH_WORD("side", key_in("errors.side", side_name(side)).text),
            WITH_NUMBER("pieces", count), WITH_NUMBER("most", max))};
    return count <= max;
}

// The parts after the turn. A side with no pieces may be left out. Some programs add counters
// (H0:F1), and some write the turn twice: then three sides follow, and the first is the true turn.
static bool read_parts(FenReader *reader) {
    int listed[2] = {0};
    int first_if_empty = -1;
    do {
        int sides = listed[BLACK] + listed[RED];
        if (sides > 0 && accept(reader, "hf")) {
            while (accept(reader, "0123456789")) {
            }
            continue;
        }
        const char *start = reader->cursor;
        Side side = RED;
        if (!read_side(reader, &side))
            return false;
        if (++listed[side] > 1 + ((int)side == first_if_empty)) {
            reader->cursor = start;
            return expected(reader, listed[opponent(side)] ? "end" : side_name(opponent(side)));
        }
        if (!read_pieces(reader, side))
            return false;
        if (sides == 0 && !reader->position.pieces[side])
            first_if_empty = (int)side;
        if (listed[side] == 2)
            reader->position.turn = side;
    } while (accept(reader, ":"));
    return true;
}

static bool read_fen(FenReader reader, Position *position) {
    accept(&reader, "[/");
    if (peek(&reader) && starts_with_word(reader.cursor, "FEN")) {
        reader.cursor += strlen("FEN");
        accept(&reader, ":=");
    }
    accept(&reader, "\"'");
    if (peek(&reader) == '?')
        return fail(&reader, "noTurn", 0);
    if (!read_side(&reader, &reader.position.turn) ||
        !(accept(&reader, ":") || expected(&reader, "colon")) || !read_parts(&reader))
        return false;
    while (accept(&reader, ".\"']/")) {
    }
    if (peek(&reader))
        return expected(&reader, "commaOrEnd");
    if (!reader.is_draft && !position_occupied(&reader.position))
        return fail(&reader, "empty", 0);
    *position = reader.position;
    return true;
}

bool fen_read(Rules rules, const char *text, Position *position, NotationError *error) {
    return read_fen((FenReader){text, {.rules = (uint8_t)rules}, error}, position);
}

bool fen_read_draft(Rules rules, const char *text, Position *position, NotationError *error) {
    return read_fen((FenReader){text, {.rules = (uint8_t)rules}, error, true}, position);
}
