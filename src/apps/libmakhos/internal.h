#pragma once

#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "makhos.h"

#include <stdio.h>

// The text is recomputed on each change, so that reading a game never writes to it.
struct makhos_game {
    Game game;
    Outcome outcome;
    FenText fen;
    int legal_count;
    MoveText legal[MAX_MOVES];
};

static inline makhos_status api_fail(makhos_error *error, makhos_status status,
                                     const char *message) {
    if (error)
        snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

static inline makhos_status api_fail_no_memory(makhos_error *error) {
    return api_fail(error, MAKHOS_NO_MEMORY, "out of memory");
}

static inline makhos_status api_fail_null_argument(makhos_error *error) {
    return api_fail(error, MAKHOS_BAD_ARGUMENT, "a required argument is NULL");
}

static inline makhos_status api_fail_game_over(makhos_error *error) {
    return api_fail(error, MAKHOS_GAME_OVER, "the game is already over");
}

static inline Rules api_get_rules(const makhos_game *game) {
    return (Rules)game_position(&game->game)->rules;
}
