// The ideas in a solution, read from the board. Each move has a role, which a frontend turns into
// text to explain the solution, and a theme is a pattern of roles.
#pragma once

#include "teaching/puzzle/puzzle.h"

typedef enum {
    // The solver's moves.
    ROLE_CAPTURE,
    ROLE_CROWN,        // the answer of a one-move puzzle on crowning
    ROLE_ESCAPE,       // ... or on meeting a threat
    ROLE_BLOCK,        // leaves the defender pieces but no move
    ROLE_OFFER,        // makes the defender capture
    ROLE_FREE_MOVE,    // leaves an attacked piece to be taken, and uses the time
    ROLE_BREECHES,     // steps between two pieces and attacks both
    ROLE_FORK,         // attacks two pieces in any other way
    ROLE_ATTACK,       // attacks one piece
    ROLE_NO_SAFE_MOVE, // attacks nothing, but every reply walks into a capture
    ROLE_QUIET,        // none of these
    // The defender's moves.
    ROLE_MUST_CAPTURE,
    ROLE_GIVES_UP, // moves a piece that was safe to where it is taken
    ROLE_DEFENCE,
    ROLE_COUNT,
} Role;

// "free-move" and so on.
const char *role_name(Role role);

Role puzzle_role(const Puzzle *puzzle, int ply);

// The most specific come first, and a puzzle's first theme is its main one.
typedef enum {
    THEME_BLOCK,         // the defender is left with pieces but no move
    THEME_IN_AND_OUT,    // a man is made to capture into the king row, and at once out again
    THEME_BREECHES,      // a king steps between two pieces, and takes one
    THEME_FORK,          // one move attacks two pieces, and one falls
    THEME_NO_SAFE_MOVE,  // every move of the defender's walks into a capture
    THEME_BIG_SHOT,      // three or more pieces are given, and more taken
    THEME_THREE_FOR_TWO, // two pieces are given, and three taken
    THEME_TRIPLE_JUMP,   // one move takes three pieces or more
    THEME_FREE_MOVE,     // an attacked piece is left to be taken, for the time that it buys
    THEME_NEW_KING,      // a man is crowned, and captures as a king
    THEME_TRAP,          // one piece is attacked, and cannot be saved
    THEME_QUIET_MOVE,    // a move that neither attacks nor offers prepares the gain
    THEME_TWO_FOR_ONE,   // one piece is given, and two taken
    // One-move puzzles have exactly one of these: see one_move.h.
    THEME_TAKE_PIECE,  // capture, and leave nothing to capture in return
    THEME_DOUBLE_JUMP, // capture two pieces in one move
    THEME_CROWN,       // crown a man
    THEME_ESCAPE,      // meet a threat to capture
    THEME_COUNT,
} Theme;

enum { FIRST_ONE_MOVE_THEME = THEME_TAKE_PIECE };

static inline bool themes_are_one_move(ThemeSet themes) {
    return themes >> FIRST_ONE_MOVE_THEME != 0;
}

static inline ThemeSet theme_bit(Theme theme) {
    return 1U << theme;
}

// The set must not be empty.
static inline Theme main_theme(ThemeSet themes) {
    return (Theme)__builtin_ctz(themes);
}

// "two-for-one" and so on.
const char *theme_name(Theme theme);
bool theme_from_name(const char *name, Theme *theme);

// The themes of a line of several moves. May find none.
ThemeSet themes_detect(const Puzzle *puzzle);
