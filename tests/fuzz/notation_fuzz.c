// The input is a FEN, a line break, then moves. It is tried under every rule set.
#include "game/notation/notation.h"
#include "platform/i18n/catalog.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

static void require_plain_message(const NotationError *error) {
    Sentence sentence = english(&error->message);
    require(catalog_find("th", error->message.code));
    for (const char *character = sentence.text; *character; character++) {
        require(*character >= ' ' && *character <= '~');
    }
}

static void require_round_trips(Rules rules, const Game *game) {
    NotationError error;
    for (int ply = 0; ply <= game->plies; ply++) {
        const Position *position = &game->positions[ply];
        Position again;
        Move move = NO_MOVE;
        require(position_is_valid(position));
        require(fen_read(rules, fen_write(position).text, &again, &error));
        require(position_equal(position, &again));
        if (ply < game->plies) {
            require(move_read(position, move_write(rules, game->moves[ply]).text, &move, &error));
            require(move == game->moves[ply]);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    char *moves = text;
    const char *fen = strsep(&moves, "\n");
    for (int index = 0; index < RULES_COUNT; index++) {
        Rules rules = (Rules)index;
        Position start = position_start(rules);
        NotationError error;
        Game game;
        if (!fen_read(rules, fen, &start, &error)) {
            require_plain_message(&error);
        }
        require(game_init(&game, &start));
        if (!game_play_text(&game, moves ? moves : "", &error)) {
            require_plain_message(&error);
        }
        require_round_trips(rules, &game);
        game_free(&game);
    }
    free(text);
    return 0;
}
