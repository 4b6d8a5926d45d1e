#include "teaching/coach/playout.h"

// The tail of a searched line is its least reliable part, so a gain need only last this long.
enum { LASTING_PLIES = 6 };
enum { SKETCH_PLIES = 6, TRADE_PLIES = 7, EXCHANGE_PLIES = 6 };

// The piece lead of the side to move once the captures are over, each side choosing its best.
static int evaluate_exchange(const Position *position, int plies, Move *best) {
    Move captures[MAX_MOVES];
    int count = plies > 0 ? generate_captures(position, captures) : 0;
    int value = count > 0 ? -SQUARE_COUNT : piece_lead(position, position->turn);
    for (int i = 0; i < count; i++) {
        Position next = position_after(position, captures[i]);
        Move reply = NO_MOVE;
        int result = -evaluate_exchange(&next, plies - 1, &reply);
        if (result > value) {
            value = result;
            *best = captures[i];
        }
    }
    return value;
}

static Move find_obvious_move(const Position *position) {
    Move moves[MAX_MOVES];
    if (capture_is_due(position)) {
        Move capture = NO_MOVE;
        evaluate_exchange(position, EXCHANGE_PLIES, &capture);
        return capture;
    }
    return generate_steps(position, moves) == 1 ? moves[0] : NO_MOVE;
}

Playout playout_of(const Position *position, const Line *line) {
    Playout playout = {.positions = {*position}};
    while (playout.length < MAX_PLAYOUT_PLIES) {
        int ply = playout.length;
        const Position *current = &playout.positions[ply];
        Move move = ply < line->length ? line->moves[ply] : find_obvious_move(current);
        if (move == NO_MOVE) {
            break;
        }
        playout.moves[ply] = move;
        playout.positions[++playout.length] = position_after(current, move);
    }
    return playout;
}

int playout_gain(const Playout *playout, int plies) {
    Side mover = playout_mover(playout);
    return piece_lead(&playout->positions[plies], mover) - piece_lead(playout->positions, mover);
}

static int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

static bool is_calm(const Playout *playout, int plies) {
    return !capture_is_due(&playout->positions[plies]);
}

static int compute_gain(const Playout *playout, Side side, int plies) {
    return playout_gain(playout, plies) * (side == playout_mover(playout) ? 1 : -1);
}

int lasting_gain(const Playout *playout, Side side, int plies) {
    if (plies > playout->length || !is_calm(playout, plies)) {
        return 0;
    }
    int gain = compute_gain(playout, side, plies);
    for (int later = plies; later <= at_most(playout->length, plies + LASTING_PLIES); later++) {
        if (is_calm(playout, later) && compute_gain(playout, side, later) < gain) {
            return 0;
        }
    }
    return gain > 0 ? gain : 0;
}

int plies_to_win_pieces(const Playout *playout, Side side, int limit) {
    for (int plies = 1; plies <= limit; plies++) {
        if (lasting_gain(playout, side, plies)) {
            return plies;
        }
    }
    return NO_PLY;
}

// Whether the king made by this ply is taken on one of the opponent's next two turns.
static bool king_falls(const Playout *playout, int ply) {
    Square king = move_to(playout->moves[ply]);
    for (int later = ply + 1; later < at_most(playout->length, ply + 4); later++) {
        Move move = playout->moves[later];
        if (move_victims(move) & square_bit(king)) {
            return true;
        }
        king = move_from(move) == king ? move_to(move) : king;
    }
    return false;
}

int plies_to_crown_after(const Playout *playout, Side side, int from, int limit) {
    for (int ply = from; ply < at_most(playout->length, limit); ply++) {
        const Position *position = &playout->positions[ply];
        if (position->turn == side && move_crowns(position, playout->moves[ply]) &&
            !king_falls(playout, ply)) {
            return ply + 1;
        }
    }
    return NO_PLY;
}

int plies_to_crown(const Playout *playout, Side side, int limit) {
    return plies_to_crown_after(playout, side, 0, limit);
}

int plies_to_win_king(const Playout *playout, Side side, int limit) {
    int kings = 0;
    for (int ply = 0; ply < at_most(playout->length, limit); ply++) {
        const Position *position = &playout->positions[ply];
        int taken = count_squares(move_victims(playout->moves[ply]) & position->kings);
        kings += position->turn == side ? taken : -taken;
        if (kings > 0 && is_calm(playout, ply + 1) && playout_gain(playout, ply + 1) == 0) {
            return ply + 1;
        }
    }
    return NO_PLY;
}

int plies_to_win_game(const Playout *playout, Side side, int limit) {
    const Position *last = &playout->positions[playout->length];
    bool won = last->turn != side && !has_legal_move(last);
    return won && playout->length <= limit ? playout->length : NO_PLY;
}

int plies_to_trade(const Playout *playout, int limit) {
    int pieces = position_piece_count(playout->positions);
    for (int plies = 2; plies <= at_most(playout->length, limit); plies++) {
        if (is_calm(playout, plies) && position_piece_count(&playout->positions[plies]) < pieces) {
            return playout_gain(playout, plies) == 0 ? plies : NO_PLY;
        }
    }
    return NO_PLY;
}

int plies_to_trade_at_once(const Playout *playout) {
    bool started = playout->length >= 2 && move_is_capture(playout->moves[1]);
    return started ? plies_to_trade(playout, TRADE_PLIES) : NO_PLY;
}

int plies_to_sketch(const Playout *playout) {
    int plies = at_most(playout->length, SKETCH_PLIES);
    while (plies < at_most(playout->length, MAX_WHY_PLIES) && !is_calm(playout, plies)) {
        plies++;
    }
    return plies;
}

Why playout_why(const Playout *playout, WhyCode code, int plies) {
    Why why = {.code = code, .length = plies};
    for (int ply = 0; ply < plies; ply++) {
        why.line[ply] = playout->moves[ply];
    }
    return why;
}

void why_add_square(Why *why, Square square) {
    if (why->square_count < MAX_WHY_SQUARES) {
        why->squares[why->square_count++] = square;
    }
}

void why_add_victims(Why *why, const Playout *playout, Side side) {
    for (int ply = 0; ply < why->length; ply++) {
        Bitboard victims = move_victims(why->line[ply]) & playout->positions[ply].pieces[side];
        while (victims) {
            why_add_square(why, pop_square(&victims));
        }
    }
}
