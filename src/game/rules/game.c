#include "game/rules/game.h"

#include "game/rules/movegen.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

static int count_occurrences(History history) {
    const Position *current = history_current(history);
    int count = 1;
    for (int back = 2; back < history.count && back <= current->quiet_plies; back += 2) {
        count += position_equal(current - back, current);
    }
    return count;
}

Outcome history_outcome(History history) {
    const Position *position = history_current(history);
    Side side = position->turn;
    if (!position->pieces[side]) {
        return (Outcome){win_for(opponent(side)), REASON_NO_PIECES};
    }
    // Only a position that was set up can leave the waiting side with nothing.
    if (!position->pieces[opponent(side)]) {
        return (Outcome){win_for(side), REASON_NO_PIECES};
    }
    if (!has_legal_move(position)) {
        return (Outcome){win_for(opponent(side)), REASON_NO_MOVES};
    }
    if (count_occurrences(history) >= 3) {
        return (Outcome){RESULT_DRAW, REASON_REPETITION};
    }
    if (position->quiet_plies >= position_rule_set(position)->no_progress_plies) {
        return (Outcome){RESULT_DRAW, REASON_NO_PROGRESS};
    }
    return (Outcome){RESULT_NONE, REASON_NONE};
}

const char *side_name(Side side) {
    return side == BLACK ? "black" : "red";
}

const char *result_name(Result result) {
    static const char *const NAMES[] = {NULL, "black", "red", "draw"};
    return NAMES[result];
}

const char *reason_name(Reason reason) {
    static const char *const NAMES[] = {NULL, "no-pieces", "no-moves", "repetition", "no-progress"};
    return NAMES[reason];
}

static bool reserve(Game *game, int capacity) {
    Position *positions = realloc(game->positions, ((size_t)capacity + 1) * sizeof *positions);
    if (!positions) {
        return false;
    }
    game->positions = positions;
    Move *moves = realloc(game->moves, (size_t)capacity * sizeof *moves);
    if (!moves) {
        return false;
    }
    game->moves = moves;
    game->capacity = capacity;
    return true;
}

bool game_init(Game *game, const Position *start) {
    *game = (Game){0};
    if (!reserve(game, FIRST_CAPACITY)) {
        game_free(game);
        return false;
    }
    game->positions[0] = *start;
    return true;
}

bool game_play(Game *game, Move move) {
    if (game->plies == game->capacity && !reserve(game, game->capacity * 2)) {
        return false;
    }
    game->positions[game->plies + 1] = position_after(game_position(game), move);
    game->moves[game->plies++] = move;
    return true;
}

void game_free(Game *game) {
    free(game->positions);
    free(game->moves);
    *game = (Game){0};
}

void game_rewind(Game *game, int plies) {
    if (plies >= 0 && plies < game->plies) {
        game->plies = plies;
    }
}
