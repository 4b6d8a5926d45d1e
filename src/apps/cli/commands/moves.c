#include "apps/command/command.h"
#include "base/json.h"
#include "game/notation/notation.h"
#include "game/rules/movegen.h"

#include <stdio.h>

static int print_json(const Arguments *arguments, const MoveList *legal, Outcome outcome) {
    const Position *position = game_position(&arguments->game);
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_open_object(&json, NULL);
    json_write_string(&json, "fen", fen_write(position).text);
    json_write_string(&json, "turn", side_name(position->turn));
    json_open_array(&json, "legal");
    for (int i = 0; i < legal->count; i++)
        json_write_string(&json, NULL, move_write(arguments->rules, legal->moves[i]).text);
    json_close_array(&json);
    json_write_string(&json, "result", result_name(outcome.result));
    json_write_string(&json, "reason", reason_name(outcome.reason));
    json_close_object(&json);
    return command_print_moves(arguments, &text);
}

static int run_moves(const Arguments *arguments) {
    Outcome outcome = game_outcome(&arguments->game);
    MoveList legal = {0};
    if (outcome.result == RESULT_NONE)
        legal_moves(game_position(&arguments->game), &legal);
    if (flag_on(arguments, "json"))
        return print_json(arguments, &legal, outcome);
    for (int i = 0; i < legal.count; i++)
        puts(move_write_numbered(arguments->rules, arguments->numbering, legal.moves[i]).text);
    return STATUS_OK;
}

const Command moves_command = {
    .name = "moves",
    .summary = "List the legal moves",
    .details = "A finished game has none. With --json it also gives the position and the result.",
    .example = "makhos moves --moves \"11-15 22-18\"",
    .flags = FLAGS(JSON_FLAG),
    .takes = TAKES_POSITION,
    .run = run_moves,
};
