// Judges lesson exercises: see web/features/lessons/judge.ts.
#include "apps/wasm/engine_data.h"
#include "game/notation/notation.h"
#include "teaching/coach/coach.h"
#include "teaching/ending/ending.h"
#include "teaching/lesson/exercise.h"

// Reads the arguments game, kind, until, moves. Returns NULL on failure.
static Game *read_attempt(Call *call, Exercise *exercise) {
    Game *game = call_game(call);
    if (!game) {
        return NULL;
    }
    FenText fen = fen_write(&game->positions[0]);
    ExerciseFields fields = {.kind = call_text(call), .fen = fen.text};
    fields.until = call_text(call);
    fields.moves = call_text(call);
    if (!exercise_parse((Rules)game->positions[0].rules, fields, exercise)) {
        call_fail(call, "the exercise has an invalid kind or move");
        return NULL;
    }
    return game;
}

// Red's reply in an open attempt, or NO_MOVE if the engine cannot be allocated.
static Move choose_reply(Call *call, const Exercise *exercise, const Game *game) {
    if (exercise->kind == EXERCISE_LINE) {
        return exercise->moves[game->plies];
    }
    const EngineData *data = loaded_engine_data((Rules)exercise->start.rules);
    if (exercise->kind == EXERCISE_HOLD) {
        return ending_get_status(data->tables, game_history(game), GOAL_HOLD).move;
    }
    Coach coach = {call_engine(call), *data, COACH_NODES};
    return coach.engine ? coach_defence(&coach, game_history(game)) : NO_MOVE;
}

// attempt, whose moves were all accepted
WASM_EXPORT(lesson_is_complete) {
    Exercise exercise;
    const Game *game = read_attempt(call, &exercise);
    if (game) {
        json_write_bool(&call->reply, NULL, exercise_is_complete(&exercise, game));
    }
    return game != NULL;
}

// attempt, which ends with the learner's move. The verdict includes the effect of Red's reply.
WASM_EXPORT(lesson_judge) {
    static const char *const NAMES[] = {"open", "solved", "wrong", "repetition", "no-progress"};
    Exercise exercise;
    Game *game = read_attempt(call, &exercise);
    if (!game) {
        return false;
    }
    Rules rules = (Rules)exercise.start.rules;
    const Tables *tables = loaded_engine_data(rules)->tables;
    AttemptVerdict verdict = exercise_judge(&exercise, tables, game);
    Move reply = NO_MOVE;
    if (verdict == ATTEMPT_OPEN) {
        reply = choose_reply(call, &exercise, game);
        if (reply == NO_MOVE || !game_play(game, reply)) {
            return call_fail(call, "out of memory");
        }
        verdict = exercise_judge(&exercise, tables, game);
    }
    if (verdict == ATTEMPT_UNKNOWN) {
        return call_fail(call, "the loaded tables do not hold this ending");
    }
    json_open_object(&call->reply, NULL);
    json_write_string(&call->reply, "verdict", NAMES[verdict]);
    json_write_string(&call->reply, "reply", reply ? move_write(rules, reply).text : NULL);
    json_close_object(&call->reply);
    return true;
}
