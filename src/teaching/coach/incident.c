#include "teaching/coach/incident.h"

#include "game/rules/movegen.h"

#include <limits.h>
#include <stddef.h>

// Bounds the work in a set-up position with many kings.
enum { MAX_EXCHANGE_PLIES = 6 };

const char *incident_name(Incident incident) {
    static const char *const NAMES[] = {"lost-several", "took-several", "blunder",
                                        "allowed-king", "crowned",      "lost-piece",
                                        "took-piece",   "trade",        NULL};
    return NAMES[incident];
}

static int count_lead(const Position *position, Side side) {
    return count_squares(position->pieces[side]) - count_squares(position->pieces[opponent(side)]);
}

// The lead of the side to move once both sides have made their best forced captures.
static int resolve_captures(const Position *position, int depth) {
    Move captures[MAX_MOVES];
    int count = depth > 0 ? generate_captures(position, captures) : 0;
    int best = count > 0 ? INT_MIN : count_lead(position, position->turn);
    for (int index = 0; index < count; index++) {
        Position after = position_after(position, captures[index]);
        int lead = -resolve_captures(&after, depth - 1);
        best = lead > best ? lead : best;
    }
    return best;
}

static int resolve_lead_after(const Position *position, Move move) {
    Position after = position_after(position, move);
    return -resolve_captures(&after, MAX_EXCHANGE_PLIES);
}

static bool is_blunder(const Position *position, Move move) {
    int lead = resolve_lead_after(position, move);
    MoveList list;
    distinct_moves(position, &list);
    for (int index = 0; lead < count_lead(position, position->turn) && index < list.count;
         index++) {
        if (resolve_lead_after(position, list.moves[index]) > lead) {
            return true;
        }
    }
    return false;
}

// Compares the material before the run of captures that includes `ply` with that after it.
static Incident classify_exchange(const Game *game, int ply, Side side) {
    int first = ply;
    while (first > 0 && move_is_capture(game->moves[first - 1])) {
        first--;
    }
    int lead = resolve_captures(game_position(game), MAX_EXCHANGE_PLIES);
    if (ply + 1 < game->plies && !move_is_capture(game->moves[ply + 1])) {
        lead = count_lead(game_position(game), game_position(game)->turn);
    }
    int gain = (game_position(game)->turn == side ? lead : -lead) -
               count_lead(&game->positions[first], side);
    return gain < 0 ? INCIDENT_LOST_PIECE : gain > 0 ? INCIDENT_TOOK_PIECE : INCIDENT_TRADE;
}

static Incident classify_ply(const Game *game, int ply, Side side) {
    const Position *position = &game->positions[ply];
    Move move = game->moves[ply];
    bool own = position->turn == side;
    if (count_squares(move_victims(move)) > 1) {
        return own ? INCIDENT_TOOK_SEVERAL : INCIDENT_LOST_SEVERAL;
    }
    if (own && is_blunder(position, move)) {
        return INCIDENT_BLUNDER;
    }
    if (move_crowns(position, move)) {
        return own ? INCIDENT_CROWNED : INCIDENT_ALLOWED_KING;
    }
    return move_is_capture(move) ? classify_exchange(game, ply, side) : INCIDENT_NONE;
}

Incident incident_find(const Game *game, Side side) {
    if (game->plies == 0) {
        return INCIDENT_NONE;
    }
    Incident last = classify_ply(game, game->plies - 1, side);
    if (game_position(game)->turn == side || game->plies < 2) {
        return last;
    }
    Incident previous = classify_ply(game, game->plies - 2, side);
    return previous < last ? previous : last;
}
