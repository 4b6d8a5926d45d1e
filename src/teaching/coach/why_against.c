// Reasons against a move. Of all that its line loses, or the better line wins, the nearest and
// largest is reported. Positional reasons apply only when there is no material one.
#include "teaching/coach/playout.h"
#include "teaching/coach/why.h"

// A loss this many plies off counts half as much as one on the spot.
enum { HALVING_PLIES = 4 };

// Further off than this, a trade is hardly the move's doing.
enum { TRADE_SIGHT_PLIES = 16 };

// How much worse the move must score before a loss in its line is named as the cause.
enum { PIECE_DROP = 40, KING_DROP = 25, TIP_DROP = 15 };

typedef struct {
    Playout played;
    Playout best;
    int played_score;
    int best_score;
    int drop;
    Side mover;
    bool reveal_best;
} Case;

typedef Why (*Finder)(const Case *facts);

static const Why NO_WHY = {.code = WHY_NONE};

// The plies in which a side wins pieces along one line, and more than it does along the other.
static int wins_more_in(const Playout *line, const Playout *other, Side side) {
    for (int plies = 1; plies <= MAX_WHY_PLIES; plies++) {
        int gain = lasting_gain(line, side, plies);
        int other_gain = 0;
        for (int seen = 1; gain > 0 && seen <= plies + 2; seen++) {
            int found = lasting_gain(other, side, seen);
            other_gain = found > other_gain ? found : other_gain;
        }
        if (gain > other_gain) {
            return plies;
        }
    }
    return NO_PLY;
}

static Why loses_game(const Case *facts) {
    int plies = plies_to_win_game(&facts->played, opponent(facts->mover), MAX_WHY_PLIES);
    if (plies == NO_PLY || facts->best_score < -SCORE_PROVED) {
        return NO_WHY;
    }
    Why why = playout_why(&facts->played, WHY_LOSES_GAME, plies);
    why_add_victims(&why, &facts->played, facts->mover);
    return why;
}

static bool is_lone_man_taken(const Playout *playout, int plies) {
    Bitboard victims = plies == 2 ? move_victims(playout->moves[1]) : 0;
    return count_squares(victims) == 1 && !(victims & playout->positions[1].kings);
}

static Why loses_pieces(const Case *facts) {
    const Playout *played = &facts->played;
    int plies = wins_more_in(played, &facts->best, opponent(facts->mover));
    if (plies == NO_PLY || facts->drop < PIECE_DROP) {
        return NO_WHY;
    }
    bool unsupported = is_lone_man_taken(played, plies);
    Why why = playout_why(played, unsupported ? WHY_UNSUPPORTED : WHY_LOSES_PIECES, plies);
    why_add_victims(&why, played, facts->mover);
    if (unsupported) {
        why_add_square(&why, move_to(played->moves[1]));
    }
    return why;
}

static Why misses_win(const Case *facts) {
    int plies = plies_to_win_game(&facts->best, facts->mover, MAX_WHY_PLIES);
    if (!facts->reveal_best || plies == NO_PLY || facts->played_score > SCORE_PROVED) {
        return NO_WHY;
    }
    Why why = playout_why(&facts->best, WHY_MISSES_WIN, plies);
    why_add_victims(&why, &facts->best, opponent(facts->mover));
    return why;
}

static Why misses_pieces(const Case *facts) {
    int plies = wins_more_in(&facts->best, &facts->played, facts->mover);
    if (!facts->reveal_best || plies == NO_PLY || facts->drop < PIECE_DROP) {
        return NO_WHY;
    }
    Why why = playout_why(&facts->best, WHY_MISSES_PIECES, plies);
    why_add_victims(&why, &facts->best, opponent(facts->mover));
    return why;
}

// Where a capture is simply returned, and another would have kept its gain.
static Why taken_back(const Case *facts) {
    const Playout *played = &facts->played;
    if (played->length < 2 || !move_is_capture(played->moves[0]) || playout_gain(played, 2) != 0 ||
        facts->drop < PIECE_DROP || wins_more_in(&facts->best, played, facts->mover) != 1) {
        return NO_WHY;
    }
    Why why = playout_why(played, WHY_TAKEN_BACK, 2);
    why_add_victims(&why, played, facts->mover);
    return why;
}

