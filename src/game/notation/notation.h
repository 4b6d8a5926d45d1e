// Positions and moves as text.
#pragma once

#include "base/message.h"
#include "game/rules/game.h"
#include "game/rules/rejection.h"

#include <stddef.h>

typedef struct {
    char text[128];
} FenText;

typedef struct {
    char text[32];
} MoveText;

typedef struct {
    Message message;     // names the square or the rule; its values are printable ASCII
    Rejection rejection; // for an illegal move
    int off_board;       // the number of a square that the board lacks
} NotationError;

// Red first and squares ascending: B:W21,22,K30:B1,K10.
FenText fen_write(const Position *position);

// Takes a FEN as people and other programs write it: see docs/developers/pdn.md.
bool fen_read(Rules rules, const char *text, Position *position, NotationError *error);

// As fen_read, for a board that is being edited: it may be empty, have too many pieces, or have a
// man on its crowning row. Do not generate moves from the result.
bool fen_read_draft(Rules rules, const char *text, Position *position, NotationError *error);

// With every landing square: 9x18x25.
MoveText move_write(Rules rules, Move move);

// An exact route wins; otherwise a short form is taken where it is unambiguous.
bool move_read(const Position *position, const char *text, Move *move, NotationError *error);

// The legal moves that these squares may mean: the exact route alone if there is one, otherwise
// each route with the same ends that passes the others in order. Fills at most MAX_MOVES.
int moves_matching(const Position *position, const Square *squares, int count, Move *matches);

// move_read for squares that are already parsed.
bool move_from_squares(const Position *position, const Square *squares, int count, Move *move,
                       NotationError *error);

// Plays moves separated by spaces or commas, as a live game: none after the game's end. On
// failure the game holds the moves before the bad one.
bool game_play_text(Game *game, const char *moves, NotationError *error);

// The same for a recorded game, which may go on past a draw that nobody claimed.
bool game_play_record(Game *game, const char *moves, NotationError *error);

// Reads digits as a square's number, and moves past them.
bool read_square_number(const char **cursor, int *number, NotationError *error);

// Reads a square such as c3 as its rank * 8 + its file. Returns its end, or NULL.
const char *read_letter_square(const char *text, uint8_t *cell);

// Black starts on ranks 1 to 3. NO_SQUARE for a light square.
Square square_from_letters(int cell);

// Writes one or two digits, and returns their end.
static inline char *put_square_number(char *at, int number) {
    if (number >= 10)
        *at++ = (char)('0' + number / 10);
    *at++ = (char)('0' + number % 10);
    return at;
}
