#include "teaching/puzzle/theme.h"
#include "game/rules/movegen.h"

#include <string.h>

static const char *const ROLE_NAMES[ROLE_COUNT] = {
    [ROLE_CAPTURE] = "capture",   [ROLE_BLOCK] = "block",
    [ROLE_OFFER] = "offer",       [ROLE_FREE_MOVE] = "free-move",
    [ROLE_BREECHES] = "breeches", [ROLE_FORK] = "fork",
    [ROLE_ATTACK] = "attack",     [ROLE_NO_SAFE_MOVE] = "no-safe-move",
    [ROLE_QUIET] = "quiet",       [ROLE_MUST_CAPTURE] = "must-capture",
    [ROLE_GIVES_UP] = "gives-up", [ROLE_DEFENCE] = "defence",
    [ROLE_CROWN] = "crown",       [ROLE_ESCAPE] = "escape",
};

const char *role_name(Role role) {
    return ROLE_NAMES[role];
}

// The pieces that these attackers could jump first, were it their turn.
static Bitboard find_targets(Position position, Side side, Bitboard attackers) {
    position.turn = side;
    Move captures[MAX_MOVES];
    int count = generate_captures(&position, captures);
    Bitboard targets = 0;
    for (int index = 0; index < count; index++) {
        if (attackers & square_bit(move_from(captures[index]))) {
            targets |= square_bit(move_route(captures[index]).victims[0]);
        }
    }
    return targets;
}

// The pieces that the move at this ply attacks and that were not attacked before it.
static Bitboard find_new_targets(const Puzzle *puzzle, int ply) {
    PuzzlePath path = puzzle_path(puzzle);
    Side side = path.at[ply].turn;
    return find_targets(path.at[ply + 1], side, ALL_SQUARES) &
           ~find_targets(path.at[ply], side, ALL_SQUARES);
}

static bool stands_between(Square square, Bitboard targets) {
    bool found[DIRECTION_COUNT] = {false};
    while (targets) {
        Square target = pop_square(&targets);
        bool behind = square_row(target) < square_row(square);
        bool left = square_column(target) < square_column(square);
        found[behind * 2 + left] = true;
    }
    return (found[0] && found[3]) || (found[1] && found[2]);
}

static bool every_move_allows_a_capture(const Position *position) {
    MoveList list;
    legal_moves(position, &list);
    for (int index = 0; index < list.count; index++) {
        Position next = position_after(position, list.moves[index]);
        if (!capturing_pieces(&next, next.turn)) {
            return false;
        }
    }
    return true;
}

static Role classify_sacrifice(const Position *before, Move move, Move reply) {
    Bitboard attacked = find_targets(*before, opponent(before->turn), ALL_SQUARES);
    Bitboard left_there = attacked & ~square_bit(move_from(move));
    return left_there & square_bit(move_route(reply).victims[0]) ? ROLE_FREE_MOVE : ROLE_OFFER;
}

static Role classify_defence(const Puzzle *puzzle, int ply) {
    Move move = puzzle->solution[ply];
    if (move_is_capture(move)) {
        return ROLE_MUST_CAPTURE;
    }
    PuzzlePath path = puzzle_path(puzzle);
    Bitboard attacked = find_targets(path.at[ply], puzzle->start.turn, ALL_SQUARES);
    bool taken = (move_victims(puzzle->solution[ply + 1]) & square_bit(move_to(move))) != 0;
    return taken && !(attacked & square_bit(move_from(move))) ? ROLE_GIVES_UP : ROLE_DEFENCE;
}

Role puzzle_role(const Puzzle *puzzle, int ply) {
    Move move = puzzle->solution[ply];
    if (ply % 2 == 1) {
        return classify_defence(puzzle, ply);
    }
    if (move_is_capture(move)) {
        return ROLE_CAPTURE;
    }
    if (themes_are_one_move(puzzle->themes)) {
        return main_theme(puzzle->themes) == THEME_CROWN ? ROLE_CROWN : ROLE_ESCAPE;
    }
    if (ply + 1 == puzzle->plies) {
        return ROLE_BLOCK;
    }
    PuzzlePath path = puzzle_path(puzzle);
    const Position *after = &path.at[ply + 1];
    Side side = puzzle->start.turn;
    if (move_is_capture(puzzle->solution[ply + 1])) {
        return classify_sacrifice(&path.at[ply], move, puzzle->solution[ply + 1]);
    }
    if (stands_between(move_to(move), find_targets(*after, side, square_bit(move_to(move))))) {
        return ROLE_BREECHES;
    }
    int targets = count_squares(find_targets(*after, side, ALL_SQUARES));
    if (targets > 0) {
        return targets > 1 ? ROLE_FORK : ROLE_ATTACK;
    }
    return every_move_allows_a_capture(after) ? ROLE_NO_SAFE_MOVE : ROLE_QUIET;
}