static Why trade_in(const Playout *line, WhyCode code, int plies) {
    Why why = playout_why(line, code, plies);
    why_add_victims(&why, line, playout_mover(line));
    why_add_victims(&why, line, opponent(playout_mover(line)));
    return why;
}

// A side takes a king for a man along one line, and not along the other.
static Why king_for_man(const Playout *line, const Playout *other, Side side, WhyCode code) {
    int plies = plies_to_win_king(line, side, MAX_WHY_PLIES);
    bool found = plies != NO_PLY && plies_to_win_king(other, side, plies + 4) == NO_PLY;
    return found ? trade_in(line, code, plies) : NO_WHY;
}

static Why gives_king(const Case *facts) {
    return facts->drop < KING_DROP
               ? NO_WHY
               : king_for_man(&facts->played, &facts->best, opponent(facts->mover), WHY_GIVES_KING);
}

static Why spares_king(const Case *facts) {
    return facts->drop < KING_DROP || !facts->reveal_best
               ? NO_WHY
               : king_for_man(&facts->best, &facts->played, facts->mover, WHY_SPARES_KING);
}

// The plies in which a side gets a king along one line, for which it has none to match along the
// other, even a little later.
static int crowns_only_in(const Playout *line, const Playout *other, Side side) {
    int plies = 0;
    int matched = 0;
    while (plies != NO_PLY && matched != NO_PLY) {
        plies = plies_to_crown_after(line, side, plies, MAX_WHY_PLIES);
        matched = plies_to_crown_after(other, side, matched, plies + 4);
    }
    return plies;
}

static Why allows_king(const Case *facts) {
    const Playout *played = &facts->played;
    int plies = crowns_only_in(played, &facts->best, opponent(facts->mover));
    if (plies == NO_PLY || facts->drop < KING_DROP) {
        return NO_WHY;
    }
    Square left = move_from(played->moves[0]);
    Square crowned = move_to(played->moves[plies - 1]);
    bool opened = left == crowned && move_from(facts->best.moves[0]) != left;
    Why why = playout_why(played, opened ? WHY_OPENS_BACK_ROW : WHY_ALLOWS_KING, plies);
    if (opened) {
        why_add_square(&why, left);
    }
    why_add_square(&why, crowned);
    return why;
}

static Why misses_king(const Case *facts) {
    int plies = crowns_only_in(&facts->best, &facts->played, facts->mover);
    if (!facts->reveal_best || plies == NO_PLY || facts->drop < KING_DROP) {
        return NO_WHY;
    }
    Why why = playout_why(&facts->best, WHY_MISSES_KING, plies);
    why_add_square(&why, move_to(facts->best.moves[plies - 1]));
    return why;
}

// In hundredths of a man. A chance passed over weighs a little less than the same thing lost.
static int size_of(const Case *facts, const Why *why) {
    int king = position_rule_set(facts->played.positions)->flying_kings ? 60 : 45;
    switch (why->code) {
    case WHY_LOSES_GAME:
        return 11 * SCORE_MAN / 5;
    case WHY_MISSES_WIN:
        return 9 * SCORE_MAN / 5;
    case WHY_TAKEN_BACK:
        return why->square_count * 3 * SCORE_MAN / 2;
    case WHY_LOSES_PIECES:
    case WHY_UNSUPPORTED:
        return -playout_gain(&facts->played, why->length) * SCORE_MAN;
    case WHY_MISSES_PIECES:
        return playout_gain(&facts->best, why->length) * 4 * SCORE_MAN / 5;
    case WHY_MISSES_KING:
    case WHY_SPARES_KING:
        return 4 * king / 5;
    default:
        return king;
    }
}

