// A searched line played out on the board, and what happens along it. Gains and sides are from
// the view of the mover, who plays the first move.
#pragma once

#include "game/rules/movegen.h"
#include "teaching/coach/why.h"

enum { MAX_PLAYOUT_PLIES = MAX_WHY_PLIES + 12, NO_PLY = -1 };

typedef struct {
    int length;
    Move moves[MAX_PLAYOUT_PLIES];
    Position positions[MAX_PLAYOUT_PLIES + 1];
} Playout;

// Goes on past the line's end while captures are due or there is only one move.
Playout playout_of(const Position *position, const Line *line);

static inline Side playout_mover(const Playout *playout) {
    return playout->positions[0].turn;
}

static inline bool capture_is_due(const Position *position) {
    return capturing_pieces(position, position->turn) != 0;
}

static inline int piece_lead(const Position *position, Side side) {
    return count_squares(position->pieces[side]) - count_squares(position->pieces[opponent(side)]);
}

// Pieces taken less pieces given, over the first plies.
int playout_gain(const Playout *playout, int plies);

// The pieces that a side has won after these plies. 0 unless no capture is due, and the line does
// not go on to win them back.
int lasting_gain(const Playout *playout, Side side, int plies);

// These give how many plies show the event, at most `limit`, or NO_PLY.

// A side has a lasting gain.
int plies_to_win_pieces(const Playout *playout, Side side, int limit);
// A side crowns a man that is not taken straight away.
int plies_to_crown(const Playout *playout, Side side, int limit);
// The same, for the first time after `from` plies.
int plies_to_crown_after(const Playout *playout, Side side, int from, int limit);
// An even trade is over in which a side has taken a king for a man.
int plies_to_win_king(const Playout *playout, Side side, int limit);
// A side has left its opponent without a move.
int plies_to_win_game(const Playout *playout, Side side, int limit);
// The line's first exchange is over, and was even.
int plies_to_trade(const Playout *playout, int limit);
// The same, where the first move offers it.
int plies_to_trade_at_once(const Playout *playout);
// Enough to get the idea, without stopping in the middle of an exchange.
int plies_to_sketch(const Playout *playout);

// A reason that shows the first plies, with no squares yet.
Why playout_why(const Playout *playout, WhyCode code, int plies);

void why_add_square(Why *why, Square square);

// Adds where a side's pieces fall along the reason's line.
void why_add_victims(Why *why, const Playout *playout, Side side);
