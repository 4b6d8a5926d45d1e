// The rules for the pages: see web/platform/core/rules.ts, and web/platform/core/types.ts for the
// replies.
#include "apps/wasm/call.h"
#include "game/notation/notation.h"
#include "game/notation/numbering.h"
#include "game/rules/movegen.h"

static void reply_route(Call *call, const char *key, Rules rules, const Square *route, int length) {
    json_open_array(&call->reply, key);
    for (int index = 0; index < length; index++)
        json_write_number(&call->reply, NULL, square_number(rules, route[index]));
    json_close_array(&call->reply);
}

static void reply_move(Call *call, const Position *position, Move move) {
    JsonWriter *json = &call->reply;
    Rules rules = (Rules)position->rules;
    Route route = move_route(move);
    Position after = position_after(position, move);
    bool crowns = move_crowns(position, move);
    bool could_jump_on = move_is_capture(move) &&
                         (capturing_pieces(&after, position->turn) & square_bit(move_to(move)));
    json_open_object(json, NULL);
    json_write_string(json, "move", move_write(rules, move).text);
    json_write_string(json, "side", side_name(position->turn));
    reply_route(call, "route", rules, route.squares, route.length);
    reply_route(call, "victims", rules, route.victims, count_squares(move_victims(move)));
    json_write_bool(json, "crowns", crowns);
    json_write_bool(json, "stoppedByCrown", crowns && could_jump_on);
    json_write_string(json, "fen", fen_write(&after).text);
    json_close_object(json);
}

WASM_LIGHT_EXPORT(rule_sets) {
    JsonWriter *json = &call->reply;
    json_open_array(json, NULL);
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        const RuleSet *set = rule_set(rules);
        Position start = position_start(rules);
        json_open_object(json, NULL);
        json_write_string(json, "name", set->name);
        json_write_string(json, "start", fen_write(&start).text);
        json_write_number(json, "men", set->men);
        json_write_number(json, "noProgressPlies", set->no_progress_plies);
        json_write_bool(json, "flyingKings", set->flying_kings);
        json_write_bool(json, "blackStartsHigh", set->black_starts_high);
        json_open_array(json, "tcaNumbers");
        for (int number = 1; number <= SQUARE_COUNT; number++)
            json_write_number(json, NULL, convert_square_number(rules, NUMBERING_TCA, number));
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
    return true;
}

// game
WASM_LIGHT_EXPORT(replay) {
    const Game *game = call_game(call);
    if (!game)
        return false;
    JsonWriter *json = &call->reply;
    const Position *position = game_position(game);
    Outcome outcome = game_outcome(game);
    json_open_object(json, NULL);
    json_write_string(json, "start", fen_write(&game->positions[0]).text);
    json_open_array(json, "played");
    for (int ply = 0; ply < game->plies; ply++)
        reply_move(call, &game->positions[ply], game->moves[ply]);
    json_close_array(json);
    json_write_string(json, "fen", fen_write(position).text);
    json_write_string(json, "turn", side_name(position->turn));
    json_write_string(json, "result", result_name(outcome.result));
    json_write_string(json, "reason", reason_name(outcome.reason));
    json_write_number(json, "quietPlies", position->quiet_plies);
    json_close_object(json);
    return true;
}

// position
WASM_LIGHT_EXPORT(legal_moves) {
    Position position;
    if (!call_position(call, &position))
        return false;
    MoveList list;
    legal_moves(&position, &list);
    json_open_array(&call->reply, NULL);
    for (int index = 0; index < list.count; index++)
        reply_move(call, &position, list.moves[index]);
    json_close_array(&call->reply);
    return true;
}

// position, then each square of the route
WASM_LIGHT_EXPORT(explain_route) {
    Position position;
    if (!call_position(call, &position))
        return false;
    Rules rules = (Rules)position.rules;
    Square route[MAX_ARGUMENTS];
    int length = 0;
    do {
        route[length] = square_from_number(rules, (int)call_number(call));
        if (route[length++] == NO_SQUARE)
            return call_fail(call, "there is no such square");
    } while (call->arguments_read < call->argument_count);

    Rejection rejection = explain_route(&position, route, length);
    if (rejection.code == REJECTION_NONE)
        return true;
    json_open_object(&call->reply, NULL);
    json_write_string(&call->reply, "code", rejection_name(rejection.code));
    reply_squares(call, "squares", rules, rejection.squares);
    json_close_object(&call->reply);
    return true;
}
