#include "game/notation/characters.h"
#include "game/notation/notation.h"
#include "game/notation/numbering.h"
#include "game/rules/movegen.h"

#include <string.h>

MoveText move_write(Rules rules, Move move) {
    return move_write_numbered(rules, NUMBERING_PDN, move);
}

bool read_square_number(const char **cursor, int *number, NotationError *error) {
    const char *start = *cursor;
    *cursor = read_integer(start, number);
    if (*number >= 1 && *number <= SQUARE_COUNT) {
        return true;
    }
    Excerpt digits = excerpt_of(start, (size_t)(*cursor - start));
    *error = (NotationError){MESSAGE("errors.noSquare", *number > LARGEST_INTEGER
                                                            ? WITH_TEXT("square", digits.text)
                                                            : WITH_NUMBER("square", *number)),
                             .off_board = *number};
    return false;
}

const char *read_letter_square(const char *text, uint8_t *cell) {
    int file = (*text | 0x20) - 'a';
    if (file < 0 || file >= 8) {
        return NULL;
    }
    Character rank = character_at(text + 1);
    const char *end = text + 1 + rank.width;
    if (rank.means < '1' || rank.means > '8' || means_digit(character_at(end).means)) {
        return NULL;
    }
    *cell = (uint8_t)((rank.means - '1') * 8 + file);
    return end;
}

Square square_from_letters(int cell) {
    int file = cell % 8;
    int rank = cell / 8;
    return (file + rank) % 2 ? NO_SQUARE : square_at_index(rank * 4 + (7 - file) / 2);
}

// Whether the route starts with the first square and passes the others in order.
static bool passes(const Route *route, const Square *squares, int count) {
    int seen = 1;
    for (int index = 1; index < route->length && seen < count; index++) {
        seen += route->squares[index] == squares[seen];
    }
    return route->squares[0] == squares[0] && seen == count;
}

int moves_matching(const Position *position, const Square *squares, int count, Move *matches) {
    MoveList list;
    legal_moves(position, &list);
    int found = 0;
    for (int index = 0; index < list.count && count >= 2; index++) {
        Move move = list.moves[index];
        if (move_from(move) != squares[0] || move_to(move) != squares[count - 1]) {
            continue;
        }
        Route route = move_route(move);
        if (passes(&route, squares, count)) {
            if (route.length == count) {
                matches[0] = move;
                return 1;
            }
            matches[found++] = move;
        }
    }
    return found;
}

// Adds the word "moves": the first few of those that these pieces make, as "A or B".
static void list_moves(Message *message, Rules rules, const Move *moves, int count,
                       Bitboard pieces) {
    static const char NAMES[][2] = {"a", "b", "c", "d"};
    enum { LISTED = sizeof NAMES / sizeof *NAMES };
    int found = 0;
    for (const Move *move = moves; move < moves + count && found <= LISTED; move++) {
        if ((square_bit(move_from(*move)) & pieces) && found++ < LISTED) {
            message_add(message, WITH_TEXT(NAMES[found - 1], move_write(rules, *move).text));
        }
    }
    message_add(message,
                WITH_WORD("moves", key_in("errors.oneOf", number_text(found - 1).text).text));
}

static NotationError rejection_of(const Position *position, const Square *squares, int count) {
    Rules rules = (Rules)position->rules;
    Rejection rejection = explain_route(position, squares, count);
    const char *name =
        rejection.code == REJECTION_NONE ? "one-square" : rejection_name(rejection.code);
    Square named = rejection.squares ? first_square(rejection.squares) : squares[0];
    NotationError error = {MESSAGE(key_in("errors.refusal", name).text,
                                   WITH_NUMBER("square", square_number(rules, named))),
                           rejection};
    if (rejection.code == REJECTION_MUST_CAPTURE || rejection.code == REJECTION_MUST_CONTINUE) {
        MoveList list;
        legal_moves(position, &list);
        list_moves(&error.message, rules, list.moves, list.count,
                   rejection.code == REJECTION_MUST_CAPTURE ? rejection.squares
                                                            : square_bit(squares[0]));
    }
    return error;
}

bool move_from_squares(const Position *position, const Square *squares, int count, Move *move,
                       NotationError *error) {
    Move matches[MAX_MOVES];
    int found = moves_matching(position, squares, count, matches);
    if (found == 0) {
        *error = rejection_of(position, squares, count);
    } else if (found > 1) {
        *error = (NotationError){MESSAGE("errors.move.ambiguous")};
        list_moves(&error->message, (Rules)position->rules, matches, found, ALL_SQUARES);
    } else {
        *move = matches[0];
    }
    return found == 1;
}

static bool read_word(const Position *position, const char *text, const char *end, Move *move,
                      NotationError *error) {
    Square squares[MAX_JUMPS + 1];
    int count = 0;
    for (const char *cursor = text; cursor < end && means_digit(*cursor) && count <= MAX_JUMPS;) {
        int number = 0;
        if (!read_square_number(&cursor, &number, error)) {
            return false;
        }
        squares[count++] = square_from_number((Rules)position->rules, number);
        if (cursor == end && count >= 2) {
            return move_from_squares(position, squares, count, move, error);
        }
        if (cursor >= end || !strchr("-xX", *cursor++)) {
            break;
        }
    }
    *error = (NotationError){MESSAGE(
        "errors.move.notAMove", WITH_TEXT("text", excerpt_of(text, (size_t)(end - text)).text))};
    return false;
}

bool move_read(const Position *position, const char *text, Move *move, NotationError *error) {
    while (means_space(*text)) {
        text++;
    }
    const char *end = text + strlen(text);
    while (end > text && means_space(end[-1])) {
        end--;
    }
    return read_word(position, text, end, move, error);
}

static bool play_word(Game *game, const char *text, const char *end, bool is_live,
                      NotationError *error) {
    Outcome outcome = is_live ? game_outcome(game) : (Outcome){RESULT_NONE};
    if (outcome.result != RESULT_NONE) {
        *error = (NotationError){MESSAGE(
            "errors.move.over",
            WITH_WORD("reason", key_in("errors.reason", reason_name(outcome.reason)).text))};
        return false;
    }
    Move move = NO_MOVE;
    if (!read_word(game_position(game), text, end, &move, error)) {
        return false;
    }
    if (!game_play(game, move)) {
        *error = (NotationError){MESSAGE("errors.noMemory")};
        return false;
    }
    return true;
}

static bool play_words(Game *game, const char *moves, bool is_live, NotationError *error) {
    static const char SEPARATORS[] = " ,\t\r\n";
    for (int count = 1; *(moves += strspn(moves, SEPARATORS)); count++) {
        size_t length = strcspn(moves, SEPARATORS);
        if (!play_word(game, moves, moves + length, is_live, error)) {
            message_wrap(&error->message, "errors.move.numbered", "cause");
            message_add(&error->message, WITH_NUMBER("number", count));
            message_add(&error->message, WITH_TEXT("move", excerpt_of(moves, length).text));
            return false;
        }
        moves += length;
    }
    return true;
}

bool game_play_text(Game *game, const char *moves, NotationError *error) {
    return play_words(game, moves, true, error);
}

bool game_play_record(Game *game, const char *moves, NotationError *error) {
    return play_words(game, moves, false, error);
}
