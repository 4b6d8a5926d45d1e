#include "teaching/puzzle/puzzle.h"

#include "game/rules/movegen.h"

#include <string.h>

static const char *const TIER_NAMES[TIER_COUNT] = {"easy", "medium", "hard"};

const char *tier_name(Tier tier) {
    return TIER_NAMES[tier];
}

bool tier_from_name(const char *name, Tier *tier) {
    for (int index = 0; index < TIER_COUNT; index++) {
        if (strcmp(name, TIER_NAMES[index]) == 0) {
            *tier = (Tier)index;
            return true;
        }
    }
    return false;
}

PuzzlePath puzzle_path(const Puzzle *puzzle) {
    PuzzlePath path = {{puzzle->start}};
    for (int ply = 0; ply < puzzle->plies; ply++) {
        path.at[ply + 1] = position_after(&path.at[ply], puzzle->solution[ply]);
    }
    return path;
}

int count_choices(const Position *position) {
    MoveList list;
    distinct_moves(position, &list);
    return list.count;
}

int puzzle_choices(const Puzzle *puzzle) {
    PuzzlePath path = puzzle_path(puzzle);
    int choices = 0;
    for (int ply = 0; ply < puzzle->plies; ply += 2) {
        choices += count_choices(&path.at[ply]) > 1;
    }
    return choices;
}

bool puzzle_may_start(const Position *position) {
    return !capturing_pieces(position, position->turn) && count_choices(position) > 1;
}

bool puzzle_goal_reached(const Position *start, const Position *position) {
    if (!has_legal_move(position)) {
        return true;
    }
    int lead = piece_lead(position, start->turn);
    return lead > 0 && lead > piece_lead(start, start->turn) &&
           !capturing_pieces(position, position->turn);
}

int puzzle_final_lead(const Puzzle *puzzle) {
    PuzzlePath path = puzzle_path(puzzle);
    return piece_lead(&path.at[puzzle->plies], puzzle->start.turn);
}

bool puzzle_wins_game(const Puzzle *puzzle) {
    PuzzlePath path = puzzle_path(puzzle);
    return !has_legal_move(&path.at[puzzle->plies]);
}

bool puzzle_has_alternative(const Puzzle *puzzle, int ply, Move move) {
    for (int index = 0; index < puzzle->alternative_count; index++) {
        const Alternative *alternative = &puzzle->alternatives[index];
        if (alternative->ply == ply && move_same_effect(alternative->move, move)) {
            return true;
        }
    }
    return false;
}

bool puzzle_add_alternative(Puzzle *puzzle, int ply, Move move) {
    if (puzzle->alternative_count == PUZZLE_MAX_ALTERNATIVES) {
        return false;
    }
    puzzle->alternatives[puzzle->alternative_count++] = (Alternative){ply, move};
    return true;
}

Answer puzzle_judge_move(const Puzzle *puzzle, int ply, Move move) {
    if (!move_same_effect(move, puzzle->solution[ply])) {
        return puzzle_has_alternative(puzzle, ply, move) ? ANSWER_SOLVED : ANSWER_WRONG;
    }
    return ply + 1 == puzzle->plies ? ANSWER_SOLVED : ANSWER_RIGHT;
}

bool puzzle_is_solved_by(const Puzzle *puzzle, const Move *moves, int move_count) {
    for (int ply = 0; ply < move_count; ply++) {
        Answer answer = puzzle_judge_move(puzzle, ply, moves[ply]);
        if (answer != ANSWER_RIGHT) {
            return answer == ANSWER_SOLVED && ply + 1 == move_count;
        }
    }
    return false;
}

const char *puzzle_validate(const Puzzle *puzzle) {
    if (!puzzle_may_start(&puzzle->start)) {
        return "the first move is no real choice";
    }
    if (puzzle->plies % 2 == 0) {
        return "the solver does not move last";
    }
    PuzzlePath path = puzzle_path(puzzle);
    for (int ply = 1; ply < puzzle->plies; ply += 2) {
        if (puzzle_goal_reached(&puzzle->start, &path.at[ply])) {
            return "the line goes on after the gain";
        }
    }
    if (!puzzle_goal_reached(&puzzle->start, &path.at[puzzle->plies])) {
        return "the line ends before the gain is on the board";
    }
    return NULL;
}

uint64_t puzzle_position_key(const Position *position) {
    Position as_black = position->turn == BLACK ? *position : position_swapped(position);
    return position_key(&as_black);
}
