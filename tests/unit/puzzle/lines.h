#pragma once

#include "support/positions.h"
#include "teaching/puzzle/puzzle.h"

// Any legal line, whether or not it is a sound puzzle.
static inline Puzzle puzzle_of(Rules rules, const char *fen, const char *moves) {
    Game game = game_of_text(rules, fen, moves);
    Puzzle puzzle = {.start = game.positions[0], .plies = game.plies};
    for (int ply = 0; ply < game.plies; ply++) {
        puzzle.solution[ply] = game.moves[ply];
    }
    game_free(&game);
    return puzzle;
}
