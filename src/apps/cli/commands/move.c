#include "apps/command/command.h"
#include "base/json.h"
#include "engine/search/levels.h"
#include "game/notation/notation.h"
#include "platform/assets/assets.h"

static int run_move(const Arguments *arguments) {
    Outcome outcome = game_outcome(&arguments->game);
    if (outcome.result != RESULT_NONE)
        return command_fail(arguments, "the game is already over: %s", reason_name(outcome.reason));
    Engine *engine = engine_create(LEVEL_HASH_BYTES);
    if (!engine)
        return command_fail(arguments, "out of memory");
    Move move = level_move(engine, embedded_engine_data(arguments->rules),
                           game_history(&arguments->game), (int)flag_number(arguments, "level"),
                           (uint64_t)flag_number(arguments, "seed"), &(Host){0});
    engine_destroy(engine);

    MoveText written = move_write(arguments->rules, move);
    Text text = {0};
    if (flag_on(arguments, "json")) {
        JsonWriter json = {.text = &text};
        json_open_object(&json, NULL);
        json_write_string(&json, "move", written.text);
        json_close_object(&json);
    } else {
        text_append(&text, written.text);
    }
    return command_print_moves(arguments, &text);
}

const Command move_command = {
    .name = "move",
    .summary = "Print the move that a level plays",
    .details = "The same level, seed and game give the same move on every machine.",
    .example = "makhos move --level 8 --seed 1 --moves \"11-15\"",
    .flags = FLAGS({"level", "N", "the level", .min = 1, .max = LEVEL_COUNT, .required = true},
                   {"seed", "S", "varies the play", "0", .max = INT64_MAX}, JSON_FLAG),
    .takes = TAKES_POSITION,
    .run = run_move,
};
