#include "teaching/coach/why.h"

#include "game/rules/movegen.h"

typedef struct {
    const Position *start;
    Position end;
    Side mover;
    int lost[2];        // by Side
    Bitboard fallen[2]; // where
    int kings_lost[2];
    bool crowned; // by the last move
} Replay;

static bool is_legal(const Position *position, Move move) {
    MoveList list;
    legal_moves(position, &list);
    for (int i = 0; i < list.count; i++) {
        if (list.moves[i] == move) {
            return true;
        }
    }
    return false;
}

static bool play_line(const Why *why, Replay *replay) {
    for (int ply = 0; ply < why->length; ply++) {
        Position before = replay->end;
        if (!is_legal(&before, why->line[ply])) {
            return false;
        }
        replay->end = position_after(&before, why->line[ply]);
        Side waiting = replay->end.turn;
        Bitboard gone = before.pieces[waiting] & ~replay->end.pieces[waiting];
        replay->lost[waiting] += count_squares(gone);
        replay->fallen[waiting] |= gone;
        replay->kings_lost[waiting] += count_squares(gone & before.kings);
        replay->crowned = count_squares(position_kings(&replay->end, before.turn)) >
                          count_squares(position_kings(&before, before.turn));
    }
    return why->length > 0;
}

static Bitboard get_named_squares(const Why *why) {
    Bitboard squares = 0;
    for (int i = 0; i < why->square_count; i++) {
        squares |= square_bit(why->squares[i]);
    }
    return squares;
}

static bool is_settled(const Replay *replay) {
    return !capturing_pieces(&replay->end, replay->end.turn);
}

static bool loses_game(const Replay *replay, Side side) {
    return replay->end.turn == side && !has_legal_move(&replay->end);
}

static bool loses_pieces(const Replay *replay, const Why *why, Side side) {
    return is_settled(replay) && replay->lost[side] > replay->lost[opponent(side)] &&
           get_named_squares(why) == replay->fallen[side];
}

static bool crowns(const Replay *replay, const Why *why, Side side) {
    return replay->crowned && replay->end.turn != side && why->square_count > 0 &&
           why->squares[why->square_count - 1] == move_to(why->line[why->length - 1]);
}

static bool trades_with_more(const Replay *replay, Side side) {
    const Bitboard *pieces = replay->start->pieces;
    return is_settled(replay) && replay->lost[side] > 0 &&
           replay->lost[BLACK] == replay->lost[RED] &&
           count_squares(pieces[side]) > count_squares(pieces[opponent(side)]);
}

static bool gives_king_for_man(const Replay *replay, Side side) {
    return is_settled(replay) && replay->lost[BLACK] == replay->lost[RED] &&
           replay->kings_lost[side] > replay->kings_lost[opponent(side)];
}

static bool is_taken_back(const Replay *replay, const Why *why) {
    Side mover = replay->mover;
    return why->length == 2 && replay->lost[mover] > 0 &&
           replay->lost[mover] == replay->lost[opponent(mover)] &&
           get_named_squares(why) == replay->fallen[mover];
}

static bool is_unsupported(const Replay *replay, const Why *why) {
    Side mover = replay->mover;
    return why->length == 2 && why->square_count == 2 && is_settled(replay) &&
           replay->lost[opponent(mover)] == 0 &&
           replay->fallen[mover] == square_bit(why->squares[0]) &&
           count_squares(position_men(&replay->end, mover)) <
               count_squares(position_men(replay->start, mover));
}

static bool saves_piece(const Replay *replay, const Why *why) {
    return why->length == 1 &&
           (threatened_pieces(replay->start, replay->mover) & get_named_squares(why)) &&
           !threatened_pieces(&replay->end, replay->mover);
}

bool why_holds(const Position *position, const Why *why) {
    Side mover = position->turn;
    Side other = opponent(mover);
    Replay replay = {.start = position, .end = *position, .mover = mover};
    if (!play_line(why, &replay)) {
        return why->code == WHY_NONE;
    }
    switch (why->code) {
    case WHY_LOSES_GAME:
        return loses_game(&replay, mover);
    case WHY_WINS_GAME:
    case WHY_MISSES_WIN:
        return loses_game(&replay, other);
    case WHY_LOSES_PIECES:
        return loses_pieces(&replay, why, mover);
    case WHY_WINS_PIECES:
    case WHY_MISSES_PIECES:
        return loses_pieces(&replay, why, other);
    case WHY_UNSUPPORTED:
        return is_unsupported(&replay, why);
    case WHY_TAKEN_BACK:
        return is_taken_back(&replay, why);
    case WHY_GIVES_KING:
        return gives_king_for_man(&replay, mover);
    case WHY_SPARES_KING:
        return gives_king_for_man(&replay, other);
    case WHY_OPENS_BACK_ROW:
        return crowns(&replay, why, other) && why->squares[0] == move_from(why->line[0]) &&
               (square_bit(why->squares[0]) & back_row(mover));
    case WHY_ALLOWS_KING:
        return crowns(&replay, why, other);
    case WHY_CROWNS:
    case WHY_MISSES_KING:
        return crowns(&replay, why, mover);
    case WHY_TRADES_AHEAD:
    case WHY_MISSES_TRADE:
        return trades_with_more(&replay, mover);
    case WHY_TRADES_BEHIND:
        return trades_with_more(&replay, other);
    case WHY_SUPPORTS:
    case WHY_ESCAPES:
        return saves_piece(&replay, why);
    default:
        return true;
    }
}
