#include "game/rules/rejection.h"

#include "game/rules/movegen.h"

#include <stdlib.h>

// How far the legal moves follow an attempt.
typedef struct {
    int agreed;       // leading squares shared with some legal move
    Bitboard onward;  // where those moves go next
    Bitboard victims; // taken so far
} Agreement;

static Agreement follow(const Position *position, const Square *route, int length) {
    MoveList list;
    legal_moves(position, &list);
    Agreement best = {0};
    for (int index = 0; index < list.count; index++) {
        Route legal = move_route(list.moves[index]);
        Agreement found = {0};
        while (found.agreed < length && found.agreed < legal.length &&
               legal.squares[found.agreed] == route[found.agreed]) {
            if (found.agreed > 0 && move_is_capture(list.moves[index])) {
                found.victims |= square_bit(legal.victims[found.agreed - 1]);
            }
            found.agreed++;
        }
        if (found.agreed > best.agreed) {
            best = found;
        }
        if (found.agreed == best.agreed && found.agreed < legal.length) {
            best.onward |= square_bit(legal.squares[found.agreed]);
        }
    }
    return best;
}

static int get_direction(Square from, Square to) {
    int rows = square_row(to) - square_row(from);
    int columns = square_column(to) - square_column(from);
    if (rows == 0 || abs(rows) != abs(columns)) {
        return -1;
    }
    return (rows > 0 ? 0 : 2) + (rows == columns ? 1 : 0);
}

// What is wrong with one hop by itself. The position holds every piece but the moving one.
static Rejection judge_hop(const Position *position, bool king, Square from, Square to) {
    Side side = position->turn;
    Bitboard target = square_bit(to);
    int direction = get_direction(from, to);
    if (position_occupied(position) & target) {
        return (Rejection){REJECTION_OCCUPIED, target};
    }
    if (direction < 0) {
        return (Rejection){REJECTION_NOT_DIAGONAL, target};
    }
    if (!king && (direction < 2) != (side == BLACK)) {
        return (Rejection){REJECTION_BACKWARD, target};
    }
    Bitboard between = slide(square_bit(from), ALL_SQUARES ^ target, direction) ^ square_bit(from);
    Bitboard passed = between & position_occupied(position);
    bool flies = king && position_rule_set(position)->flying_kings;
    if (!flies && between && (!passed || count_squares(between) > 1)) {
        return (Rejection){king ? REJECTION_KING_CANNOT_FLY : REJECTION_TOO_FAR, target};
    }
    if (passed & position->pieces[side]) {
        return (Rejection){REJECTION_OWN_PIECE, passed & position->pieces[side]};
    }
    if (passed & board_shift(passed, direction)) {
        return (Rejection){REJECTION_TWO_IN_A_ROW, passed};
    }
    if (passed) {
        Bitboard reach = slide(square_bit(from), position_empty(position), direction);
        Bitboard landing = board_shift(board_shift(reach, direction) & passed, direction);
        return (Rejection){REJECTION_LANDING, landing};
    }
    return (Rejection){REJECTION_NONE, 0};
}

static Rejection explain_hop(const Position *position, const Square *route, Agreement agreement) {
    Square from = route[agreement.agreed - 1];
    bool king = (position->kings & square_bit(route[0])) != 0;
    if (!agreement.onward) {
        bool crowned = !king && (square_bit(from) & crowning_row(position->turn));
        return (Rejection){crowned ? REJECTION_CROWNED : REJECTION_MOVE_OVER, square_bit(from)};
    }
    Position lifted = *position;
    lifted.pieces[position->turn] ^= square_bit(route[0]);
    lifted.pieces[opponent(position->turn)] ^= agreement.victims;
    Rejection rejection = judge_hop(&lifted, king, from, route[agreement.agreed]);
    if (rejection.code != REJECTION_NONE) {
        return rejection;
    }
    // A good step, but a jump is due.
    return agreement.agreed > 1
               ? (Rejection){REJECTION_MUST_CONTINUE, agreement.onward}
               : (Rejection){REJECTION_MUST_CAPTURE, capturing_pieces(position, position->turn)};
}

Rejection explain_route(const Position *position, const Square *route, int length) {
    Bitboard start = square_bit(route[0]);
    if (!(position_occupied(position) & start)) {
        return (Rejection){REJECTION_EMPTY_SQUARE, start};
    }
    if (!(position->pieces[position->turn] & start)) {
        return (Rejection){REJECTION_NOT_YOUR_PIECE, start};
    }
    Agreement agreement = follow(position, route, length);
    if (agreement.agreed == 0) {
        Bitboard capturers = capturing_pieces(position, position->turn);
        if (capturers) {
            return (Rejection){REJECTION_MUST_CAPTURE, capturers};
        }
        if (length == 1) {
            return (Rejection){REJECTION_PIECE_BLOCKED, start};
        }
        // A blocked piece is best explained by where it was sent.
        agreement = (Agreement){.agreed = 1, .onward = start};
    }
    if (agreement.agreed < length) {
        return explain_hop(position, route, agreement);
    }
    if (length > 1 && agreement.onward) {
        return (Rejection){REJECTION_MUST_CONTINUE, agreement.onward};
    }
    return (Rejection){REJECTION_NONE, 0};
}

const char *rejection_name(RejectionCode code) {
    static const char *const NAMES[] = {
        [REJECTION_EMPTY_SQUARE] = "empty-square",
        [REJECTION_NOT_YOUR_PIECE] = "not-your-piece",
        [REJECTION_MUST_CAPTURE] = "must-capture",
        [REJECTION_MUST_CONTINUE] = "must-continue",
        [REJECTION_PIECE_BLOCKED] = "piece-blocked",
        [REJECTION_OCCUPIED] = "occupied",
        [REJECTION_NOT_DIAGONAL] = "not-diagonal",
        [REJECTION_BACKWARD] = "backward",
        [REJECTION_TOO_FAR] = "too-far",
        [REJECTION_KING_CANNOT_FLY] = "king-cannot-fly",
        [REJECTION_OWN_PIECE] = "own-piece",
        [REJECTION_TWO_IN_A_ROW] = "two-in-a-row",
        [REJECTION_LANDING] = "landing",
        [REJECTION_CROWNED] = "crowned",
        [REJECTION_MOVE_OVER] = "move-over",
    };
    return NAMES[code];
}
