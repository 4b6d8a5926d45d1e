#include "teaching/puzzle/one_move.h"

#include "game/rules/movegen.h"

bool one_move_reaches_goal(Theme theme, const Position *position, Move move) {
    Position after = position_after(position, move);
    bool safe = !capturing_pieces(&after, after.turn);
    int victim_count = count_squares(move_victims(move));
    switch (theme) {
    case THEME_TAKE_PIECE:
        return victim_count >= 1 && safe;
    case THEME_DOUBLE_JUMP:
        return victim_count >= 2;
    case THEME_CROWN:
        return move_crowns(position, move);
    case THEME_ESCAPE:
        return capturing_pieces(position, after.turn) && safe;
    default:
        return false;
    }
}

bool one_move_build(Theme theme, const Position *position, Puzzle *puzzle) {
    *puzzle = (Puzzle){.start = *position, .themes = theme_bit(theme)};
    puzzle->start.quiet_plies = 0;
    MoveList list;
    distinct_moves(position, &list);
    for (int index = 0; index < list.count; index++) {
        Move move = list.moves[index];
        if (!one_move_reaches_goal(theme, position, move)) {
            continue;
        }
        if (puzzle->plies == 0) {
            puzzle->solution[puzzle->plies++] = move;
        } else if (!puzzle_add_alternative(puzzle, 0, move)) {
            return false;
        }
    }
    return puzzle->plies == 1;
}
