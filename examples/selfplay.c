// Analyzes the start, then has level 6 play level 1.
//   cc selfplay.c $(pkg-config --cflags --libs makhos) -o selfplay && ./selfplay thai
#include <makhos.h>
#include <stdio.h>
#include <string.h>

static makhos_status show_best_moves(makhos_engine *engine, const makhos_game *game,
                                     makhos_error *error) {
    makhos_search search = {.size = sizeof search, .depth = 8, .lines = 3};
    makhos_analysis *analysis = NULL;
    makhos_status status = makhos_engine_analyze(engine, game, &search, &analysis, error);
    for (int line = 0; status == MAKHOS_OK && line < makhos_analysis_lines(analysis); line++)
        printf("%s scores %d\n", makhos_analysis_move(analysis, line, 0),
               makhos_analysis_score(analysis, line));
    makhos_analysis_destroy(analysis);
    return status;
}

static makhos_status play_out(makhos_engine *engine, makhos_game *game, makhos_error *error) {
    for (uint64_t seed = 0; !makhos_game_result(game); seed++) {
        int level = strcmp(makhos_game_turn(game), "black") == 0 ? 6 : 1;
        makhos_move move;
        makhos_status status = makhos_engine_move(engine, game, level, seed, &move, error);
        if (status == MAKHOS_OK)
            status = makhos_game_play(game, move.text, error);
        if (status != MAKHOS_OK)
            return status;
        printf("%s ", move.text);
    }
    printf("\nresult: %s (%s)\n", makhos_game_result(game), makhos_game_reason(game));
    return MAKHOS_OK;
}

int main(int count, char **words) {
    makhos_game *game = NULL;
    makhos_engine *engine = NULL;
    makhos_error error;
    int failed = makhos_game_create(count > 1 ? words[1] : NULL, NULL, &game, &error) ||
                 makhos_engine_create(&engine, &error) || show_best_moves(engine, game, &error) ||
                 play_out(engine, game, &error);
    if (failed)
        fprintf(stderr, "selfplay: %s\n", error.message);
    makhos_engine_destroy(engine);
    makhos_game_destroy(game);
    return failed;
}
