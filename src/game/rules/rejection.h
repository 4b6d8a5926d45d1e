// Why an attempted move is not legal, as a code with squares that each frontend localizes.
#pragma once

#include "game/rules/position.h"

typedef enum {
    REJECTION_NONE,            // the squares are the whole route of a legal move
    REJECTION_EMPTY_SQUARE,    // squares: the start
    REJECTION_NOT_YOUR_PIECE,  // squares: the start
    REJECTION_MUST_CAPTURE,    // squares: the pieces that can capture
    REJECTION_MUST_CONTINUE,   // the route so far is right but unfinished; squares: next landings
    REJECTION_PIECE_BLOCKED,   // squares: the piece, which has no move
    REJECTION_OCCUPIED,        // squares: the target
    REJECTION_NOT_DIAGONAL,    // squares: the target
    REJECTION_BACKWARD,        // a man stepping or capturing backward; squares: the target
    REJECTION_TOO_FAR,         // a man going further than a step or a jump; squares: the target
    REJECTION_KING_CANNOT_FLY, // squares: the target
    REJECTION_OWN_PIECE,       // squares: the piece in the way
    REJECTION_TWO_IN_A_ROW,    // a flying king over two pieces at once; squares: those pieces
    REJECTION_LANDING,         // a flying king past its landing square; squares: that square
    REJECTION_CROWNED,         // going on after crowning; squares: where it was crowned
    REJECTION_MOVE_OVER,       // going on after a step or the last jump; squares: where it ended
} RejectionCode;

typedef struct {
    RejectionCode code;
    Bitboard squares;
} Rejection;

// Judges a piece's start square and its landings so far. With the start alone it says why that
// piece cannot move, or REJECTION_NONE if it can.
Rejection explain_route(const Position *position, const Square *route, int length);

// "must-capture" and so on; NULL for REJECTION_NONE.
const char *rejection_name(RejectionCode code);