static Why select_largest_reason(const Case *facts) {
    static const Finder FINDERS[] = {loses_game,  taken_back,    loses_pieces,
                                     misses_win,  misses_pieces, gives_king,
                                     allows_king, spares_king,   misses_king};
    Why chosen = NO_WHY;
    int heaviest = 0;
    for (size_t i = 0; i < sizeof FINDERS / sizeof *FINDERS; i++) {
        Why why = FINDERS[i](facts);
        int weight = size_of(facts, &why) * HALVING_PLIES / (why.length + HALVING_PLIES);
        bool after_the_end = (chosen.code == WHY_LOSES_GAME || chosen.code == WHY_MISSES_WIN) &&
                             why.length >= chosen.length;
        if (why.code != WHY_NONE && weight > heaviest && !after_the_end) {
            chosen = why;
            heaviest = weight;
        }
    }
    return chosen;
}

// Trades help the side with more pieces. The reason is a trade that only one of the lines has.
static Why find_trade_reason(const Case *facts) {
    int lead = piece_lead(facts->played.positions, facts->mover);
    bool ahead = lead > 0 && facts->reveal_best && facts->best_score >= SCORE_MAN;
    const Playout *line = ahead ? &facts->best : &facts->played;
    const Playout *other = ahead ? &facts->played : &facts->best;
    int plies = plies_to_trade(line, TRADE_SIGHT_PLIES);
    if ((lead >= 0 && !ahead) || facts->drop < KING_DROP || move_is_capture(line->moves[0]) ||
        plies == NO_PLY || plies_to_trade(other, plies + 2) != NO_PLY) {
        return NO_WHY;
    }
    return trade_in(line, ahead ? WHY_MISSES_TRADE : WHY_TRADES_BEHIND, plies);
}

static bool leaves_center(const Playout *playout) {
    Move move = playout->moves[0];
    return (square_bit(move_from(move)) & CENTER_SQUARES) && !move_is_capture(move) &&
           !(square_bit(move_to(move)) & CENTER_SQUARES);
}

// What is left when nothing is won or lost along the lines.
static Why find_quiet_reason(const Case *facts) {
    const Playout *played = &facts->played;
    int sketch = plies_to_sketch(played);
    if (facts->played_score < -SCORE_PROVED && facts->best_score >= -SCORE_PROVED) {
        return playout_why(played, WHY_LOSES_ENDING, sketch);
    }
    if (facts->best_score > SCORE_PROVED && facts->played_score < SCORE_MAN / 2) {
        return playout_why(played, WHY_DRAWS_ENDING, sketch);
    }
    Why trade = find_trade_reason(facts);
    if (trade.code != WHY_NONE) {
        return trade;
    }
    // The center alone is never worth a piece: a larger drop has some deeper cause.
    if (facts->drop >= TIP_DROP && facts->drop < PIECE_DROP && leaves_center(played) &&
        !leaves_center(&facts->best)) {
        Why why = playout_why(played, WHY_LEAVES_CENTER, sketch);
        why_add_square(&why, move_from(played->moves[0]));
        return why;
    }
    return playout_why(played, WHY_LINE, sketch);
}

static Why find_reason(const Position *position, const Line *played, const Line *best,
                       bool reveal_best) {
    Case facts = {
        .played = playout_of(position, played),
        .best = playout_of(position, best),
        .played_score = played->score,
        .best_score = best->score,
        .drop = best->score - played->score,
        .mover = position->turn,
        .reveal_best = reveal_best,
    };
    Why why = select_largest_reason(&facts);
    return why.code == WHY_NONE ? find_quiet_reason(&facts) : why;
}

Why why_against(const Position *position, const Line *played, const Line *best) {
    if (played->length == 0 || best->length == 0 || played->score >= best->score ||
        move_same_effect(played->moves[0], best->moves[0])) {
        return NO_WHY;
    }
    return find_reason(position, played, best, true);
}

Why why_refuted(const Position *position, const Line *played, const Line *best) {
    if (played->length == 0 || best->length == 0) {
        return NO_WHY;
    }
    return find_reason(position, played, best, false);
}
