// Why a move is good or bad: a code, its squares and a line of play that shows it. A claim is
// made only when the line bears it out and the scores agree. Each frontend localizes the codes.
#pragma once

#include "base/message.h"
#include "engine/search/engine.h"

// "The mover" is the side that plays the line's first move.
typedef enum {
    WHY_NONE,
    WHY_LINE, // no clear reason: the line alone

    // Against a move. The line starts with that move.
    WHY_LOSES_GAME,     // the line ends with the mover out of pieces or moves
    WHY_LOSES_PIECES,   // it gives more than it takes; squares: where the mover's pieces fall
    WHY_UNSUPPORTED,    // a man is jumped at once, for nothing; squares: it, then the gap behind
    WHY_TAKEN_BACK,     // a capture is answered at once; squares: where the mover's pieces fall
    WHY_GIVES_KING,     // an even trade that costs a king for a man; squares: where pieces fall
    WHY_OPENS_BACK_ROW, // squares: the back-row square left, then where the opponent crowns
    WHY_ALLOWS_KING,    // squares: where the opponent crowns
    WHY_TRADES_BEHIND,  // an even trade with fewer pieces; squares: where pieces fall
    WHY_LEAVES_CENTER,  // squares: the center square given up
    WHY_LOSES_ENDING,   // proved lost, where another move was not
    WHY_DRAWS_ENDING,   // no longer won, where another move was a proved win

    // Against a move. The line starts with the better move that it passed over.
    WHY_MISSES_WIN,    // as WHY_WINS_GAME
    WHY_MISSES_PIECES, // as WHY_WINS_PIECES
    WHY_MISSES_KING,   // as WHY_CROWNS
    WHY_MISSES_TRADE,  // as WHY_TRADES_AHEAD
    WHY_SPARES_KING,   // an even trade that wins a king for a man; squares: where pieces fall

    // For a move. The line starts with that move.
    WHY_FORCED,       // there is no other move
    WHY_WINS_GAME,    // the line ends with the opponent out of pieces or moves
    WHY_WINS_PIECES,  // it takes more than it gives; squares: where the opponent's pieces fall
    WHY_CROWNS,       // squares: where the mover crowns
    WHY_TRADES_AHEAD, // an even trade with more pieces; squares: where pieces fall
    WHY_SUPPORTS,     // fills the gap behind a threatened piece; squares: that piece
    WHY_ESCAPES,      // moves a threatened piece to safety; squares: where it stood
    WHY_TAKES_CENTER, // squares: the center square taken
    WHY_KEEPS_WIN,    // a proved win, too long to show
    WHY_ONLY_DEFENCE, // every other move is far worse

    WHY_CODE_COUNT,
} WhyCode;

enum { MAX_WHY_SQUARES = 24, MAX_WHY_PLIES = 24 };

typedef struct {
    WhyCode code;
    int square_count;
    Square squares[MAX_WHY_SQUARES];
    int length;
    Move line[MAX_WHY_PLIES]; // from the position that was judged
} Why;

// These do not search: they read lines that were searched from `position`, so every score is
// for its side to move and every line starts with that side's move. Short lines are fine.

// Why `played` is worse than `best`. WHY_NONE if it is not worse.
Why why_against(const Position *position, const Line *played, const Line *best);

// The same for an exercise: the line always starts with `played`, so it gives no answer away.
Why why_refuted(const Position *position, const Line *played, const Line *best);

// Why the first of these lines (best first) is a good move. Tips such as the center are named
// only when later lines show that they matter, so pass two or more where you have them.
Why why_for(const Position *position, const Line *lines, int count);

// "loses-pieces" and so on; NULL for WHY_NONE.
const char *why_name(WhyCode code);

// The reason's sentence in locales/*/coach.json, without its line. The code must not be WHY_NONE.
Message why_message(const Position *position, const Why *why);

// The same, from the pieces that the line's even and odd plies capture.
Message why_message_for_captures(WhyCode code, Side mover, const int captures[2]);

// {"code": "loses-pieces", "squares": [15, 7], "line": ["11-15", ...]}, or null for WHY_NONE.
void why_write_json(JsonWriter *json, const char *key, Rules rules, const Why *why);

// Whether the line is legal from this position and shows what the code and squares claim. It goes
// by the rules alone, and shares no code with what finds reasons.
bool why_holds(const Position *position, const Why *why);

// The four dark squares in the middle of the board.
#define CENTER_SQUARES (1ULL << 14 | 1ULL << 15 | 1ULL << 19 | 1ULL << 20)

// The pieces of a side that its opponent could jump, if it were the opponent's turn.
Bitboard threatened_pieces(const Position *position, Side side);