static const char *const THEME_NAMES[THEME_COUNT] = {
    [THEME_BLOCK] = "block",
    [THEME_IN_AND_OUT] = "in-and-out",
    [THEME_BREECHES] = "breeches",
    [THEME_FORK] = "fork",
    [THEME_NO_SAFE_MOVE] = "no-safe-move",
    [THEME_BIG_SHOT] = "big-shot",
    [THEME_THREE_FOR_TWO] = "three-for-two",
    [THEME_TRIPLE_JUMP] = "triple-jump",
    [THEME_FREE_MOVE] = "free-move",
    [THEME_NEW_KING] = "new-king",
    [THEME_TRAP] = "trap",
    [THEME_QUIET_MOVE] = "quiet-move",
    [THEME_TWO_FOR_ONE] = "two-for-one",
    [THEME_TAKE_PIECE] = "take-piece",
    [THEME_DOUBLE_JUMP] = "double-jump",
    [THEME_CROWN] = "crown",
    [THEME_ESCAPE] = "escape",
};

const char *theme_name(Theme theme) {
    return THEME_NAMES[theme];
}

bool theme_from_name(const char *name, Theme *theme) {
    for (int index = 0; index < THEME_COUNT; index++) {
        if (strcmp(name, THEME_NAMES[index]) == 0) {
            *theme = (Theme)index;
            return true;
        }
    }
    return false;
}

static ThemeSet theme_if(bool found, Theme theme) {
    return found ? theme_bit(theme) : 0;
}

static ThemeSet detect_exchange_themes(const Puzzle *puzzle) {
    int taken = 0;
    int given = 0;
    bool triple = false;
    for (int ply = 0; ply < puzzle->plies; ply++) {
        int victims = count_squares(move_victims(puzzle->solution[ply]));
        *(ply % 2 == 0 ? &taken : &given) += victims;
        triple |= ply % 2 == 0 && victims >= 3;
    }
    return theme_if(given == 1 && taken == 2, THEME_TWO_FOR_ONE) |
           theme_if(given == 2 && taken == 3, THEME_THREE_FOR_TWO) |
           theme_if(given >= 3 && taken > given, THEME_BIG_SHOT) |
           theme_if(triple, THEME_TRIPLE_JUMP);
}

// Whether the solver's next move takes a piece that this one attacked, wherever it has fled.
static bool target_falls(const Puzzle *puzzle, int ply) {
    Bitboard targets = find_new_targets(puzzle, ply);
    Move reply = puzzle->solution[ply + 1];
    if (targets & square_bit(move_from(reply))) {
        targets ^= square_bit(move_from(reply)) | square_bit(move_to(reply));
    }
    return (move_victims(puzzle->solution[ply + 2]) & targets) != 0;
}

// Whether the solver's next move captures and loses nothing in return.
static bool next_capture_is_free(const Puzzle *puzzle, int ply) {
    return ply + 3 == puzzle->plies || !move_is_capture(puzzle->solution[ply + 3]);
}

static ThemeSet detect_role_theme(const Puzzle *puzzle, int ply) {
    switch (puzzle_role(puzzle, ply)) {
    case ROLE_BREECHES:
        return theme_if(target_falls(puzzle, ply), THEME_BREECHES);
    case ROLE_FORK:
        return theme_if(target_falls(puzzle, ply), THEME_FORK);
    case ROLE_ATTACK:
        return theme_if(target_falls(puzzle, ply) && next_capture_is_free(puzzle, ply), THEME_TRAP);
    case ROLE_NO_SAFE_MOVE:
        return theme_bit(THEME_NO_SAFE_MOVE);
    case ROLE_FREE_MOVE:
        return theme_bit(THEME_FREE_MOVE);
    case ROLE_QUIET:
        return theme_bit(THEME_QUIET_MOVE);
    default:
        return 0;
    }
}

static bool jumps_in_and_out(const Puzzle *puzzle, const PuzzlePath *path) {
    for (int ply = 1; ply + 2 < puzzle->plies; ply += 2) {
        Move in = puzzle->solution[ply];
        Move out = puzzle->solution[ply + 2];
        if (move_is_capture(in) && move_crowns(&path->at[ply], in) && move_is_capture(out) &&
            move_from(out) == move_to(in)) {
            return true;
        }
    }
    return false;
}

static bool new_king_captures(const Puzzle *puzzle, const PuzzlePath *path) {
    Bitboard new_kings = 0;
    for (int ply = 0; ply < puzzle->plies; ply += 2) {
        Move move = puzzle->solution[ply];
        new_kings &= path->at[ply].pieces[puzzle->start.turn];
        bool by_new_king = (new_kings & square_bit(move_from(move))) != 0;
        if (by_new_king && move_is_capture(move)) {
            return true;
        }
        if (by_new_king || move_crowns(&path->at[ply], move)) {
            new_kings = (new_kings & ~square_bit(move_from(move))) | square_bit(move_to(move));
        }
    }
    return false;
}

ThemeSet themes_detect(const Puzzle *puzzle) {
    PuzzlePath path = puzzle_path(puzzle);
    const Position *end = &path.at[puzzle->plies];
    ThemeSet themes = detect_exchange_themes(puzzle);
    for (int ply = 0; ply < puzzle->plies; ply += 2) {
        themes |= detect_role_theme(puzzle, ply);
    }
    return themes | theme_if(end->pieces[end->turn] && !has_legal_move(end), THEME_BLOCK) |
           theme_if(jumps_in_and_out(puzzle, &path), THEME_IN_AND_OUT) |
           theme_if(new_king_captures(puzzle, &path), THEME_NEW_KING);
}
