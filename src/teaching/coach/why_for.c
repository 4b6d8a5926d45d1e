// Reasons for a move, tried from the plainest to the faintest.
#include "teaching/coach/playout.h"
#include "teaching/coach/why.h"

enum { GAME_PLIES = 3, PIECE_PLIES = 11, OBVIOUS_PLIES = 3, CROWN_PLIES = 5 };

// How much worse a move that ignores an idea must score for the idea to matter.
enum { CENTER_MARGIN = 10, THREAT_MARGIN = 40, ONLY_MARGIN = 70 };

typedef struct {
    const Position *position;
    const Line *lines;
    int count;
    Playout playout;
    Move move;
    int score;
    Side mover;
} Case;

typedef Why (*Finder)(const Case *facts);

static const Why NO_WHY = {.code = WHY_NONE};

static Why wins_game(const Case *facts) {
    int plies = plies_to_win_game(&facts->playout, facts->mover, GAME_PLIES);
    if (plies == NO_PLY || facts->score <= SCORE_PROVED) {
        return NO_WHY;
    }
    Why why = playout_why(&facts->playout, WHY_WINS_GAME, plies);
    why_add_victims(&why, &facts->playout, opponent(facts->mover));
    return why;
}

static Why wins_pieces(const Case *facts) {
    int plies = plies_to_win_pieces(&facts->playout, facts->mover, PIECE_PLIES);
    if (plies == NO_PLY) {
        return NO_WHY;
    }
    // A far gain that the score does not reflect is the opponent's sound sacrifice.
    int lead = piece_lead(&facts->playout.positions[plies], facts->mover);
    if (plies > OBVIOUS_PLIES && facts->score < lead * SCORE_MAN - SCORE_MAN / 2) {
        return NO_WHY;
    }
    Why why = playout_why(&facts->playout, WHY_WINS_PIECES, plies);
    why_add_victims(&why, &facts->playout, opponent(facts->mover));
    return why;
}

static Why trades_ahead(const Case *facts) {
    int plies = plies_to_trade_at_once(&facts->playout);
    if (plies == NO_PLY || piece_lead(facts->position, facts->mover) <= 0 ||
        facts->score < SCORE_MAN) {
        return NO_WHY;
    }
    Why why = playout_why(&facts->playout, WHY_TRADES_AHEAD, plies);
    why_add_victims(&why, &facts->playout, facts->mover);
    why_add_victims(&why, &facts->playout, opponent(facts->mover));
    return why;
}

// Only when the piece that moves now runs straight to the far row.
static Why crowns(const Case *facts) {
    const Playout *playout = &facts->playout;
    int plies = plies_to_crown(playout, facts->mover, CROWN_PLIES);
    if (plies == NO_PLY) {
        return NO_WHY;
    }
    for (int ply = 2; ply < plies; ply += 2) {
        if (move_from(playout->moves[ply]) != move_to(playout->moves[ply - 2])) {
            return NO_WHY;
        }
    }
    Why why = playout_why(playout, WHY_CROWNS, plies);
    why_add_square(&why, move_to(playout->moves[plies - 1]));
    return why;
}

static Bitboard find_threats_after(const Case *facts, Move move) {
    Position next = position_after(facts->position, move);
    return threatened_pieces(&next, facts->mover);
}

// Whether a move that leaves these pieces in danger was searched, and every such move is worse.
static bool threat_matters(const Case *facts, Bitboard pieces) {
    for (int i = 1; i < facts->count; i++) {
        if (find_threats_after(facts, facts->lines[i].moves[0]) & pieces) {
            return facts->score - facts->lines[i].score >= THREAT_MARGIN;
        }
    }
    return false;
}

static Why meets_threat(const Case *facts) {
    Bitboard threatened = threatened_pieces(facts->position, facts->mover);
    if (!threatened || move_is_capture(facts->move) || find_threats_after(facts, facts->move) ||
        !threat_matters(facts, threatened)) {
        return NO_WHY;
    }
    Bitboard moved = threatened & square_bit(move_from(facts->move));
    Bitboard backed = threatened & neighbors(square_bit(move_to(facts->move)));
    if (!moved && !backed) {
        return NO_WHY;
    }
    Why why = playout_why(&facts->playout, moved ? WHY_ESCAPES : WHY_SUPPORTS, 1);
    why_add_square(&why, first_square(moved ? moved : backed));
    return why;
}

static bool enters_center(Move move) {
    return !move_is_capture(move) && !(square_bit(move_from(move)) & CENTER_SQUARES) &&
           (square_bit(move_to(move)) & CENTER_SQUARES);
}

static Why takes_center(const Case *facts) {
    if (!enters_center(facts->move) || find_threats_after(facts, facts->move)) {
        return NO_WHY;
    }
    int other = 1;
    while (other < facts->count && enters_center(facts->lines[other].moves[0])) {
        other++;
    }
    if (other == facts->count || facts->score - facts->lines[other].score < CENTER_MARGIN) {
        return NO_WHY;
    }
    Why why = playout_why(&facts->playout, WHY_TAKES_CENTER, 1);
    why_add_square(&why, move_to(facts->move));
    return why;
}

static WhyCode classify_scores(const Case *facts) {
    if (facts->score > SCORE_PROVED) {
        return WHY_KEEPS_WIN;
    }
    bool alone = facts->count > 1 && facts->score - facts->lines[1].score >= ONLY_MARGIN;
    return alone && facts->score > -SCORE_PROVED && facts->lines[1].score <= -ONLY_MARGIN
               ? WHY_ONLY_DEFENCE
               : WHY_LINE;
}

Why why_for(const Position *position, const Line *lines, int count) {
    static const Finder FINDERS[] = {wins_game,   meets_threat, trades_ahead,
                                     wins_pieces, crowns,       takes_center};
    if (count == 0 || lines[0].length == 0) {
        return NO_WHY;
    }
    Case facts = {
        .position = position,
        .lines = lines,
        .count = count,
        .playout = playout_of(position, lines),
        .move = lines[0].moves[0],
        .score = lines[0].score,
        .mover = position->turn,
    };
    MoveList choices;
    distinct_moves(position, &choices);
    if (choices.count == 1) {
        return playout_why(&facts.playout, WHY_FORCED, 1);
    }
    for (size_t i = 0; i < sizeof FINDERS / sizeof *FINDERS; i++) {
        Why why = FINDERS[i](&facts);
        if (why.code != WHY_NONE) {
            return why;
        }
    }
    return playout_why(&facts.playout, classify_scores(&facts), plies_to_sketch(&facts.playout));
}
