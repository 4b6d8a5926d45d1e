// How often the engine-match check flags a side: in a file of human games, or for a level that
// plays against level 6. All sides count as one player, whose evidence is cleared by each flag.
//
//     fair-play-bench FILE.pdn STRIDE     every STRIDE-th game
//     fair-play-bench LEVEL GAMES
#include "engine/search/levels.h"
#include "game/pdn/reader.h"
#include "platform/assets/assets.h"
#include "teaching/fair_play/engine_match.h"

#include <stdio.h>
#include <stdlib.h>

enum { RATING_COUNT = 4, OPPONENT_LEVEL = 6, RANDOM_OPENING_PLIES = 4 };
static const int RATINGS[RATING_COUNT] = {1500, 1800, 2100, 2300};

typedef struct {
    int side_count;
    EngineMatch total;
    EngineMatch evidence[RATING_COUNT];
    int flag_counts[RATING_COUNT];
} Tally;

static void add_side(Tally *tally, EngineMatch match) {
    tally->side_count++;
    tally->total.decision_count += match.decision_count;
    tally->total.match_count += match.match_count;
    for (int i = 0; i < RATING_COUNT; i++) {
        engine_match_accumulate(&tally->evidence[i], match);
        if (engine_match_is_suspicious(tally->evidence[i], RATINGS[i])) {
            tally->flag_counts[i]++;
            tally->evidence[i] = (EngineMatch){0};
        }
    }
}

static size_t read_file(void *file, void *bytes, size_t size) {
    return fread(bytes, 1, size, file);
}

static void tally_file(Engine *engine, FILE *file, long stride, Tally *tally) {
    PdnReader *reader =
        pdn_reader_create((PdnSource){.context = file, .read = read_file}, RULES_AMERICAN);
    for (const PdnGame *read; reader && (read = pdn_read(reader));) {
        Game game = {0};
        if (read->number % stride == 0 && !read->failed && record_main_line(&read->record, &game)) {
            EngineMatch matches[2] = {0};
            if (game.plies >= ENGINE_MATCH_MIN_PLIES)
                engine_match_count(engine, embedded_engine_data(RULES_AMERICAN), &game, matches);
            add_side(tally, matches[BLACK]);
            add_side(tally, matches[RED]);
        }
        game_free(&game);
    }
    pdn_reader_destroy(reader);
}

static void tally_level(Engine *engine, int level, long game_count, Tally *tally) {
    const EngineData *engine_data = embedded_engine_data(RULES_AMERICAN);
    Engine *player = engine_create(LEVEL_HASH_BYTES);
    Position start = position_start(RULES_AMERICAN);
    Game game = {0};
    for (long index = 0; player && index < game_count && game_init(&game, &start); index++) {
        Side side = (Side)(index % 2);
        while (!game_outcome(&game).result && game.plies < ENGINE_MATCH_MAX_PLIES) {
            int mover = game_position(&game)->turn == side ? level : OPPONENT_LEVEL;
            game_play(&game, level_move(player, engine_data, game_history(&game),
                                        game.plies < RANDOM_OPENING_PLIES ? 2 : mover,
                                        (uint64_t)index, &(Host){0}));
        }
        EngineMatch matches[2] = {0};
        if (game.plies >= ENGINE_MATCH_MIN_PLIES)
            engine_match_count(engine, engine_data, &game, matches);
        add_side(tally, matches[side]);
        game_free(&game);
    }
    engine_destroy(player);
}

int main(int argc, char **argv) {
    long count = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    long level = count > 0 ? strtol(argv[1], NULL, 10) : 0;
    bool is_level = level >= 1 && level <= LEVEL_COUNT;
    FILE *file = count > 0 && !is_level ? fopen(argv[1], "rb") : NULL;
    if (!is_level && !file) {
        (void)fputs("usage: fair-play-bench FILE.pdn STRIDE | LEVEL GAMES\n", stderr);
        return 2;
    }
    Engine *engine = engine_create(ENGINE_MATCH_HASH_BYTES);
    Tally tally = {0};
    if (engine && file)
        tally_file(engine, file, count, &tally);
    else if (engine)
        tally_level(engine, (int)level, count, &tally);
    printf("sides\t%d\ndecisions\t%d\nmatches\t%d\n", tally.side_count, tally.total.decision_count,
           tally.total.match_count);
    for (int i = 0; i < RATING_COUNT; i++)
        printf("flagged at rating %d\t%d\n", RATINGS[i], tally.flag_counts[i]);
    engine_destroy(engine);
    return file && fclose(file) != 0;
}
