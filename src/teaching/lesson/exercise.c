#include "teaching/lesson/exercise.h"

#include "game/notation/notation.h"

#include <string.h>

static bool parse_kind(ExerciseFields fields, ExerciseKind *kind) {
    static const char *const NAMES[][2] = {
        [EXERCISE_FREE] = {"free", ""},       [EXERCISE_LINE] = {"line", ""},
        [EXERCISE_WIN] = {"ending", "end"},   [EXERCISE_WIN_PIECE] = {"ending", "capture"},
        [EXERCISE_HOLD] = {"ending", "draw"},
    };
    for (int index = 0; index <= EXERCISE_HOLD; index++) {
        if (strcmp(fields.kind, NAMES[index][0]) == 0 &&
            strcmp(fields.until, NAMES[index][1]) == 0) {
            *kind = (ExerciseKind)index;
            return true;
        }
    }
    return false;
}

bool exercise_parse(Rules rules, ExerciseFields fields, Exercise *exercise) {
    *exercise = (Exercise){0};
    NotationError error;
    if (!parse_kind(fields, &exercise->kind) ||
        !fen_read(rules, fields.fen, &exercise->start, &error)) {
        return false;
    }
    Position position = exercise->start;
    for (const char *cursor = fields.moves; *cursor; cursor += *cursor == ' ') {
        MoveText word = {0};
        size_t length = strcspn(cursor, " ");
        if (length >= sizeof word.text || exercise->move_count == EXERCISE_MAX_MOVES) {
            return false;
        }
        memcpy(word.text, cursor, length);
        cursor += length;
        Move *move = &exercise->moves[exercise->move_count++];
        if (!move_read(&position, word.text, move, &error)) {
            return false;
        }
        if (exercise->kind == EXERCISE_LINE) {
            position = position_after(&position, *move);
        }
    }
    return true;
}

static bool has_won_piece(const Position *start, const Position *position) {
    int red_count = count_squares(position->pieces[RED]);
    return red_count < count_squares(start->pieces[RED]) &&
           red_count < count_squares(position->pieces[BLACK]) &&
           !capturing_pieces(position, position->turn);
}

bool exercise_is_complete(const Exercise *exercise, const Game *game) {
    if (exercise->kind == EXERCISE_FREE) {
        return game->plies > 0;
    }
    if (exercise->kind == EXERCISE_LINE) {
        return game->plies == exercise->move_count;
    }
    Result result = game_outcome(game).result;
    if (result != RESULT_NONE) {
        return result == RESULT_BLACK || (result == RESULT_DRAW && exercise->kind == EXERCISE_HOLD);
    }
    if (exercise->kind == EXERCISE_HOLD) {
        return game->plies >= 2 * EXERCISE_HOLD_MOVES - 1;
    }
    return exercise->kind == EXERCISE_WIN_PIECE &&
           has_won_piece(&exercise->start, game_position(game));
}

static AttemptVerdict judge_ending_position(ExerciseKind kind, const Tables *tables,
                                            History history) {
    Outcome outcome = history_outcome(history);
    if (outcome.result == RESULT_DRAW && kind != EXERCISE_HOLD) {
        return outcome.reason == REASON_REPETITION ? ATTEMPT_REPETITION : ATTEMPT_NO_PROGRESS;
    }
    Position position = *history_current(history);
    if (outcome.result != RESULT_NONE || position.turn == BLACK) {
        return outcome.result == RESULT_RED ? ATTEMPT_WRONG : ATTEMPT_OPEN;
    }
    Verdict red_verdict = tables ? tables_probe(tables, &position).verdict : VERDICT_UNKNOWN;
    if (red_verdict == VERDICT_UNKNOWN) {
        return ATTEMPT_UNKNOWN;
    }
    if (red_verdict == VERDICT_LOSS || (red_verdict == VERDICT_DRAW && kind == EXERCISE_HOLD)) {
        return ATTEMPT_OPEN;
    }
    position.quiet_plies = 0;
    return tables_probe(tables, &position).verdict == VERDICT_LOSS ? ATTEMPT_NO_PROGRESS
                                                                   : ATTEMPT_WRONG;
}

static AttemptVerdict judge_ply(const Exercise *exercise, const Tables *tables, const Game *game,
                                int ply) {
    Move move = game->moves[ply];
    if (exercise->kind == EXERCISE_LINE) {
        return ply < exercise->move_count && move_same_effect(move, exercise->moves[ply])
                   ? ATTEMPT_OPEN
                   : ATTEMPT_WRONG;
    }
    if (exercise->kind != EXERCISE_FREE) {
        return judge_ending_position(exercise->kind, tables, (History){game->positions, ply + 2});
    }
    for (int index = 0; index < exercise->move_count; index++) {
        if (move_same_effect(move, exercise->moves[index])) {
            return ATTEMPT_WRONG;
        }
    }
    return ply == 0 ? ATTEMPT_OPEN : ATTEMPT_WRONG;
}

AttemptVerdict exercise_judge(const Exercise *exercise, const Tables *tables, const Game *game) {
    for (int ply = 0; ply < game->plies; ply++) {
        AttemptVerdict verdict = judge_ply(exercise, tables, game, ply);
        if (verdict != ATTEMPT_OPEN) {
            return verdict;
        }
    }
    return exercise_is_complete(exercise, game) ? ATTEMPT_SOLVED : ATTEMPT_OPEN;
}
