#include "apps/libmakhos/internal.h"

#include "platform/i18n/catalog.h"

#include <stdlib.h>

const char *makhos_version(void) {
    return MAKHOS_VERSION;
}

static makhos_status update_cached_text(makhos_game *game) {
    const Position *position = game_position(&game->game);
    game->outcome = game_outcome(&game->game);
    game->fen = fen_write(position);
    MoveList legal;
    legal_moves(position, &legal);
    game->legal_count = game->outcome.result == RESULT_NONE ? legal.count : 0;
    for (int i = 0; i < game->legal_count; i++)
        game->legal[i] = move_write(api_get_rules(game), legal.moves[i]);
    return MAKHOS_OK;
}

makhos_status makhos_game_create(const char *rules, const char *fen, makhos_game **game,
                                 makhos_error *error) {
    if (!game)
        return api_fail_null_argument(error);
    *game = NULL;
    Rules chosen = RULES_AMERICAN;
    if (rules && !rules_from_name(rules, &chosen))
        return api_fail(error, MAKHOS_BAD_ARGUMENT, "the rules must be \"american\" or \"thai\"");
    Position start = position_start(chosen);
    NotationError cause;
    if (fen && !fen_read(chosen, fen, &start, &cause))
        return api_fail(error, MAKHOS_BAD_FEN, english(&cause.message).text);
    makhos_game *made = malloc(sizeof *made);
    if (!made || !game_init(&made->game, &start)) {
        free(made);
        return api_fail_no_memory(error);
    }
    *game = made;
    return update_cached_text(made);
}

void makhos_game_destroy(makhos_game *game) {
    if (game)
        game_free(&game->game);
    free(game);
}

makhos_status makhos_game_play(makhos_game *game, const char *move, makhos_error *error) {
    if (!game || !move)
        return api_fail_null_argument(error);
    if (game->outcome.result != RESULT_NONE)
        return api_fail_game_over(error);
    Move read = NO_MOVE;
    NotationError cause;
    if (!move_read(game_position(&game->game), move, &read, &cause))
        return api_fail(error, MAKHOS_BAD_MOVE, english(&cause.message).text);
    return game_play(&game->game, read) ? update_cached_text(game) : api_fail_no_memory(error);
}

makhos_status makhos_game_undo(makhos_game *game, makhos_error *error) {
    if (!game)
        return api_fail_null_argument(error);
    if (game->game.plies == 0)
        return api_fail(error, MAKHOS_BAD_ARGUMENT, "there is no move to take back");
    game_rewind(&game->game, game->game.plies - 1);
    return update_cached_text(game);
}

const char *makhos_game_fen(const makhos_game *game) {
    return game->fen.text;
}

const char *makhos_game_turn(const makhos_game *game) {
    return side_name(game_position(&game->game)->turn);
}

const char *makhos_game_result(const makhos_game *game) {
    return result_name(game->outcome.result);
}

const char *makhos_game_reason(const makhos_game *game) {
    return reason_name(game->outcome.reason);
}

const char *makhos_game_legal_move(const makhos_game *game, int index) {
    return index >= 0 && index < game->legal_count ? game->legal[index].text : NULL;
}
